// How a published site's pages reach the game: it runs in a worker of this tab.

import { language } from "./text.js";

export const storage = { hasFailed: false };

const worker = new Worker("worker.js", { type: "module" });
const listeners = new Map();
let lastId = 0;

document.documentElement.lang = language;

// A newly published version may take over at any moment, and progress is saved already.
try {
  const { serviceWorker } = navigator;
  if (serviceWorker.controller) serviceWorker.oncontrollerchange = () => location.reload();
} catch {}

worker.onmessage = ({ data }) => {
  storage.hasFailed = data.hasStorageFailed ?? storage.hasFailed;
  if (data.progress !== undefined) showProgress(data.progress);
  else listeners.get(data.id)?.(data);
};
worker.onerror = ({ message }) => {
  for (const hear of listeners.values()) hear(failure(message));
};

function failure(detail = "The game could not start in this browser.") {
  return { status: 500, text: JSON.stringify({ detail }) };
}

function showProgress(share) {
  document.getElementById("loading")?.setAttribute("value", share);
  if (share === 1) keepForOffline();
}

/** A sandboxed frame or a site without TLS refuses, and then needs the network each time. */
async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {}
}

export function ask(path, { headers, body = "" }) {
  const id = ++lastId;
  const key = headers["Idempotency-Key"] ?? "";
  worker.postMessage({ id, ask: [path, body, language, key] });
  return new Promise((resolve) =>
    listeners.set(id, ({ status, text }) => {
      listeners.delete(id);
      resolve(new Response(text, { status, headers: { "Content-Type": "application/json" } }));
    }),
  );
}

/** As much of a WebSocket as a room uses. */
export function openRoomSocket() {
  const id = ++lastId;
  const end = (code) => {
    socket.readyState = WebSocket.CLOSED;
    listeners.delete(id);
    worker.postMessage({ id, leave: true });
    socket.onclose({ code });
  };
  const socket = {
    readyState: WebSocket.OPEN,
    send: (say) => worker.postMessage({ id, say }),
    close: () => end(1000),
  };
  listeners.set(id, ({ said, status }) => (status ? end(1013) : socket.onmessage({ data: said })));
  queueMicrotask(() => socket.onopen());
  return socket;
}
