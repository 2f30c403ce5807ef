// The Play and print view: choose a puzzle, play it, or take a set of them away as a PDF.

import { remember, whole } from "./address.js";
import { orderOptions } from "./choices.js";
import { field, fill, h, options, select } from "./dom.js";
import { Game } from "./game.js";
import { printForm } from "./print.js";
import { Errand, ask, say, site } from "./server.js";
import { verdictPlace } from "./verdict.js";

const FIRST_ORDER = 4;

export function playView(address, leaving) {
  const workspace = h("div", { class: "workspace" });
  const outcome = verdictPlace();
  const errand = new Errand(leaving, outcome.refuse);
  const wish = {
    order: whole(address.order, 3, site.limits.order, FIRST_ORDER),
    level: address.level ?? site.levels[0].name,
    rule: address.rule ?? "",
    numbers: address.numbers ?? "",
  };
  const kinds = [
    ["", say("normalNumbers")],
    ["negatives", say("negatives")],
    ["multiples", say("multiples")],
    ["fractions", say("fractions")],
    ["decimals", say("decimals")],
  ];
  const orders = select(orderOptions(3, site.limits.order), wish.order, (order) =>
    change({ order: Number(order), rule: "" }),
  );
  const levels = select(
    site.levels.map(({ name, title }) => [name, title]),
    wish.level,
    (level) => change({ level }),
  );
  const rules = select([["", say("noRule")]], "", (rule) => change({ rule }));
  const numbers = select(kinds, wish.numbers, (kind) => change({ numbers: kind }));
  let game;

  const request = () => ({
    order: wish.order,
    level: wish.level,
    rules: wish.rule ? [wish.rule] : [],
    numbers: wish.numbers || null,
  });

  function change(changes) {
    rules.value = Object.assign(wish, changes).rule;
    deal(request());
  }

  /** A link may give an id alone. And not every rule can matter at every order. */
  function match(puzzle) {
    Object.assign(wish, {
      order: puzzle.order,
      level: puzzle.level,
      rule: puzzle.rules[0]?.id ?? "",
    });
    orders.value = wish.order;
    levels.value = wish.level;
    const offered = site.rules.filter(
      ({ name }) => puzzle.otherRules.includes(name) || name === wish.rule,
    );
    fill(
      rules,
      options([["", say("noRule")], ...offered.map(({ name, title }) => [name, title])], wish.rule),
    );
  }

  function deal(fields, entries = "") {
    outcome.busy(say("dealing"), errand);
    errand.run(async (signal) => {
      const puzzle = await ask("generate", fields, signal);
      match(puzzle);
      remember({ ...wish, id: puzzle.id, entries }, Boolean(game));
      game?.errand.cancel();
      outcome.show();
      game = new Game(puzzle, entries, leaving);
      fill(workspace, game.elements);
    });
  }

  deal(address.id ? { id: address.id } : request(), address.id && address.entries);
  const onsubmit = (event) => {
    event.preventDefault();
    deal(request());
  };
  return [
    h(
      "form",
      { class: "toolbar", onsubmit },
      field(say("order"), orders),
      field(say("level"), levels),
      field(say("extraRule"), rules, "fixed"),
      field(say("numbers"), numbers),
      h("button", {}, say("newPuzzle")),
    ),
    outcome.element,
    workspace,
    printForm(address, request, leaving),
  ];
}
