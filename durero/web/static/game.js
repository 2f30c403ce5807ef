// One puzzle being played: entries, running sums, hints and the check.

import { packCells, remember, unpackCells } from "./address.js";
import { badgeList } from "./badges.js";
import { Board, figure, pointerCaption } from "./board.js";
import { button, card, fill, h } from "./dom.js";
import { equal, parse } from "./exact.js";
import { Errand, ask, say, site } from "./server.js";
import { linkButton } from "./sharing.js";
import { runningSums } from "./sums.js";
import { verdict, verdictPlace } from "./verdict.js";

const MOST_LISTED = 81;
const LONGEST_ID = 80; // Nobody copies a longer one by hand, and the link holds it.

export class Game {
  /** `puzzle` is the `page` part of /api/generate, and `packed` the entries from the address. */
  constructor(puzzle, packed, leaving) {
    const { order, clues, solution } = (this.puzzle = puzzle);
    this.entries = unpackCells(packed, clues.length).map((text, cell) => (clues[cell] ? "" : text));
    this.outcome = verdictPlace();
    this.errand = new Errand(leaving, this.outcome.refuse);
    const caption = pointerCaption(say("fillBlanks"));
    this.board = new Board(order, {
      onEdit: (cell, text) => this.#write({ [cell]: text }),
      onPoint: caption.show,
      inputMode: solution.every((text) => /^\d+$/.test(text)) ? "numeric" : "text",
    });
    this.board.inputs.forEach((input, cell) => (input.readOnly = Boolean(clues[cell])));
    this.board.fit(solution, [puzzle.sum]);
    this.pool =
      puzzle.pool.length <= MOST_LISTED ? puzzle.pool.map((text) => h("li", {}, figure(text))) : [];

    const actions = [
      button(say("check"), () => this.#check(), "primary large"),
      button(say("hint"), () => this.#hint()),
      button(say("startOver"), () =>
        this.#write(Object.fromEntries(clues.map((_, cell) => [cell, ""])), true),
      ),
    ];
    this.elements = [
      h(
        "div",
        { class: "stage" },
        this.board.element,
        caption.elements,
        h("div", { class: "row" }, actions),
        h("div", { class: "row sharing" }, linkButton()),
      ),
      h("div", { class: "side" }, this.outcome.element, this.#brief()),
    ];
    this.#show();
  }

  #brief() {
    const { puzzle } = this;
    const facts = [
      [say("magicSum"), puzzle.sumShown ? figure(puzzle.sum) : say("sumHidden")],
      [say("level"), site.levels.find(({ name }) => name === puzzle.level).title],
    ];
    return card(
      say("yourPuzzle"),
      h("p", {}, puzzle.task),
      h(
        "dl",
        { class: "facts" },
        facts.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value))),
      ),
      h("p", { class: "note" }, puzzle.numbers),
      this.pool.length > 0 && h("ul", { class: "pool", "aria-label": say("numbers") }, this.pool),
      puzzle.rules.length > 0 && [
        h(
          "p",
          {},
          say("alsoGroups", { groups: puzzle.rules.map(({ summary }) => summary).join("; ") }),
        ),
        badgeList(this.board, puzzle.rules, { ticked: false }).element,
      ],
      h(
        "p",
        { class: "note" },
        say("oneAnswer"),
        " ",
        puzzle.id.length <= LONGEST_ID && h("code", {}, puzzle.id),
      ),
    );
  }

  get #texts() {
    return this.puzzle.clues.map((clue, cell) => clue || this.entries[cell]);
  }

  get #wrong() {
    const isWrong = (cell) =>
      this.entries[cell].trim() &&
      !equal(parse(this.entries[cell]), parse(this.puzzle.solution[cell]));
    return [...this.entries.keys()].filter(isWrong);
  }

  get #left() {
    return this.#texts.filter((text) => !text.trim()).length;
  }

  #write(entries, undoable = false) {
    Object.assign(this.entries, entries);
    remember({ entries: packCells(this.entries) }, undoable);
    this.#show();
  }

  #show() {
    const { board, puzzle } = this;
    const texts = this.#texts;
    const won = !this.#left && !this.#wrong.length;
    texts.forEach((text, cell) => board.set(cell, text, puzzle.clues[cell] ? "clue" : "entry"));
    board.showTotals(
      puzzle.lines,
      runningSums(puzzle.lines, texts, (puzzle.sumShown || won) && puzzle.sum, puzzle.notation),
    );
    const used = new Set(texts.map((text) => String(parse(text))));
    this.pool.forEach((item, i) =>
      item.classList.toggle("used", used.has(String(parse(puzzle.pool[i])))),
    );
    this.#tell(won && verdict("good", say("won"), say("wonWhy", { sum: puzzle.sum })));
  }

  #tell(content, { fault = [], zone = [], fresh = [] } = {}) {
    this.errand.cancel();
    this.outcome.show(content);
    this.board.fault(fault, fault);
    this.board.mark("zone", zone);
    this.board.mark("fresh", fresh);
  }

  #check() {
    const wrong = this.#wrong;
    if (wrong.length) {
      const where = wrong.map((cell) => this.board.label(cell)).join("; ");
      this.#tell(
        verdict("bad", say("notYet"), say("wrongCells"), h("p", { class: "unseen" }, where)),
        { fault: wrong },
      );
    } else if (this.#left) {
      this.#tell(verdict("good", say("soFar"), say("blanksLeft", { count: this.#left })));
    } else this.#show();
  }

  #hint() {
    if (this.#wrong.length || !this.#left) return this.#check();
    this.outcome.busy(say("thinking"), this.errand);
    const { id, order } = this.puzzle;
    const name = (cell) => `r${Math.floor(cell / order) + 1}c${(cell % order) + 1}`;
    const filled = [...this.entries.keys()].filter((cell) => this.entries[cell].trim()).map(name);
    this.errand.run(async (signal) => {
      const { steps } = await ask("hint", { id, filled }, signal);
      const { zone, cells, placed } = steps.at(-1);
      const take = button(say("writeIt"), () => {
        this.#write(placed);
        this.board.stops[Object.keys(placed)[0]].focus();
      });
      this.#tell(
        verdict(
          "",
          say("hint"),
          steps.map(({ text }) => text),
          take,
        ),
        { zone, fresh: cells },
      );
    });
  }
}
