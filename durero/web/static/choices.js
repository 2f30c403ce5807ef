// The lists that several views choose from.

import { range } from "./dom.js";
import { site } from "./server.js";

export const orderOptions = (least, most) =>
  range(most - least + 1, least).map((n) => [n, `${n} × ${n}`]);

export const rulesFor = (order) => site.rules.filter((rule) => rule.orders.includes(order));
