// The Build view: watch a method fill a square, and see what the verifier finds in it.

import { remember, whole } from "./address.js";
import { badgeList } from "./badges.js";
import { Board, pointerCaption } from "./board.js";
import { orderOptions } from "./choices.js";
import { card, field, fill, h, select } from "./dom.js";
import { Player } from "./player.js";
import { Errand, ask, say, site } from "./server.js";
import { sharingButtons } from "./sharing.js";
import { runningSums } from "./sums.js";

const FIRST_ORDER = 5;
const QUICK_ORDERS = [5, 6, 8];

function about() {
  const head = h(
    "tr",
    {},
    [say("order"), say("numbers"), say("magicSum")].map((text) => h("th", { scope: "col" }, text)),
  );
  const rows = site.constants.map(({ order, sum }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, `${order} × ${order}`),
      h("td", {}, `1–${order * order}`),
      h("td", {}, sum),
    ),
  );
  const column = (title, ...children) =>
    h("section", { class: "stack" }, h("h2", {}, title), children);
  return h(
    "div",
    { class: "below about" },
    column(say("whatTitle"), h("p", {}, say("what")), h("p", {}, say("formula"))),
    column(say("howManyTitle"), h("p", {}, say("howMany")), h("p", {}, say("howManySix"))),
    column(say("constantsTitle"), h("table", {}, h("thead", {}, head), h("tbody", {}, rows))),
  );
}

export function buildView(state, leaving) {
  const workspace = h("div", { class: "workspace" });
  const errand = new Errand(leaving);
  const orders = select(orderOptions(3, site.limits.order), null, (order) =>
    choose({ order, method: methods.value }),
  );
  const methods = h("select", {
    onchange: () => choose({ order: orders.value, method: methods.value }),
  });
  const examples = [
    ...site.famous,
    ...QUICK_ORDERS.map((order) => ({ order, name: `${order} × ${order}` })),
  ];
  let player;
  leaving.addEventListener("abort", () => player?.halt());

  function choose({ order, method, example }) {
    remember({ order, method, example, at: "", badge: "" }, true);
    load({ order, method, example });
  }

  function load(wanted) {
    player?.halt();
    const example = site.famous.find((each) => each.example === wanted.example);
    const order = example?.order ?? whole(wanted.order, 3, site.limits.order, FIRST_ORDER);
    const able = site.methods.filter((method) => method.orders.includes(order));
    const method = able.find(({ name }) => name === wanted.method) ?? able[0];
    orders.value = order;
    fill(
      methods,
      example && h("option", { value: "" }, example.name),
      able.map(({ name, title }) => h("option", { value: name }, title)),
    );
    methods.value = example ? "" : method.name;
    errand.run(async (signal) => {
      const request = example
        ? ["example", { name: example.example }]
        : ["construct", { order, method: method.name }];
      show(await ask(...request, signal), order, wanted);
    });
  }

  function show(square, order, { at, badge }) {
    const caption = pointerCaption(say("pointAt", { sum: square.sum }));
    const board = new Board(order, { onPoint: caption.show });
    const badges = badgeList(board, square.badges, {
      onChoose(id) {
        player.stopAt(player.end);
        remember({ badge: id });
      },
    });
    board.fit(square.cells, [square.sum]);
    player = new Player(square, board, (texts) => {
      texts.forEach((text, cell) => board.set(cell, text));
      const sums = runningSums(square.lines, texts, square.sum);
      // Some methods fill a line and mend it later: that is no fault.
      board.showTotals(
        square.lines,
        sums.map((sum) => (sum.state === "off" ? { text: sum.text } : sum)),
      );
      if (player.at < player.end) badges.choose("");
    });
    fill(
      workspace,
      h(
        "div",
        { class: "stage" },
        board.element,
        caption.elements,
        h("div", { class: "row tight sharing" }, sharingButtons(square, leaving)),
      ),
      h(
        "div",
        { class: "side" },
        player.element,
        card(say("verified"), square.famous && h("p", {}, square.famous), badges.element),
      ),
    );
    const still = badge || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (at || still) player.stopAt(whole(at, 0, player.end, player.end));
    else player.play(0);
    if (player.at === player.end) badges.choose(badge);
  }

  load(state);
  return [
    h(
      "div",
      { class: "toolbar" },
      field(say("order"), orders),
      field(say("method"), methods, "wide"),
      h(
        "fieldset",
        { class: "examples" },
        h("legend", {}, say("examples")),
        h(
          "div",
          { class: "row tight" },
          examples.map((example) =>
            h(
              "button",
              { type: "button", class: "chip", onclick: () => choose(example) },
              example.name,
            ),
          ),
        ),
      ),
    ),
    workspace,
    about(),
  ];
}
