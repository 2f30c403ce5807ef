// Talking to the server, and the words and lists that it gives the page.

import { h, toast } from "./dom.js";

/** What /api/site answered: words, rules, methods, levels, limits and so on. */
export const site = {};

export async function loadSite(lang) {
  const response = await fetch(`api/site?lang=${lang}`);
  Object.assign(site, await response.json(), { lang });
}

/** One of the page's own messages (durero/web/words.py), with its {names} filled in. */
export const say = (key, values = {}) =>
  site.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** An error whose message is for the user. */
export class Refused extends Error {}

async function post(route, fields, signal) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...fields, lang: site.lang }),
    signal,
  }).catch((error) => {
    throw error.name === "AbortError" ? error : new Refused(say("noServer"));
  });
  if (!response.ok) throw new Refused((await response.json()).message);
  return response;
}

/**
 * The `page` part of a route's answer. Every number of a square in it is text, because
 * JSON.parse would round a long one.
 */
export async function ask(route, fields, signal) {
  const response = await post(route, { ...fields, page: true }, signal);
  return (await response.json()).page;
}

/** Save the file that a route makes. Gives the remarks that come with it. */
export async function download(route, fields, signal) {
  const response = await post(route, fields, signal);
  const [, name] = /filename="(.+)"/.exec(response.headers.get("Content-Disposition"));
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return JSON.parse(response.headers.get("Durero-Remarks")) ?? [];
}

/** Runs one request at a time. A new one, or leaving the view, drops the last and frees its worker. */
export class Errand {
  #controller = new AbortController();

  constructor(leaving, onRefusal = toast) {
    this.onRefusal = onRefusal;
    leaving.addEventListener("abort", () => this.cancel());
  }

  cancel() {
    this.#controller.abort();
  }

  async run(work) {
    this.cancel();
    this.#controller = new AbortController();
    try {
      await work(this.#controller.signal);
    } catch (error) {
      if (error instanceof Refused) this.onRefusal(error.message);
      else if (error.name !== "AbortError") throw error;
    }
  }
}
