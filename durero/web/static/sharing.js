// Getting a square out of the page: as text, as a picture or as a link.

import { button, h, icon, toast } from "./dom.js";
import { Errand, download, say } from "./server.js";

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers offer the clipboard only on localhost or https, and a class comes in by neither.
    const [focused, area] = [document.activeElement, h("textarea", { class: "unseen" }, text)];
    focused.after(area);
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    focused.focus();
    if (!copied) return toast(say("notCopied"));
  }
  toast(say("copied"));
}

export const linkButton = () =>
  button([icon("link"), say("copyLink")], () => copy(location.href), "quiet");

/** `square` is {text, picture}: the text to copy, and the request that draws it. */
export function sharingButtons(square, leaving) {
  const errand = new Errand(leaving);
  const save = (format) =>
    h(
      "button",
      {
        type: "button",
        class: "quiet",
        "aria-label": say("downloadAs", { format: format.toUpperCase() }),
        onclick: () =>
          errand.run((signal) => download("picture", { ...square.picture, format }, signal)),
      },
      icon("download"),
      format.toUpperCase(),
    );
  return [
    button([icon("copy"), say("copyText")], () => copy(square.text), "quiet"),
    save("svg"),
    save("pdf"),
    linkButton(),
  ];
}
