// The Solve view's controls for all that can be stated beside the clues.

import { rulesFor } from "./choices.js";
import { field, fill, h, select, sentence, textInput } from "./dom.js";
import { say } from "./server.js";

export const ruleNames = (state) => state.rules.split(",").filter(Boolean);

/** The toolbar's fields, and the panel of rules that the last of them opens. */
export function conditions(state, change) {
  const suggestions = [
    [`1..${state.order ** 2}`, say("eachOnce")],
    ["positive", say("positive")],
    ["integers", say("integers")],
    ["primes", say("primes")],
    ["any", say("any")],
  ];
  const repeats = [
    ["", say("ifNeeded")],
    ["no", say("no")],
    ["yes", say("yes")],
  ];
  const rules = rulesFor(state.order);
  const on = new Set(ruleNames(state));
  const chosen = h("span");
  const opener = h(
    "button",
    {
      type: "button",
      class: "opener",
      "aria-expanded": "false",
      "aria-controls": "rules",
      onclick: () => opener.setAttribute("aria-expanded", !panel.toggleAttribute("hidden")),
    },
    chosen,
  );

  function restate(changes) {
    if (changes) change(changes);
    const titles = [...on].map((name) => rules.find((rule) => rule.name === name)?.title ?? name);
    if (state.groups.trim()) titles.push(say("ownGroups"));
    fill(chosen, titles.join(", ") || say("noRule"));
    opener.setAttribute("aria-label", `${say("extraRules")}: ${chosen.textContent}`);
  }

  const chip = ({ name, title, summary }) =>
    h(
      "button",
      {
        type: "button",
        class: "chip",
        title: sentence(summary),
        "aria-pressed": String(on.has(name)),
        onclick(event) {
          if (!on.delete(name)) on.add(name);
          event.target.setAttribute("aria-pressed", on.has(name));
          restate({ rules: [...on].join() });
        },
      },
      title,
    );
  const groups = h(
    "textarea",
    {
      rows: 2,
      spellcheck: "false",
      placeholder: "r1c1 r1c2 r2c1 = 12",
      oninput: () => restate({ groups: groups.value }),
    },
    state.groups,
  );
  const panel = h(
    "div",
    { id: "rules", class: "card rules", hidden: true },
    h(
      "fieldset",
      {},
      h("legend", {}, say("extraRules")),
      h("div", { class: "row tight" }, rules.map(chip)),
    ),
    field(say("ownGroupsHow"), groups),
  );
  restate();

  const numbers = textInput(state.numbers, (text) => change({ numbers: text }), {
    list: "kinds",
    placeholder: say("numbersUnstated"),
  });
  return [
    field(say("numbers"), numbers, "wide"),
    h(
      "datalist",
      { id: "kinds" },
      suggestions.map(([value, label]) => h("option", { value, label })),
    ),
    field(
      say("magicSum"),
      textInput(state.sum, (sum) => change({ sum }), { placeholder: say("sumUnstated"), size: 8 }),
    ),
    field(
      say("repeats"),
      select(repeats, state.repeats, (value) => change({ repeats: value })),
    ),
    field(say("extraRules"), opener, "fixed"),
    panel,
  ];
}
