// Making elements. Text only ever goes in as text nodes, so what a user types stays text.

/** h("p", {class: "note", onclick: f}, "text", child, [more]). False and null are left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const range = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);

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
};

export function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  path.setAttribute("d", ICONS[name]);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  return fill(svg, path);
}

export const button = (content, onclick, kind = "") =>
  h("button", { type: "button", class: kind, onclick }, content);

export const iconButton = (name, label, onclick) =>
  h(
    "button",
    { type: "button", class: "round", "aria-label": label, title: label, onclick },
    icon(name),
  );

export const field = (label, control, kind = "") =>
  h("label", { class: `field ${kind}` }, h("span", {}, label), control);

/** A drop-down list's items, from [value, text] pairs. The first shows if none is `chosen`. */
export const options = (pairs, chosen) =>
  pairs.map(([value, text]) =>
    h("option", { value, selected: String(value) === String(chosen) }, text),
  );

export const select = (pairs, chosen, onchange) =>
  h("select", { onchange: (event) => onchange(event.target.value) }, options(pairs, chosen));

export const textInput = (value, oninput, attributes = {}) =>
  h("input", {
    type: "text",
    value,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: (event) => oninput(event.target.value),
    ...attributes,
  });

export const card = (title, ...children) =>
  h("section", { class: "card" }, h("h2", {}, title), children);

const ARITHMETIC = /\S+(?: [+−×÷=] \S+)+/g;
const UNBROKEN = 32;

/**
 * A message of the library's, fit to stand alone. Some are written to follow a file name, and so
 * start in lower case. A short sum is kept on one line.
 */
export const sentence = (text) =>
  text
    .replace(/^\p{Ll}(?=\s?\p{L})/u, (first) => first.toUpperCase())
    .replace(ARITHMETIC, (sum) => (sum.length <= UNBROKEN ? sum.replaceAll(" ", "\u00a0") : sum));

let toastTimer;

/** A passing word, which screen readers announce too. */
export function toast(text) {
  const element = fill(document.getElementById("toast"), sentence(text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 2000 + 50 * text.length);
}
