// Setting numbers and sentences as they are printed.

import { h } from "./dom.js";

const FRACTION = /^([-−]?)(\d+ )?(\d{1,5})\/(\d{1,5})$/;
const ARITHMETIC = /\S+(?: [+−×÷=] \S+)+/g;
// A hyphen that is a sign or a subtraction, as in -3, 2x-1 or a - b. Not one in a word or a date.
const MINUS = /(?<=^|[\s(=“]|[\d\s][a-z]|\b[a-z])-(?=[\d ]|[a-z]\b)|(?<=\d)-(?=[a-z]\b)/g;
const UNBROKEN = 32;
export const WRAP_AT = 8;

/** A number or an expression, with a true minus sign and with a fraction's parts stacked. */
export function numeral(text) {
  const [match, sign, whole = "", top, bottom] = FRACTION.exec(text) ?? [];
  if (!match) return text.replaceAll("-", "−");
  const parts = [h("span", {}, top), h("span", { class: "unseen" }, "/"), h("span", {}, bottom)];
  return [(sign && "−") + whole.trim(), h("span", { class: "fraction" }, parts)];
}

/** About how many digits wide `numeral` sets this text. */
export function width(text) {
  const [match, sign, whole = "", top, bottom] = FRACTION.exec(text) ?? [];
  return match ? sign.length + whole.length + Math.max(top.length, bottom.length) : text.length;
}

/**
 * A message of the library's, fit to stand alone. Some are written to follow a file name, and so
 * start in lower case. A short sum is kept on one line.
 */
export const sentence = (text) =>
  text
    .replace(/^\p{Ll}(?=\s?\p{L})/u, (first) => first.toUpperCase())
    .replace(MINUS, "−")
    .replace(ARITHMETIC, (sum) => (sum.length <= UNBROKEN ? sum.replaceAll(" ", "\u00a0") : sum));

export const note = (text) => text && h("p", { class: "note" }, sentence(text));
