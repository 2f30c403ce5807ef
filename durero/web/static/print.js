// The form that downloads a worksheet or a book.

import { remember } from "./address.js";
import { field, h, icon, select, textInput } from "./dom.js";
import { Errand, download, say, site } from "./server.js";
import { verdict, verdictPlace } from "./verdict.js";

const DEFAULTS = {
  kind: "worksheet",
  title: "",
  author: "",
  count: "6",
  levels: "",
  paper: "a4",
  page: "",
  large: "",
  hide: "",
};

/** `puzzles()` gives the order, level, rules and numbers that are chosen above the form. */
export function printForm(address, puzzles, leaving) {
  const state = Object.fromEntries(
    Object.entries(DEFAULTS).map(([key, value]) => [key, address[key] ?? value]),
  );
  const outcome = verdictPlace();
  const errand = new Errand(leaving, outcome.refuse);
  const setter = (key) => (value) => remember({ [key]: (state[key] = value) });
  const list = (key, label, options) => field(label, select(options, state[key], setter(key)));
  const text = (key, label, attributes, kind) =>
    field(label, textInput(state[key], setter(key), attributes), kind);
  const tick = (key, label) =>
    h(
      "label",
      { class: "check" },
      h("input", {
        type: "checkbox",
        checked: Boolean(state[key]),
        onchange: (event) => setter(key)(event.target.checked ? "1" : ""),
      }),
      label,
    );

  function onsubmit(event) {
    event.preventDefault();
    const chosen = puzzles();
    const recipe = {
      ...chosen,
      level: state.levels || chosen.level,
      count: Number(state.count),
      worksheet: state.kind === "worksheet",
      title: state.title || null,
      author: state.author || null,
      paper: state.paper,
      per_page: Number(state.page) || null,
      large_print: Boolean(state.large),
      show_sum: !state.hide,
    };
    outcome.busy(say("typesetting"), errand);
    errand.run(async (signal) => {
      const remarks = await download("book", recipe, signal);
      outcome.show(verdict("good", say("downloaded"), remarks));
    });
  }

  return h(
    "section",
    { class: "below print" },
    h(
      "div",
      { class: "stack" },
      h("h2", {}, say("printTitle")),
      h("p", {}, say("printWhat")),
      h("p", { class: "note" }, say("printWhich")),
    ),
    h(
      "form",
      { class: "card", "aria-label": say("printTitle"), onsubmit },
      h(
        "div",
        { class: "fields" },
        text("title", say("title"), { spellcheck: "true", autocapitalize: "sentences" }, "wide"),
        text("author", say("author"), { autocapitalize: "words" }, "wide"),
        list("kind", say("kind"), [
          ["worksheet", say("worksheet")],
          ["book", say("book")],
        ]),
        text("count", say("puzzles"), {
          type: "number",
          min: 1,
          max: site.limits.book_puzzles,
          required: true,
        }),
        list("levels", say("levels"), [
          ["", say("sameLevel")],
          ["mixed", say("mixed")],
        ]),
        list("paper", say("paper"), [
          ["a4", "A4"],
          ["letter", say("letter")],
          ["6x9", say("sixByNine")],
        ]),
        list("page", say("perPage"), [
          ["", say("automatic")],
          ...site.per_page.map((count) => [count, count]),
        ]),
      ),
      h(
        "div",
        { class: "row spread" },
        h(
          "div",
          { class: "row checks" },
          tick("large", say("largePrint")),
          tick("hide", say("hideSum")),
        ),
        h("button", { class: "primary" }, icon("download"), say("downloadAs", { format: "PDF" })),
      ),
      outcome.element,
    ),
  );
}
