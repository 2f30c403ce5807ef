// The Play and print view: choose a puzzle, play it, or take a set of them away as a PDF.

import { remember, whole } from "./address.js";
import { orderOptions, rulesFor } from "./choices.js";
import { field, fill, h, select } from "./dom.js";
import { Game } from "./game.js";
import { printForm } from "./print.js";
import { Errand, ask, say, site } from "./server.js";
import { verdictPlace } from "./verdict.js";

const FIRST_ORDER = 4;

export function playView(address, leaving) {
  const workspace = h("div", { class: "workspace" });
  const outcome = verdictPlace();
  const errand = new Errand(leaving, outcome.refuse);
  const ruleField = h("label", { class: "field" });
  const wish = {
    order: whole(address.order, 3, site.limits.order, FIRST_ORDER),
    level: address.level ?? site.levels[0].name, rule: address.rule ?? "", numbers: address.numbers ?? "",
  };
  const change = (changes) => remember(Object.assign(wish, changes));
  let game;

  /** The rules depend on the order. */
  function showRules() {
    const rules = rulesFor(wish.order).filter((rule) => rule.playable);
    if (!rules.some(({ name }) => name === wish.rule)) wish.rule = "";
    const options = [["", say("noRule")], ...rules.map(({ name, title }) => [name, title])];
    fill(ruleField, h("span", {}, say("extraRule")), select(options, wish.rule, (rule) => change({ rule })));
  }

  const request = () => ({ order: wish.order, level: wish.level, rules: wish.rule ? [wish.rule] : [], numbers: wish.numbers || null });

  function deal(fields, entries = "") {
    outcome.busy(say("dealing"), errand);
    errand.run(async (signal) => {
      const puzzle = await ask("generate", fields, signal);
      if (!fields.id) remember({ id: puzzle.id, entries }, Boolean(game));
      game?.errand.cancel();
      game = new Game(puzzle, entries, leaving);
      outcome.show();
      fill(workspace, game.elements);
    });
  }

  showRules();
  deal(address.id ? { id: address.id } : request(), address.id && address.entries);
  const orders = select(orderOptions(3, site.limits.order), wish.order, (order) => {
    wish.order = Number(order);
    showRules();
    change({});
  });
  const levels = select(site.levels.map(({ name, title }) => [name, title]), wish.level, (level) => change({ level }));
  const kinds = [
    ["", say("normalNumbers")], ["negatives", say("negatives")], ["multiples", say("multiples")],
    ["fractions", say("fractions")], ["decimals", say("decimals")],
  ];
  const numbers = select(kinds, wish.numbers, (kind) => change({ numbers: kind }));
  const onsubmit = (event) => {
    event.preventDefault();
    deal(request());
  };
  return [
    h("form", { class: "toolbar", onsubmit },
      field(say("order"), orders), field(say("level"), levels), ruleField, field(say("numbers"), numbers), h("button", {}, say("newPuzzle"))),
    outcome.element,
    workspace,
    printForm(address, request, leaving),
  ];
}
