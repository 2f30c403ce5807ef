// The state lives in the address: #/solve?order=4&lang=es. A link shares it and a reload keeps it.

/** The view's name, and its state as an object of strings. */
export function readAddress() {
  const [, view, query] = /^#?\/?(\w*)\??(.*)$/s.exec(location.hash);
  return { view, state: Object.fromEntries(new URLSearchParams(query)) };
}

export function addressOf(view, state) {
  const stated = Object.entries(state).filter(([, value]) => value !== "" && value != null);
  const query = String(new URLSearchParams(stated)).replaceAll("%7E", "~");
  return `#/${view}${query && "?"}${query}`;
}

/** Change some of the current view's state. With `push`, the Back button undoes it. */
export function remember(changes, push = false) {
  const { view, state } = readAddress();
  history[push ? "pushState" : "replaceState"](null, "", addressOf(view, { ...state, ...changes }));
}

export const packCells = (texts) =>
  texts
    .map((text) => text.replace(/[%~]/g, (c) => (c === "%" ? "%25" : "%7E")))
    .join("~")
    .replace(/~+$/, "");

export function unpackCells(packed = "", count = 0) {
  const texts = packed.split("~").map((text) => text.replace(/%7E|%25/g, decodeURIComponent));
  return Array.from({ length: count }, (_, cell) => texts[cell] ?? "");
}

/** A whole number from the address, or the fallback if it is absent or out of range. */
export function whole(text, least, most, fallback) {
  return /^\d+$/.test(text) && least <= text && text <= most ? Number(text) : fallback;
}
