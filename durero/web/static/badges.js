// Badges for properties and rules. Choosing one lights its groups on the board, one after another.

import { chip, icon, pager, row } from "./controls.js";
import { h, range, reveal } from "./dom.js";
import { say } from "./server.js";
import { change, key, reject, state, whole } from "./state.js";
import { note, sentence } from "./type.js";

const TINTS = 4;

export const BADGE_KEYS = { badge: key(), group: whole("1", 1, Infinity) };
export const NO_BADGE = { badge: "", group: 1 };

/** Of a list of {id, name, summary, groups: [{name, cells, sum}]}, the one that the state names. */
function chosenOf(badges) {
  const badge = badges.find(({ id }) => id === state.badge);
  if (state.badge && !badge) reject("badge");
  const groups = badge?.groups ?? [];
  if (state.group > Math.max(1, groups.length)) reject("group");
  return { badge, groups, index: state.group - 1 };
}

/** What the board shows of the chosen badge. */
export function badgeLights(badges) {
  const { badge, groups, index } = chosenOf(badges);
  const cells = groups.flatMap((group) => group.cells);
  // Groups that overlap cannot all be told apart, so then only the current one is tinted.
  const tinted = new Set(cells).size === cells.length ? groups : [groups[index]];
  const tints = range(TINTS).map((tint) => [
    `tint${tint}`,
    tinted.filter((_, i) => i % TINTS === tint).flatMap((group) => group.cells),
  ]);
  return {
    lights: { ...Object.fromEntries(tints), chosen: groups[index]?.cells },
    circuit: badge?.id === "knight" && groups[index].cells,
  };
}

export function badgeList(badges, ticked) {
  const { badge: chosen, groups, index } = chosenOf(badges);
  const count = groups.length;
  const choose = (badge) => {
    change({ badge: badge === chosen ? "" : badge.id, group: 1 });
    reveal(".pager");
  };
  const buttons = badges.map((badge) =>
    chip([ticked && icon("tick"), badge.name], badge === chosen, () => choose(badge), {
      class: ticked ? "chip badge" : "chip",
    }),
  );
  return h(
    "div",
    { class: "stack" },
    row("tight", buttons),
    note(chosen ? `${chosen.summary}.` : say("chooseBadge")),
    count > 0 &&
      pager(
        [
          h("b", {}, groups[index].name),
          sentence(groups[index].sum),
          count > 1 && h("small", { class: "note" }, say("outOf", { index: index + 1, count })),
        ],
        [say("previousGroup"), say("nextGroup")],
        count > 1 && ((by) => change({ group: ((index + by + count) % count) + 1 })),
      ),
  );
}
