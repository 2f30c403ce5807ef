// The grid that all three views use: cells, the sums in its margins, and keyboard movement.

import { fill, h, range } from "./dom.js";
import { say } from "./server.js";

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const FRACTION = /^(-?)(\d+ )?(\d{1,5})\/(\d{1,5})$/;
const WRAP_AT = 8;
const POCKET_ORDER = 9; // Up to here, a phone keeps the board in sight while the rest scrolls.
const DENSE_ORDER = 13;
const DIGITS_ACROSS = 36; // Past this, the totals of the columns are turned on their side.

const minus = (text) => text.replace(/^-(?=\d)/, "−");

/** A number as it is printed: a true minus sign, and a fraction with one part over the other. */
export function figure(text) {
  const match = FRACTION.exec(text);
  if (!match) return minus(text);
  const [, sign, whole = "", top, bottom] = match;
  return [
    (sign && "−") + whole.trim(),
    h(
      "span",
      { class: "fraction" },
      h("span", {}, top),
      h("span", { class: "unseen" }, "/"),
      h("span", {}, bottom),
    ),
  ];
}

/** About how many digits wide `figure` sets this text. */
function width(text) {
  const [match, sign, whole = "", top, bottom] = FRACTION.exec(text) ?? [];
  const digits = match
    ? sign.length + whole.length + Math.max(top.length, bottom.length)
    : text.length;
  return Math.min(digits, WRAP_AT);
}

const fitsMargin = (text) => text.length <= WRAP_AT || FRACTION.test(text);

export class Board {
  #lines = [];
  #totals = [];
  #marks = new Map();
  #active = 0;
  #pointed = -1;

