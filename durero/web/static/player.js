// Plays a construction cell by cell, beside the explanation of the current step.

import { remember } from "./address.js";
import { card, fill, h, icon, iconButton, select } from "./dom.js";
import { say } from "./server.js";

const WHOLE_MS = 14_000;
const SLOWEST_MS = 650;
const READING_MS = 1500;
const REMEMBER_MS = 500; // Browsers limit how often the address may change.

let speed = 1;

export class Player {
  #timer;
  #remembered = 0;
  playing = false;

  /** `onFrame(texts)` gets the whole grid after each move. */
  constructor(square, board, onFrame) {
    Object.assign(this, { square, board, onFrame });
    this.moves = square.steps.flatMap(({ cells, numbers }, step) =>
      cells.map((cell, i) => ({ cell, text: numbers[i], step, opens: i === 0 })),
    );
    this.end = this.moves.length;
    this.counter = h("p", { class: "eyebrow" });
    this.narration = h("p", { class: "narration" });
    this.spoken = h("span", { class: "unseen", "aria-live": "polite" });
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: this.end,
      "aria-label": say("progress"),
      oninput: (event) => this.stopAt(event.target.valueAsNumber, false),
      onchange: () => this.stopAt(this.at),
    });
    this.toggle = h("button", {
      type: "button",
      class: "round primary",
      onclick: () => (this.playing ? this.stopAt(this.at) : this.play()),
    });
    const speeds = select(
      [
        [0.5, "½×"],
        [1, "1×"],
        [2, "2×"],
        [4, "4×"],
      ],
      speed,
      (value) => (speed = Number(value)),
    );
    speeds.setAttribute("aria-label", say("speed"));
    this.element = card(
      square.title,
      h(
        "div",
        { class: "row tight transport" },
        iconButton("restart", say("restart"), () => this.stopAt(0)),
        iconButton("back", say("stepBack"), () => this.stopAt(this.at - 1)),
        this.toggle,
        iconButton("step", say("step"), () => this.stopAt(this.at + 1)),
        iconButton("skip", say("skip"), () => this.stopAt(this.end)),
        speeds,
      ),
      this.slider,
      h("div", {}, this.counter, this.narration),
      this.spoken,
    );
  }

  play(from = this.at < this.end ? this.at : 0) {
    this.#setPlaying(true);
    this.#advance(from + 1);
  }

  /** Pause with so many moves made. */
  stopAt(at, keep = true) {
    this.#setPlaying(false);
    this.#show(Math.max(0, Math.min(this.end, at)));
    const move = this.moves[this.at - 1];
    const placed = move && this.at < this.end && `${this.board.label(move.cell)}: ${move.text}. `;
    fill(this.spoken, placed, (!placed || move.opens) && this.narration.textContent);
    if (keep) remember({ at: this.at });
  }

  halt() {
    clearTimeout(this.#timer);
  }

  #setPlaying(playing) {
    this.halt();
    this.playing = playing;
    this.toggle.title = playing ? say("pause") : say("resume");
    this.toggle.setAttribute("aria-label", this.toggle.title);
    fill(this.toggle, icon(playing ? "pause" : "play"));
  }

  #advance(at) {
    if (at >= this.end) return this.stopAt(this.end);
    this.#show(at);
    if (performance.now() - this.#remembered > REMEMBER_MS) {
      this.#remembered = performance.now();
      remember({ at });
    }
    const reading = this.moves[at - 1].opens
      ? Math.min(READING_MS, WHOLE_MS / this.square.steps.length)
      : 0;
    const delay = Math.max(Math.min(SLOWEST_MS, WHOLE_MS / this.end), reading);
    this.#timer = setTimeout(() => this.#advance(at + 1), delay / speed);
  }

  #show(at) {
    const { cells, steps } = this.square;
    const texts = cells.map(() => "");
    for (const { cell, text } of this.moves.slice(0, at)) texts[cell] = text;
    this.at = this.slider.value = at;
    this.onFrame(texts);

    const { cell, step } = this.moves[Math.max(0, at - 1)];
    const under = at > 0 && at < this.end;
    this.board.mark("fresh", under ? [cell] : []);
    this.board.mark(
      "zone",
      under
        ? this.moves
            .slice(0, at)
            .filter((move) => move.step === step)
            .map((move) => move.cell)
        : [],
    );
    if (under) this.board.follow(cell);
    const position = say("stepOf", { index: step + 1, count: steps.length });
    fill(this.counter, at === this.end ? `${position} · ${say("finished")}` : position);
    fill(this.narration, steps[step].text);
  }
}
