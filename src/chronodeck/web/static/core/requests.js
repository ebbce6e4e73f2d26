// Asking the game something, and asking again while it is busy or away.

import { fill, uniqueId } from "./dom.js";
import { language, t } from "./text.js";
import { ask } from "./transport.js";

const RETRY_MS = 400;
const MOST_SILENT_TRIES = 3;
const MOST_BUSY_TRIES = 12;
const SIGN_AFTER_MS = 1200;
const UNAVAILABLE = 503;

export const NOT_LOGGED_IN = 401;
export const refusals = new EventTarget();

let slow = 0;

export class Refusal extends Error {
  constructor(detail, status) {
    super(detail);
    this.status = status;
  }
}

/** The idempotency key makes it safe to send a command again. */
async function answerTo(path, options, retries) {
  const headers = { "Accept-Language": language, ...options.headers };
  for (let tries = 1; ; tries += 1) {
    const response = await ask(path, { ...options, headers }).catch(() => null);
    const isBusy = response?.status === UNAVAILABLE;
    const most = isBusy ? MOST_BUSY_TRIES : response === null ? MOST_SILENT_TRIES : 1;
    if (!retries || tries >= most) return response;
    // At random, so that all who were refused together do not come back together.
    const pause = isBusy ? 1000 * response.headers.get("Retry-After") : 0;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS + pause * (1 + Math.random())));
  }
}

export async function request(path, options = {}, retries = true) {
  const response = await answerTo(path, options, retries);
  if (response === null) throw new Error(t("The game's server does not answer. Is it running?"));
  const isJson = response.headers.get("Content-Type") === "application/json";
  if (response.ok) return isJson ? response.json() : response.blob();
  const detail = isJson ? (await response.json()).detail : response.statusText;
  refusals.dispatchEvent(new Event(`${response.status}`));
  throw new Refusal(detail, response.status);
}

export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": uniqueId() };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** Says on the page that it is waiting, if the promise takes long. */
export async function withSign(promise) {
  const show = (change) => {
    slow += change;
    fill(document.getElementById("waiting"), slow > 0 && t("Waiting for the game…"));
  };
  let isShown = false;
  const timer = setTimeout(() => {
    isShown = true;
    show(1);
  }, SIGN_AFTER_MS);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    if (isShown) show(-1);
  }
}
