// Running totals for the margins of a board.

import { equal, format, parse, product, total } from "./exact.js";

/**
 * For each line of a layout, its {text, state}. If there is a `target`, a line that is full is
 * "right" or "off".
 */
export function runningSums(layout, texts, target, notation = "fraction") {
  const numbers = texts.map((text) => (text ? parse(text) : null));
  return layout.lines.map(({ cells, share }) => {
    const known = cells.map((cell) => numbers[cell]).filter(Boolean);
    const sum = (layout.products ? product : total)(known);
    const judged = target && known.length === cells.length;
    const wanted = judged && product([parse(target), parse(share)]);
    return {
      text: known.length ? format(sum, notation) : "",
      state: judged ? (equal(sum, wanted) ? "right" : "off") : "",
    };
  });
}
