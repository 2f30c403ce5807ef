// The Solve view: type or paste a square, and get its completion or the reason that it has none.

import { packCells, remember, unpackCells, whole } from "./address.js";
import { Board, pointerCaption } from "./board.js";
import { orderOptions, rulesFor } from "./choices.js";
import { conditions, ruleNames } from "./conditions.js";
import { button, card, field, fill, h, options, range, select, toast } from "./dom.js";
import { Errand, ask, say, site } from "./server.js";
import { linkButton, sharingButtons } from "./sharing.js";
import { paint, solutionVerdict, stepsCard } from "./solution.js";
import { verdict, verdictPlace } from "./verdict.js";

const NOTHING = { cells: "", rules: "", numbers: "", sum: "", repeats: "", groups: "", solved: "" };

/** Whether pasted text is a whole puzzle, and not the contents of one cell. */
const isPuzzle = (text) =>
  /[\n\t]/.test(text.trim()) || text.trim().split(/\s*[,;|]\s*|\s+/).length >= 9;

function request(state, typed) {
  const { order, numbers, sum, repeats, groups } = state;
  return {
    puzzle: range(order).map((row) =>
      typed.slice(row * order, (row + 1) * order).map((text) => text.trim() || null),
    ),
    rules: ruleNames(state),
    numbers: numbers.trim() || null,
    sum: sum.trim() || null,
    repeats: repeats ? repeats === "yes" : null,
    groups: groups.split("\n").filter((line) => line.trim()),
    blank: ".", // Here only an empty cell is a blank: a 0 is a clue.
  };
}

export function solveView(address, leaving) {
  const workspace = h("div", { class: "workspace" });
  const outcome = verdictPlace();
  const errand = new Errand(leaving, outcome.refuse);
  const [steps, sharing] = [h("div", { class: "stack" }), h("div", { class: "row tight sharing" })];
  const stated = h("div", { class: "contents" });
  const orders = h("select", { onchange: () => resize(Number(orders.value)) });
  const pasted = h("textarea", {
    rows: 4,
    spellcheck: "false",
    placeholder: "8 . .\n. 5 .\n4 . .",
  });
  const pasteBox = card(
    say("paste"),
    field(say("pasteHow"), pasted),
    h(
      "div",
      {},
      button(say("read"), () => read(pasted.value)),
    ),
  );
  let state, typed, board;

  function open(wanted) {
    const order = whole(wanted.order, 1, site.limits.order, 3);
    state = { ...NOTHING, ...wanted, order };
    typed = unpackCells(state.cells, order * order);
    fill(orders, options(orderOptions(Math.min(order, 3), site.limits.order), order));
    fill(stated, conditions(state, change));
    const caption = pointerCaption(say("typeClues"));
    board = new Board(order, {
      onPoint: caption.show,
      onEdit(cell, text) {
        typed[cell] = text;
        change({ cells: packCells(typed) });
      },
    });
    const actions = [
      button(say("solveIt"), solve, "primary large"),
      button(say("clear"), () => replace({ order })),
    ];
    fill(
      workspace,
      h(
        "div",
        { class: "stage" },
        board.element,
        caption.elements,
        h("div", { class: "row" }, actions),
        sharing,
      ),
      h("div", { class: "side" }, outcome.element, steps, pasteBox),
    );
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
    const inside = (row, column) =>
      row < state.order && column < state.order ? typed[row * state.order + column] : "";
    const cells = packCells(
      range(order).flatMap((row) => range(order).map((column) => inside(row, column))),
    );
    const rules = ruleNames(state)
      .filter((rule) => rulesFor(order).some(({ name }) => name === rule))
      .join();
    const { numbers, sum, repeats, groups } = state;
    replace({ order, cells, rules, numbers, sum, repeats, groups });
  }

  function change(changes) {
    examples.value = "";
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
      fill(
        steps,
        stepsCard(answer, (upTo) => paint(board, typed, answer, upTo)),
      );
      if (answer.cells) fill(sharing, sharingButtons(answer, leaving));
      paint(board, typed, answer);
    });
  }

  function read(text, solved = "") {
    errand.run(async (signal) => {
      const puzzle = await ask("read", { puzzle: text }, signal);
      const { order, numbers, sum, repeats } = puzzle;
      replace({
        order,
        numbers,
        sum,
        repeats,
        solved,
        cells: packCells(puzzle.cells),
        rules: puzzle.rules.join(),
        groups: puzzle.groups.join("\n"),
      });
      if (puzzle.ignored.length)
        outcome.show(verdict("gold", say("ignored"), puzzle.ignored.map((line) => `“${line}”`), say("ignoredHow")));
      if (!solved) toast([say("wasRead", { order }), ...puzzle.remarks].join(" "));
    });
  }

  document.addEventListener(
    "paste",
    (event) => {
      const text = event.clipboardData.getData("text");
      if (event.target.closest?.(".field") || !isPuzzle(text)) return;
      event.preventDefault();
      read(text);
    },
    { signal: leaving },
  );
  const onkeydown = (event) => {
    if (
      event.key === "Enter" &&
      (event.ctrlKey || event.metaKey || event.target.matches(".field > input"))
    )
      solve();
  };
  workspace.addEventListener("keydown", onkeydown);

  open(address);
  const examples = select(
    [["", say("chooseExample")], ...site.puzzles.map(({ name }, i) => [i, name])],
    "",
    (i) => i && read(site.puzzles[i].text, 1),
  );
  return [
    h(
      "div",
      { class: "toolbar", onkeydown },
      field(say("order"), orders),
      stated,
      field(say("examples"), examples, "last"),
    ),
    workspace,
  ];
}
