// How the page says where things stand: in a coloured box, or in a passing word.

import { h, redraw } from "./dom.js";
import { sentence } from "./type.js";

/** `tone` is "good", "bad", "gold", "busy" or "hint". Strings among the children become paragraphs. */
export const verdict = (tone, title, ...children) =>
  h(
    "div",
    { class: `verdict stack ${tone}` },
    h("h2", {}, title),
    children
      .flat()
      .map((child) => (child && typeof child === "string" ? h("p", {}, sentence(child)) : child)),
  );

/** The place for verdicts, which a screen reader reads out when they come. */
export const place = (...verdicts) => h("div", { class: "place stack", role: "status" }, verdicts);

let passing = "";
let timer;

export function toast(text) {
  passing = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => toast(""), 3000 + 60 * text.length);
  redraw();
}

export const toastPlace = () => h("div", { id: "toast", role: "status" }, sentence(passing));
