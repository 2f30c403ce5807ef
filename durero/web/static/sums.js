// Running sums for the margins of a board.

import { equal, format, parse, total } from "./exact.js";

/** For each line, its {text, state}. A full line is "right" or "off" if there is a `target`. */
export function runningSums(lines, texts, target, notation = "fraction") {
  const numbers = texts.map((text) => (text ? parse(text) : null));
  return lines.map(({ cells }) => {
    const known = cells.map((cell) => numbers[cell]).filter(Boolean);
    const sum = total(known);
    const judged = target && known.length === cells.length;
    return {
      text: known.length ? format(sum, notation) : "",
      state: judged ? (equal(sum, parse(target)) ? "right" : "off") : "",
    };
  });
}
