// Buttons, fields and cards.

import { h } from "./dom.js";

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  back: "M15 6l-6 6 6 6",
  step: "M9 6l6 6-6 6",
  restart: "M6 6v12M18 6l-8 6 8 6z",
  skip: "M18 6v12M6 6l8 6-8 6z",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 016 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 01-6-6L7 11",
  theme: "M12 4a8 8 0 100 16 8 8 0 000-16zM12 4v16M12 9l4-3.5M12 13.5l7-5.5M12 18l8-6.5",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
};

export const icon = (name) =>
  h(
    "svg",
    { viewBox: "0 0 24 24", class: "icon", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
  );

export const button = (content, onclick, kind = "", attributes = {}) =>
  h("button", { type: "button", class: kind, onclick, ...attributes }, content);

export const iconButton = (name, label, onclick, attributes = {}) =>
  button(icon(name), onclick, "round", { "aria-label": label, title: label, ...attributes });

export const chip = (content, pressed, onclick, attributes = {}) =>
  button(content, onclick, "chip", { "aria-pressed": pressed, ...attributes });

export const field = (label, control, kind = "") =>
  h("label", { class: `field ${kind}` }, h("span", {}, label), control);

/** A list of [value, text] pairs. It always shows what is `chosen`, even if that is not offered. */
export function select(pairs, chosen, onchange, attributes = {}) {
  const offered = pairs.some(([value]) => String(value) === String(chosen));
  return h(
    "select",
    { value: chosen, onchange: (event) => onchange(event.target.value), ...attributes },
    [...pairs, ...(offered ? [] : [[chosen, chosen]])].map(([value, text]) =>
      h("option", { value }, text),
    ),
  );
}

export const PLAIN = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

const typing = (value, oninput) => ({
  ...PLAIN,
  value,
  oninput: oninput && ((event) => oninput(event.target.value)),
});

export const textInput = (value, oninput, attributes = {}) =>
  h("input", { type: "text", ...typing(value, oninput), ...attributes });

export const textArea = (value, oninput, attributes = {}) =>
  h("textarea", { rows: 3, ...typing(value, oninput), ...attributes });

export const row = (kind, ...children) => h("div", { class: `row ${kind}` }, children);

export const card = (title, ...children) =>
  h("section", { class: "card" }, h("h2", {}, title), children);

/** Something between two arrows, which call `turn(-1)` and `turn(1)`. */
export const pager = (content, [previous, next], turn) =>
  h(
    "div",
    { class: "pager" },
    turn && iconButton("back", previous, () => turn(-1)),
    h("p", { "aria-live": "polite" }, content),
    turn && iconButton("step", next, () => turn(1)),
  );

/** The three parts of every view: its lists, the board with its buttons, and what is said of it. */
export const workspace = (toolbar, stage, side, attributes = {}) =>
  h(
    "div",
    { class: "workspace", ...attributes },
    h("div", { class: "toolbar" }, toolbar),
    h("div", { class: "stage" }, stage),
    h("div", { class: "side" }, side),
  );
