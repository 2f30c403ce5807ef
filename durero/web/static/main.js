// The frame: the header, the language, the theme, and which view is shown.

import { addressOf, readAddress, remember } from "./address.js";
import { buildView } from "./build.js";
import { fill, h, iconButton, toast } from "./dom.js";
import { playView } from "./play.js";
import { loadSite, say, site } from "./server.js";
import { solveView } from "./solve.js";

const VIEWS = { build: buildView, solve: solveView, play: playView };
const LANGUAGES = { en: "English", es: "Español" };
const root = document.documentElement;
const [header, main] = document.querySelectorAll("header, main");

let leaving = new AbortController();

/** Go to a view as it was left, in the current language and theme. */
function go(view) {
  const here = readAddress();
  sessionStorage.setItem(here.view, JSON.stringify(here.state));
  const { lang, theme } = here.state;
  location.hash = addressOf(view, { ...JSON.parse(sessionStorage.getItem(view)), lang, theme });
}

function switchTheme() {
  const dark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  remember({ theme: root.dataset.theme });
}

function showHeader(current) {
  const names = { build: say("build"), solve: say("solve"), play: say("play") };
  const tab = (view) =>
    h(
      "a",
      {
        id: `to-${view}`,
        href: addressOf(view, { lang: site.lang }),
        "aria-current": view === current && "page",
        onclick(event) {
          if (event.ctrlKey || event.metaKey || event.shiftKey) return;
          event.preventDefault();
          go(view);
        },
      },
      names[view],
    );
  const other = site.lang === "en" ? "es" : "en";
  const switchLanguage = () => {
    remember({ lang: other });
    show();
  };
  const focused = document.activeElement.id;
  fill(
    header,
    h(
      "div",
      { class: "brand" },
      h("img", { src: "static/icon.svg", alt: "", width: 34, height: 34 }),
      h("h1", {}, "Durero", h("small", {}, say("tagline"))),
    ),
    h("nav", { "aria-label": say("views") }, Object.keys(VIEWS).map(tab)),
    h(
      "div",
      { class: "settings" },
      h(
        "button",
        { id: "language", type: "button", class: "quiet", lang: other, onclick: switchLanguage },
        LANGUAGES[other],
      ),
      iconButton("theme", say("theme"), switchTheme),
    ),
  );
  document.getElementById(focused)?.focus();
  document.title = `${names[current]} · Durero`;
}

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const address = readAddress();
  const view = Object.hasOwn(VIEWS, address.view) ? address.view : "build";
  history.replaceState(null, "", addressOf(view, address.state));
  root.dataset.theme = ["light", "dark"].find((theme) => theme === address.state.theme) ?? "";

  const wishes = [address.state.lang, ...navigator.languages.map((tag) => tag.slice(0, 2)), "en"];
  const lang = wishes.find((wish) => Object.hasOwn(LANGUAGES, wish));
  if (lang !== site.lang) await loadSite(lang).catch(() => toast(say("noServer")));
  if (signal.aborted) return;
  root.lang = site.lang;
  showHeader(view);
  fill(main, VIEWS[view](address.state, signal));
}

addEventListener("hashchange", show);
show();
