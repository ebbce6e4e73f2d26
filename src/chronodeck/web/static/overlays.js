// Toasts and the dialog.

import { button, fill, h } from "./dom.js";
import { t } from "./text.js";

const TOAST_MS = 4500;
const MOST_TOASTS = 4;

export function toast(text, kind) {
  const toasts = document.getElementById("toasts");
  const element = toasts.appendChild(h(`.toast.notice-${kind}`, {}, text));
  if (toasts.children.length > MOST_TOASTS) toasts.firstChild.remove();
  setTimeout(() => element.remove(), TOAST_MS);
}

export function showDialog(title, ...content) {
  const dialog = document.getElementById("dialog");
  const close = button("close-dialog", t("Close"), () => dialog.close());
  fill(dialog, h("h2", { id: "dialog-title" }, title), content, close).showModal();
}
