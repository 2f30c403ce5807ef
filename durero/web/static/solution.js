// Showing what the solver found: on the board, in a verdict, and as steps to walk through.

import { card, h, range, sentence } from "./dom.js";
import { say } from "./server.js";
import { verdict } from "./verdict.js";

const notes = (texts) => texts.map((text) => h("p", { class: "note" }, sentence(text)));

export function solutionVerdict(answer) {
  if (answer.status === "impossible") {
    return verdict("bad", say("impossible"), answer.conflict.sentences, notes(answer.remarks));
  }
  if (answer.status === "unknown")
    return verdict("gold", say("unknown"), say("unknownWhy"), notes(answer.remarks));
  const figures = [answer.sum, ...answer.unknowns].map((text) => h("b", {}, text));
  return verdict(
    "good",
    say("solved"),
    h("p", { class: "row figures" }, figures),
    answer.verdict,
    notes(answer.remarks),
    answer.form && generalForm(answer.form),
  );
}

function generalForm(cells) {
  const order = Math.sqrt(cells.length);
  const rows = range(order).map((row) =>
    h(
      "tr",
      {},
      cells.slice(row * order, (row + 1) * order).map((text) => h("td", {}, text)),
    ),
  );
  return h(
    "details",
    { class: "form" },
    h("summary", {}, say("generalForm")),
    h("table", {}, rows),
  );
}

/** Paint the clues and, over the blanks, what is known after `upTo` steps, or else the whole answer. */
export function paint(board, typed, answer, upTo) {
  const steps = answer?.steps.slice(0, upTo) ?? [];
  const step = upTo && steps.at(-1);
  const found = step
    ? Object.assign({}, ...steps.map(({ placed }) => placed))
    : (answer?.cells ?? []);
  const given = (cell) => typed[cell].trim() && !answer?.blanks.includes(cell);
  const texts = typed.map((text, cell) => (given(cell) ? text : (found[cell] ?? text)));
  texts.forEach((text, cell) =>
    board.set(cell, text, text === typed[cell] ? "clue" : "found", typed[cell]),
  );
  const totals = step ? [] : (answer?.totals ?? []);
  board.fit([...typed, ...(answer?.cells ?? [])], answer?.totals ?? []);
  board.showTotals(
    totals.length ? answer.lines : [],
    totals.map((text) => ({ text, state: answer.conflict ? "" : "right" })),
  );
  board.mark("zone", step ? step.zone : []);
  board.mark("fresh", step ? step.cells : []);
  const { zone = [], cells = [], slips = [] } = answer?.conflict ?? {};
  board.mark("clash", zone);
  board.fault(cells, slips.length || zone.length ? slips : cells);
}

/** The deductions. Choosing one calls `onChoose(how many are made)`; choosing it again, with nothing. */
export function stepsCard({ steps, ending }, onChoose) {
  if (!steps.length && !ending) return null;
  let chosen;
  const buttons = steps.map(({ text }, index) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": "false",
        onclick() {
          chosen = chosen === index + 1 ? undefined : index + 1;
          buttons.forEach((button, i) => button.setAttribute("aria-pressed", i + 1 === chosen));
          onChoose(chosen);
        },
      },
      sentence(text),
    ),
  );
  return card(
    say("steps"),
    steps.length > 0 && [
      notes([say("chooseStep")]),
      h(
        "ol",
        { class: "steps" },
        buttons.map((button) => h("li", {}, button)),
      ),
    ],
    ending && notes([ending]),
  );
}
