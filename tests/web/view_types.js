// Runs before a page's own scripts, and reports a misread view as an error of the page.
// `SHAPES` comes from view_types.py.

const ASKED_OF_ANY_OBJECT = ["then", "toJSON"];
const checked = new WeakSet();

// It reports and does not throw, since a page's own `catch` would hide that.
function report(message) {
  reportError(new Error(message));
}

function strict(value, shape, path) {
  if (!shape || value === null || typeof value !== "object" || checked.has(value)) return value;
  for (const key of Object.keys(value)) {
    if (shape.fields && !(key in shape.fields)) report(`${path}.${key} is sent but not declared`);
    value[key] = strict(value[key], shape.each ?? shape.fields?.[key], `${path}.${key}`);
  }
  if (!shape.fields) return value;
  const view = new Proxy(value, {
    get(target, key) {
      const isKnown =
        typeof key === "symbol" || key in shape.fields || ASKED_OF_ANY_OBJECT.includes(key);
      if (!isKnown && !(key in target)) report(`${path} has no field ${key}`);
      return target[key];
    },
  });
  checked.add(view);
  return view;
}

const { json } = Response.prototype;
Response.prototype.json = async function () {
  const path = new URL(this.url).pathname;
  return strict(await json.call(this), this.ok && SHAPES[path], path);
};

// A room's messages come over its socket.
const { parse } = JSON;
JSON.parse = (...parts) => {
  const message = parse(...parts);
  if (!(window.event?.target instanceof WebSocket)) return message;
  for (const key of ["layout", "moment"]) {
    if (message?.[key]) message[key] = strict(message[key], SHAPES[key], key);
  }
  return message;
};

addEventListener("DOMContentLoaded", () => {
  if (!document.querySelector("script[src='static/main.js']")) return;
  const checkText = () => {
    const [found] = document.body.textContent.match(/undefined|null|NaN|\[object /) ?? [];
    if (found) report(`The page shows ${found}`);
  };
  new MutationObserver(checkText).observe(document.body, { childList: true, subtree: true });
});
