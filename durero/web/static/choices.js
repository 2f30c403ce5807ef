// The lists that several views choose from.

import { field, select } from "./controls.js";
import { range } from "./dom.js";
import { say, site } from "./server.js";

/** A view's `order` and `figure` as one list. A figure takes the place of the order. */
export function shapeField({ order, figure }, figures, onchange) {
  const orders = range(site.limits.order - 2, 3).map((n) => [n, `${n} × ${n}`]);
  const list = select(
    [...orders, ...figures.map(({ name, title }) => [name, title])],
    figure || order,
    (value) => onchange(/^\d+$/.test(value) ? { order: value, figure: "" } : { figure: value }),
  );
  return field(say("shape"), list);
}

/** The same, as the keys of a request. */
export const shapeOf = ({ order, figure }) => (figure ? { figure } : { order: Number(order) });

export const rulesFor = ({ order, figure }) =>
  site.rules.filter((rule) => (figure ? rule.anyFigure : rule.orders.includes(Number(order))));

export const ruleTitle = (name) => site.rules.find((rule) => rule.name === name)?.title ?? name;

/** A list that acts on the example that is chosen, and holds nothing itself. */
export function examplesField(examples, onchoose) {
  const pairs = [["", say("chooseExample")], ...examples.map(({ name }, i) => [i, name])];
  return field(
    say("examples"),
    select(pairs, "", (i) => onchoose(examples[i])),
    "last",
  );
}
