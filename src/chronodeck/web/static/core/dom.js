// Building elements. Children are appended as text, so a name can never become markup.

const SVG = "http://www.w3.org/2000/svg";

export function h(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name || "div");
  element.classList.add(...classes.filter(Boolean));
  return furnish(element, properties, children);
}

export function svg(name, properties, ...children) {
  return furnish(document.createElementNS(SVG, name), properties, children);
}

function furnish(element, properties, children) {
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    // The Content-Security-Policy refuses a style attribute, and allows this.
    else if (key === "style")
      for (const each of Object.entries(value)) element.style.setProperty(...each);
    else if (value === true) element.setAttribute(key, "");
    else if (value !== false && value != null) element.setAttribute(key, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  const shown = children.flat(Infinity).filter((child) => child != null && child !== false);
  element.replaceChildren(...shown);
  return element;
}

export function art(id, className = "icon", sheet = "art") {
  const use = svg("use", { href: `static/art/${sheet}.svg#${id}` });
  return svg("svg", { class: className, "aria-hidden": "true" }, use);
}

export function scene(theme) {
  const known = ["decay", "still", "unstable", "raid"].includes(theme);
  return art(`scene-${known ? theme : "plain"}`, "scene");
}

/** A bar that slides from the value `from` to `value`. */
export function bar(kind, label, value, most, { text, from = value } = {}) {
  const level = h(".bar-level");
  const width = (amount) => `${Math.max(0, Math.min(100, (100 * amount) / most))}%`;
  level.style.width = width(value);
  if (from !== value && !isCalm()) {
    level.animate([{ width: width(from) }, { width: width(value) }], 350);
  }
  const aria = { role: "meter", "aria-label": label, "aria-valuenow": value };
  return h(`.bar.${kind}`, { ...aria, "aria-valuemax": most }, level, text && h("span", {}, text));
}

/**
 * `id` lets the focus return to the button after the page is drawn again. The second click of a
 * double click is ignored, however quickly the first was answered, unless the button `repeats`.
 */
export function button(id, label, act, { primary = false, repeats = false, ...properties } = {}) {
  const onclick = (event) => (repeats || event.detail < 2) && act(event);
  return h(
    primary ? "button.primary" : "button",
    { id, type: "button", onclick, ...properties },
    label,
  );
}

const FOCUSABLE = ":is(a[href], button, input, select, textarea, [tabindex]):not(:disabled)";

/** Replaces the children with those that `draw` makes, and keeps the keyboard's place. */
export function redraw(element, draw, isAnotherPage = false) {
  const focused = document.activeElement;
  const place = [...element.querySelectorAll(FOCUSABLE)].indexOf(focused);
  const scrolled = [...element.querySelectorAll(".keeps-scroll")].map((e) => [e.id, e.scrollTop]);
  fill(element, draw());
  for (const [id, top] of scrolled) document.getElementById(id)?.scrollTo({ top });
  if (place < 0 || document.activeElement !== document.body) return;
  const again = focused.id && document.getElementById(focused.id);
  // When what had the focus is gone, it goes to the next step, or else to a neighbour. After a
  // battle that is the heading, so that a key which is still being pressed chooses nothing.
  const all = [...element.querySelectorAll(FOCUSABLE)];
  const next =
    element.querySelector(".aftermath > h2, #step") ?? all[isAnotherPage ? 0 : place] ?? all.at(-1);
  (again && !again.disabled ? again : next)?.focus({ preventScroll: true });
}

export function field(label, name, properties) {
  return h("label", {}, label, h("input", { id: name, name, ...properties }));
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function isCalm() {
  return matchMedia("(prefers-reduced-motion)").matches;
}

/** `crypto.randomUUID` is missing on a site without TLS. */
export function uniqueId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
