// The controls that several views share: the order and the rules.

import { h, range, sentence } from "./dom.js";
import { site } from "./server.js";

export const orderOptions = (least, most) => range(most - least + 1, least).map((n) => [n, `${n} × ${n}`]);

export const rulesFor = (order) => site.rules.filter((rule) => rule.orders.includes(order));

/** Buttons that switch rules on and off. `onChange` gets the names of those that are on. */
export function ruleChips(order, chosen, onChange) {
  const on = new Set(chosen);
  const chip = ({ name, title, summary }) =>
    h("button", {
      type: "button", class: "chip", title: sentence(summary), "aria-pressed": String(on.has(name)),
      onclick(event) {
        if (!on.delete(name)) on.add(name);
        event.target.setAttribute("aria-pressed", on.has(name));
        onChange([...on]);
      },
    }, title);
  return h("div", { class: "row tight" }, rulesFor(order).map(chip));
}
