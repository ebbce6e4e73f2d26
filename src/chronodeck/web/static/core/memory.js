// What the browser keeps for the pages. Where it refuses to, they remember until they are closed.

// Several games may be published under one origin.
const prefix = location.pathname === "/" ? "" : `${location.pathname}:`;
const unsaved = new Map();

/** What is kept `forTab` is gone with the tab. */
export function remember(name, value, forTab = false) {
  try {
    const store = forTab ? sessionStorage : localStorage;
    if (value === null) store.removeItem(prefix + name);
    else store.setItem(prefix + name, typeof value === "string" ? value : JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

export function rememberedText(name, forTab = false) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return (forTab ? sessionStorage : localStorage).getItem(prefix + name);
  } catch {
    return null;
  }
}

export function remembered(name, forTab = false) {
  return unsaved.has(name) ? unsaved.get(name) : JSON.parse(rememberedText(name, forTab));
}