  /** With `onEdit(cell, text)`, the cells take typing. `onPoint(lines)` hears which lines are lit. */
  constructor(order, { onEdit, onPoint, inputMode = "text" } = {}) {
    this.order = order;
    this.onPoint = onPoint;
    this.texts = Array(order * order).fill(null);
    this.faces = this.texts.map(() =>
      h("span", { class: "face", "aria-hidden": Boolean(onEdit) && "true" }),
    );
    this.inputs =
      onEdit &&
      this.texts.map((_, cell) =>
        h("input", {
          type: "text",
          inputmode: inputMode,
          autocomplete: "off",
          autocapitalize: "off",
          spellcheck: "false",
          enterkeyhint: "next",
          oninput: (event) => onEdit(cell, event.target.value),
        }),
      );
    this.cells = this.faces.map((face, cell) =>
      h(
        "div",
        { class: "cell", role: "gridcell", onpointerenter: () => this.point(cell) },
        face,
        this.inputs?.[cell],
      ),
    );
    this.stops = this.inputs ?? this.cells;
    this.stops.forEach((stop, cell) => {
      stop.tabIndex = cell ? -1 : 0;
      stop.addEventListener("focus", () => this.#focused(cell));
      stop.addEventListener("keydown", (event) => this.#key(cell, event));
    });
    this.element = this.#frame();
  }

  #frame() {
    const n = this.order;
    const strip = (name, children) => h("div", { class: name, "aria-hidden": "true" }, children);
    const numbers = () => range(n, 1).map((number) => h("span", {}, number));
    // In the order of solver.rules.lines: rows, columns, the main diagonal, the anti-diagonal.
    this.margins = range(2 * n + 2).map(() => h("span", { class: "total" }));
    this.overlay = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.overlay.setAttribute("viewBox", `0 0 ${n} ${n}`);
    this.overlay.setAttribute("aria-hidden", "true");
    const grid = h(
      "div",
      {
        class: "cells",
        role: "grid",
        "aria-label": say("grid", { order: n }),
        onpointerleave: () => this.point(this.stops.indexOf(document.activeElement)),
        onfocusout: () => this.point(-1),
      },
      range(n).map((row) => h("div", { role: "row" }, this.cells.slice(row * n, row * n + n))),
    );
    this.frame = h(
      "div",
      { class: "frame" },
      strip("column-numbers", numbers()),
      strip("row-numbers", numbers()),
      grid,
      this.overlay,
      strip("row-totals", this.margins.slice(0, n)),
      strip("column-totals", this.margins.slice(n, 2 * n)),
      strip("main-total", this.margins[2 * n]),
      strip("anti-total", this.margins[2 * n + 1]),
    );
    this.frame.style.setProperty("--order", n);
    return h("div", { class: n <= POCKET_ORDER ? "board pocket" : "board" }, this.frame);
  }

  label(cell) {
    return say("cell", { row: Math.floor(cell / this.order) + 1, column: (cell % this.order) + 1 });
  }

  /** Size the type for these cells and totals, so that nothing shifts while they appear. */
  fit(texts, totals = []) {
    const widest = (list, least) => Math.max(least, ...list.map(width));
    const [digits, totalDigits] = [widest(texts, 2), widest(totals.filter(fitsMargin), 2)];
    this.frame.style.setProperty("--digits", digits);
    this.frame.style.setProperty("--total-digits", totalDigits);
    this.frame.classList.toggle("boxed", digits > 2); // A ring would cross the digits.
    this.frame.classList.toggle("dense", this.order >= DENSE_ORDER);
    this.frame.classList.toggle(
      "turned",
      this.order * totalDigits > DIGITS_ACROSS && !totals.some((text) => text.includes("/")),
    );
    this.frame.classList.toggle(
      "long",
      texts.some((text) => text.length > 2 * WRAP_AT),
    );
  }

  /**
   * Show a cell. Its `kind` is "clue", "entry" (the user's, in a game) or "found" (the solver's,
   * over what the user `typed`: nothing, or a letter).
   */
  set(cell, text, kind = "clue", typed = text) {
    const input = this.inputs?.[cell];
    if (input && input.value !== typed) input.value = typed;
    if (this.texts[cell] === text && this.cells[cell].dataset.kind === kind) return;
    this.texts[cell] = text;
    this.cells[cell].dataset.kind = kind;
    this.cells[cell].title = text.length > WRAP_AT ? text : "";
    fill(this.faces[cell], figure(text));
    input?.setAttribute("placeholder", kind === "found" ? text : "");
    input?.setAttribute(
      "aria-label",
      kind === "found" ? `${this.label(cell)}: ${text}` : this.label(cell),
    );
  }

  /** The lines, as the server lists them, and for each its {text, state}. */
  showTotals(lines, totals) {
    this.#lines = lines;
    this.#totals = totals;
    this.margins.forEach((margin, line) => {
      const { text = "", state = "" } = totals[line] ?? {};
      fill(margin, fitsMargin(text) ? figure(text) : state === "right" ? "✓" : "…");
      margin.title = text;
      margin.dataset.state = state;
    });
    this.point(this.#pointed);
  }

  /** Give exactly these cells a class. */
  mark(name, cells) {
    for (const cell of this.#marks.get(name) ?? []) this.cells[cell].classList.remove(name);
    for (const cell of cells) this.cells[cell].classList.add(name);
    this.#marks.set(name, cells);
  }

  /** Mark cells as at fault, for the eye and for a screen reader, and ring those to change. */
  fault(cells, ringed) {
    this.mark("ringed", ringed);
    this.mark("fault", cells);
    this.inputs.forEach((input, cell) => input.setAttribute("aria-invalid", cells.includes(cell)));
  }

  /** Draw closed paths through the middles of cells. */
  trace(paths) {
    const middle = (cell) => `${(cell % this.order) + 0.5},${Math.floor(cell / this.order) + 0.5}`;
    fill(
      this.overlay,
      paths.map((cells) => {
        const polygon = document.createElementNS(this.overlay.namespaceURI, "polygon");
        polygon.setAttribute("points", cells.map(middle).join(" "));
        return polygon;
      }),
    );
  }

  /** Light the lines through a cell. -1 is no cell. */
  point(cell) {
    this.#pointed = cell;
    const through = range(this.#lines.length).filter((line) =>
      this.#lines[line].cells.includes(cell),
    );
    this.mark(
      "lit",
      through.flatMap((line) => this.#lines[line].cells),
    );
    this.mark("pointed", through.length ? [cell] : []);
    this.margins.forEach((margin, line) => margin.classList.toggle("lit", through.includes(line)));
    this.onPoint?.(
      through.map((line) => ({ name: this.#lines[line].name, total: this.#totals[line].text })),
    );
  }

  /** On a narrow screen a large board scrolls sideways: bring this cell into it. */
  follow(cell) {
    const [box, view] = [this.cells[cell], this.element].map((element) =>
      element.getBoundingClientRect(),
    );
    if (box.left < view.left || box.right > view.right)
      this.element.scrollLeft += box.left - view.left - view.width / 2;
  }

  #focused(cell) {
    this.stops[this.#active].tabIndex = -1;
    this.stops[(this.#active = cell)].tabIndex = 0;
    this.inputs?.[cell].select();
    this.point(cell);
  }

  #key(cell, event) {
    const target = this.#destination(cell, event);
    if (target == null || event.altKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.stops[target].focus();
  }

  #destination(cell, { key, ctrlKey }) {
    const n = this.order;
    const [row, column] = [Math.floor(cell / n), cell % n];
    const input = this.inputs?.[cell];
    if (key === "Enter" && !ctrlKey) {
      return range(n * n, cell + 1)
        .map((next) => next % (n * n))
        .find((next) => !this.stops[next].readOnly);
    }
    if (key === "Home") return ctrlKey ? 0 : row * n;
    if (key === "End") return ctrlKey ? n * n - 1 : row * n + n - 1;
    if (!Object.hasOwn(MOVES, key)) return null;
    // Left and right move the caret within a number first, and then leave the cell.
    if (
      input &&
      !input.readOnly &&
      key === "ArrowLeft" &&
      input.selectionStart > 0 &&
      input.selectionEnd < input.value.length
    )
      return null;
    if (input && !input.readOnly && key === "ArrowRight" && input.selectionEnd < input.value.length)
      return null;
    const within = (index) => Math.min(n - 1, Math.max(0, index));
    return within(row + MOVES[key][0]) * n + within(column + MOVES[key][1]);
  }
}

/** The line under a board that spells out the lit lines and their sums. */
export function pointerCaption(idle) {
  const element = h("p", { class: "caption" });
  const spoken = h("span", { class: "unseen", "aria-live": "polite" });
  let shown;
  function show(lines) {
    const text = lines.map(({ name, total }) => `${name}: ${total || 0}`).join(", ");
    if (text === shown) return;
    shown = text;
    const parts = lines.map(({ name, total }) =>
      h("span", {}, `${name}: `, h("b", {}, minus(total || "0"))),
    );
    fill(element, lines.length ? parts : idle);
    if (document.activeElement.closest(".cells")) fill(spoken, text);
  }
  show([]);
  return { elements: [element, spoken], show };
}
