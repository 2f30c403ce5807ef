// Waiting for the server, and failing. Every request is an errand, and every errand looks alike.

import { button } from "./controls.js";
import { redraw } from "./dom.js";
import { ask, Refused, say, site } from "./server.js";
import { verdict } from "./verdict.js";

const pending = new Set();

/** On leaving a view: free the workers that it was keeping busy. */
export function dropErrands() {
  for (const errand of pending) errand.drop();
}

const keyOf = (route, fields) => JSON.stringify([route, fields, site.lang]);

/** One request at a time. Its value never outlives the question that it answers. */
export class Errand {
  value;
  failure;
  #key;
  #work;
  #controller;

  /** A `quick` one is left to finish when dropped, since the server would kill its worker. */
  constructor({ quick = false } = {}) {
    this.quick = quick;
  }

  get waiting() {
    return pending.has(this);
  }

  /** For use while drawing: the answer to this request once it has come. No fields, no request. */
  want(route, fields) {
    if (!fields) this.drop();
    else if (keyOf(route, fields) !== this.#key) {
      this.run((signal) => ask(route, fields, signal));
      this.#key = keyOf(route, fields);
    }
    return this.value;
  }

  /** The value that has come answers this request too. */
  answers(route, fields) {
    this.#key = keyOf(route, fields);
  }

  /** Do `work(signal)`, and keep what it gives. */
  run(work) {
    this.drop();
    this.#work = work;
    this.#attempt();
  }

  drop() {
    this.#end();
    this.#key = this.value = this.failure = undefined;
  }

  /** What to show in place of the value: that it is on its way, or why it has not come. */
  notice(title) {
    const stop = () => this.#settle({ failure: new Refused(say("stopped")) });
    if (this.waiting) return verdict("busy", title, !this.quick && button(say("stop"), stop));
    const retry = this.failure?.passing && button(say("retry"), () => this.#attempt());
    return this.failure && verdict("bad", say("refused"), this.failure.message, retry);
  }

  #end() {
    if (pending.delete(this)) this.#controller.abort();
  }

  #settle(outcome) {
    this.#end();
    Object.assign(this, outcome);
    redraw();
  }

  async #attempt() {
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.failure = undefined;
    pending.add(this);
    redraw();
    const outcome = await this.#work(this.quick ? undefined : signal).then(
      (value) => ({ value }),
      (failure) => ({ failure }),
    );
    if (!signal.aborted) this.#settle(outcome);
  }
}
