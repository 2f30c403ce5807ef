// Badges for properties and rules. Choosing one lights its groups on the board, one after another.

import { fill, h, icon, iconButton, range, sentence } from "./dom.js";
import { say } from "./server.js";

const TINTS = 4;

function light(board, badge, index) {
  const groups = badge?.groups ?? [];
  const cells = groups.flatMap((group) => group.cells);
  // Groups that overlap cannot all be told apart, so then only the current one is tinted.
  const apart = new Set(cells).size === cells.length;
  const tinted = apart ? groups : groups.slice(index, index + 1);
  for (const tint of range(TINTS)) {
    board.mark(
      `tint${tint}`,
      tinted.filter((_, i) => i % TINTS === tint).flatMap((group) => group.cells),
    );
  }
  board.mark("chosen", groups[index]?.cells ?? []);
  board.trace(badge?.id === "knight" ? [groups[index].cells] : []);
  if (groups.length) board.follow(groups[index].cells[0]);
}

/** `badges` is a list of {id, name, summary, groups: [{name, cells, sum}]}. */
export function badgeList(board, badges, { ticked = true, onChoose = () => {} } = {}) {
  let chosen;
  let index = 0;
  const summary = h("p", { class: "note" });
  const words = h("p", { "aria-live": "polite" });
  const arrows = [
    iconButton("back", say("previousGroup"), () => turn(-1)),
    iconButton("step", say("nextGroup"), () => turn(1)),
  ];
  const pager = h("div", { class: "pager" }, arrows[0], words, arrows[1]);
  const buttons = badges.map((badge) =>
    h(
      "button",
      {
        type: "button",
        class: ticked ? "chip badge" : "chip",
        onclick() {
          choose(badge === chosen ? "" : badge.id);
          onChoose(chosen?.id ?? "");
        },
      },
      ticked && icon("tick"),
      badge.name,
    ),
  );

  function turn(by) {
    const count = chosen?.groups.length ?? 0;
    index = count && (index + by + count) % count;
    light(board, chosen, index);
    pager.hidden = !count;
    arrows.forEach((arrow) => (arrow.hidden = count < 2));
    if (!count) return;
    const { name, sum } = chosen.groups[index];
    fill(
      words,
      h("b", {}, name),
      sum,
      count > 1 && h("small", { class: "note" }, say("outOf", { index: index + 1, count })),
    );
  }

  function choose(id) {
    chosen = badges.find((badge) => badge.id === id);
    index = 0;
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", badges[i] === chosen));
    fill(summary, chosen ? `${sentence(chosen.summary)}.` : say("chooseBadge"));
    turn(0);
  }

  choose("");
  return {
    choose,
    element: h(
      "div",
      { class: "stack" },
      h("div", { class: "row tight" }, buttons),
      summary,
      pager,
    ),
  };
}
