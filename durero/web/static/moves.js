// Where a key takes the focus on a board.

import { range } from "./dom.js";

const UP_OR_DOWN = { ArrowUp: -1, ArrowDown: 1 };

/** The cell to go to, or nothing if the key is not the board's. */
export function destination(layout, cells, cell, event) {
  const { key, ctrlKey, target: input } = event;
  if (event.altKey || event.metaKey || event.shiftKey) return null;
  const height = layout.rows.findIndex((row) => row.includes(cell));
  const row = layout.rows[height];
  const typing = input.readOnly === false;
  // Left and right move the caret within a number first, and then leave the cell.
  const caretInside = typing && input.selectionEnd < input.value.length;
  if (key === "Enter" && !ctrlKey) {
    const after = range(cells.length, cell + 1).map((next) => next % cells.length);
    return after.find((next) => !cells[next].fixed);
  }
  if (key === "Home") return ctrlKey ? 0 : row[0];
  if (key === "End") return ctrlKey ? cells.length - 1 : row.at(-1);
  if (key === "ArrowLeft")
    return caretInside && input.selectionStart > 0 ? null : Math.max(row[0], cell - 1);
  if (key === "ArrowRight") return caretInside ? null : Math.min(row.at(-1), cell + 1);
  if (!Object.hasOwn(UP_OR_DOWN, key)) return null;
  const aside = (other) => Math.abs(layout.cells[other].x - layout.cells[cell].x);
  return (layout.rows[height + UP_OR_DOWN[key]] ?? row).toSorted((a, b) => aside(a) - aside(b))[0];
}
