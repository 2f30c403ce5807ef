// The Solve view: type or paste a square, and get its completion or the reason that it has none.

import { packCells, remember, unpackCells, whole } from "./address.js";
import { Board, pointerCaption } from "./board.js";
import { orderOptions, ruleChips, rulesFor } from "./choices.js";
import { button, card, field, fill, h, range, select, textInput, toast } from "./dom.js";
import { Errand, ask, say, site } from "./server.js";
import { linkButton, sharingButtons } from "./sharing.js";
import { paint, solutionVerdict, stepsCard } from "./solution.js";
import { verdictPlace } from "./verdict.js";

const NOTHING = { cells: "", rules: "", numbers: "", sum: "", repeats: "", groups: "", solved: "" };

/** Whether pasted text is a whole puzzle, and not the contents of one cell. */
const isPuzzle = (text) => /[\n\t]/.test(text.trim()) || text.trim().split(/\s*[,;|]\s*|\s+/).length >= 9;

function request(state, typed) {
  const { order, rules, numbers, sum, repeats, groups } = state;
  return {
    puzzle: range(order).map((row) => typed.slice(row * order, (row + 1) * order).map((text) => text.trim() || null)),
    rules: rules.split(",").filter(Boolean),
    numbers: numbers.trim() || null,
    sum: sum.trim() || null,
    repeats: repeats ? repeats === "yes" : null,
    groups: groups.split("\n").filter((line) => line.trim()),
    blank: ".", // Here only an empty cell is a blank: a 0 is a clue.
  };
}

function conditions(state, change) {
  const last = state.order ** 2;
  const suggestions = [
    [`1..${last}`, say("eachOnce")], ["positive", say("positive")], ["integers", say("integers")],
    ["primes", say("primes")], ["any", say("any")],
  ];
  const repeats = [["", say("ifNeeded")], ["no", say("no")], ["yes", say("yes")]];
  return card(say("conditions"),
    field(say("numbers"), textInput(state.numbers, (numbers) => change({ numbers }), { list: "kinds", placeholder: say("numbersUnstated") })),
    h("datalist", { id: "kinds" }, suggestions.map(([value, label]) => h("option", { value, label }))),
    h("div", { class: "fields" },
      field(say("magicSum"), textInput(state.sum, (sum) => change({ sum }), { placeholder: say("sumUnstated") })),
      field(say("repeats"), select(repeats, state.repeats, (value) => change({ repeats: value })))),
    h("fieldset", {}, h("legend", {}, say("extraRules")),
      ruleChips(state.order, state.rules.split(",").filter(Boolean), (rules) => change({ rules: rules.join() }))),
    h("details", { open: Boolean(state.groups) }, h("summary", {}, say("ownGroups")),
      field(say("ownGroupsHow"), h("textarea", {
        rows: 2, spellcheck: "false", placeholder: "r1c1 r1c2 r2c1 = 12", oninput: (event) => change({ groups: event.target.value }),
      }, state.groups))));
}

export function solveView(address, leaving) {
  const workspace = h("div", { class: "workspace" });
  const outcome = verdictPlace();
  const errand = new Errand(leaving, outcome.refuse);
  const [steps, sharing] = [h("div", { class: "stack" }), h("div", { class: "row tight" })];
  const orders = select(orderOptions(3, site.limits.order), null, (order) => resize(Number(order)));
  const pasted = h("textarea", { rows: 5, spellcheck: "false", placeholder: "8 . .\n. 5 .\n4 . ." });
  const pasteBox = h("details", {}, h("summary", {}, say("paste")),
    h("div", { class: "stack" }, field(say("pasteHow"), pasted), h("div", {}, button(say("read"), () => read(pasted.value)))));
  let state, typed, board;

  function open(wanted) {
    const order = whole(wanted.order, 1, site.limits.order, 3);
    state = { ...NOTHING, ...wanted, order };
    typed = unpackCells(state.cells, order * order);
    orders.value = order;
    const caption = pointerCaption(say("typeClues"));
    board = new Board(order, {
      onPoint: caption.show,
      onEdit(cell, text) {
        typed[cell] = text;
        change({ cells: packCells(typed) });
      },
    });
    const actions = [button(say("solveIt"), solve, "primary large"), button(say("clear"), () => replace({ order }))];
    fill(workspace,
      h("div", { class: "stage" }, board.element, caption.elements, h("div", { class: "row" }, actions), sharing),
      h("div", { class: "side" }, outcome.element, steps, conditions(state, change), h("div", { class: "card" }, pasteBox)));
    forget();
    if (state.solved) solve();
  }

  /** Another puzzle. The Back button brings the old one back. */
  function replace(wanted) {
    const focused = workspace.contains(document.activeElement);
    remember({ ...NOTHING, ...wanted }, true);
    open(wanted);
    if (focused) board.stops[0].focus();
  }

  function resize(order) {
    const inside = (row, column) => (row < state.order && column < state.order ? typed[row * state.order + column] : "");
    const cells = packCells(range(order).flatMap((row) => range(order).map((column) => inside(row, column))));
    const rules = state.rules.split(",").filter((rule) => rulesFor(order).some(({ name }) => name === rule)).join();
    const { numbers, sum, repeats, groups } = state;
    replace({ order, cells, rules, numbers, sum, repeats, groups });
  }

  function change(changes) {
    remember(Object.assign(state, changes, { solved: "" }));
    forget();
  }

  /** An answer never outlives the puzzle that it answers. */
  function forget() {
    errand.cancel();
    outcome.show();
    fill(steps);
    fill(sharing, linkButton());
    paint(board, typed);
  }

  function solve() {
    forget();
    remember({ solved: 1 });
    outcome.busy(say("solving"), errand);
    errand.run(async (signal) => {
      const answer = await ask("solve", request(state, typed), signal);
      outcome.show(solutionVerdict(answer));
      fill(steps, stepsCard(answer, (upTo) => paint(board, typed, answer, upTo)));
      if (answer.cells) fill(sharing, sharingButtons(answer, leaving));
      paint(board, typed, answer);
    });
  }

  function read(text, solved = "") {
    errand.run(async (signal) => {
      const puzzle = await ask("read", { puzzle: text }, signal);
      const { order, numbers, sum, repeats } = puzzle;
      replace({ order, numbers, sum, repeats, solved, cells: packCells(puzzle.cells), rules: puzzle.rules.join(), groups: puzzle.groups.join("\n") });
      if (!solved) toast([say("wasRead", { order }), ...puzzle.remarks].join(" "));
    });
  }

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (event.target.closest?.(".field") || !isPuzzle(text)) return;
    event.preventDefault();
    read(text);
  }, { signal: leaving });
  workspace.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.target.matches(".field > input"))) solve();
  });

  open(address);
  const example = ({ name, text }) => h("button", { type: "button", class: "chip", onclick: () => read(text, 1) }, name);
  return [
    h("div", { class: "toolbar" }, field(say("order"), orders),
      h("fieldset", { class: "examples" }, h("legend", {}, say("examples")), h("div", { class: "row tight" }, site.puzzles.map(example)))),
    workspace,
  ];
}
