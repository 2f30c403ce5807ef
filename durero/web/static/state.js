// The one state of the current view: an object of strings, from which all of the page is drawn.
// The address is its copy: #/solve?order=4&lang=es. A link shares it and a reload keeps it.

import { redraw } from "./dom.js";

export let state = {};
/** These belong to the visitor and not to a view, so the Back button leaves them alone. */
export const settings = { lang: "", theme: "" };
/** The parts of the address that could not be used. */
export const rejected = new Set();

let view = "";
let keys = {};

/** One key of a view's state: its value at first, and a test of any other. */
export const key = (initial = "", isValid = () => true) => ({ initial, isValid });

export const oneOf = (...values) => key(values[0], (text) => values.includes(text));

export const whole = (initial, least, most) =>
  key(initial, (text) => /^[1-9]\d*$|^0$/.test(text) && least <= text && text <= most);

export function readAddress() {
  const [, name, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash);
  return { name, given: Object.fromEntries(new URLSearchParams(query)) };
}

export function addressOf(name, values) {
  const stated = Object.entries({ ...values, ...settings }).filter(([, value]) => value !== "");
  const query = String(new URLSearchParams(stated)).replaceAll("%7E", "~");
  return `#/${name}${query && "?"}${query}`;
}

/** The given values that their keys allow. The others are `rejected`. */
export function allowed(given, tests) {
  const entries = Object.entries(given).filter(([name, text]) => {
    const isValid = Object.hasOwn(tests, name) && tests[name].isValid(text);
    if (!isValid) rejected.add(`${name}=${text}`);
    return isValid;
  });
  return Object.fromEntries(entries);
}

export const initially = () =>
  Object.fromEntries(Object.entries(keys).map(([name, { initial }]) => [name, initial]));

/** The state, less what goes without saying. */
export const stated = () =>
  Object.fromEntries(Object.entries(state).filter(([name, text]) => text !== keys[name].initial));

export function enter(name, itsKeys, given) {
  [view, keys] = [name, itsKeys];
  state = initially();
  change(allowed(given, keys));
}

/** Change the state while a control is being dragged. The address waits for a `change`. */
export function preview(changes) {
  for (const [name, value] of Object.entries(changes)) state[name] = String(value);
  redraw();
}

/** Change the state. If it is `undoable`, the Back button brings the old one back. */
export function change(changes, undoable = false) {
  preview(changes);
  if (undoable) rejected.clear();
  history[undoable ? "pushState" : "replaceState"]("drawn", "", addressOf(view, stated()));
}

/** Drop a value that turns out not to fit what the server sent. */
export function reject(name) {
  rejected.add(`${name}=${state[name]}`);
  change({ [name]: keys[name].initial });
}

/** The items of a value that is a list. */
export const items = (text, between = ",") => text.split(between).filter((item) => item.trim());

export const packCells = (texts) =>
  texts
    .map((text) => text.replace(/[%~]/g, (c) => (c === "%" ? "%25" : "%7E")))
    .join("~")
    .replace(/~+$/, "");

/** What a key holds for each of so many cells, or for as many as it has. */
export function cellsOf(name, count) {
  const texts = state[name].split("~").map((text) => text.replace(/%7E|%25/g, decodeURIComponent));
  if (texts.length <= (count ?? Infinity))
    return Array.from({ length: count ?? texts.length }, (_, cell) => texts[cell] ?? "");
  reject(name);
  return cellsOf(name, count);
}
