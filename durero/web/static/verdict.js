// The coloured box in which a view says how things stand.

import { button, fill, h, sentence } from "./dom.js";
import { say } from "./server.js";

/** `tone` is "good", "bad", "gold" or "". Strings among the children become paragraphs. */
export const verdict = (tone, title, ...children) =>
  h(
    "div",
    { class: `verdict stack ${tone}` },
    h("h2", {}, title),
    children
      .flat()
      .map((child) => (child && typeof child === "string" ? h("p", {}, sentence(child)) : child)),
  );

/** An empty place for verdicts, which a screen reader reads out when they come. */
export function verdictPlace() {
  const element = h("div", { class: "place", role: "status" });
  return {
    element,
    show(...content) {
      if (fill(element, content).hasChildNodes()) element.scrollIntoView({ block: "nearest" });
    },
    busy(title, errand) {
      const stop = () => {
        errand.cancel();
        fill(element);
      };
      fill(element, verdict("busy", title, button(say("stop"), stop)));
    },
    refuse(message) {
      fill(element, verdict("bad", say("refused"), message)).scrollIntoView({ block: "nearest" });
    },
  };
}
