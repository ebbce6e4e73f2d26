// Toasts and the dialog.

import { art, button, fill, h } from "./dom.js";
import { t } from "./text.js";

const TOAST_MS = 4500;
const CELEBRATION_MS = 1900;
const MOST_TOASTS = 4;

export function toast(text, kind) {
  const toasts = document.getElementById("toasts");
  const element = toasts.appendChild(h(`.toast.notice-${kind}`, {}, text));
  if (toasts.children.length > MOST_TOASTS) toasts.firstChild.remove();
  setTimeout(() => element.remove(), TOAST_MS);
}

export function showDialog(title, ...content) {
  const dialog = document.getElementById("dialog");
  const close = button("close-dialog", t("Close"), closeDialog);
  // The title takes the focus, so a long text opens at its start and no button is pressed unasked.
  const heading = h("h2", { id: "dialog-title", tabindex: -1, autofocus: true }, title);
  fill(dialog, heading, content, close).showModal();
  dialog.scrollTo(0, 0);
}

/** Asks before something that cannot be taken back. */
export function askFirst(question, detail, id, label, act) {
  const agree = () => {
    closeDialog();
    act();
  };
  showDialog(question, detail, button(id, label, agree, { primary: true }));
}

export function closeDialog() {
  document.getElementById("dialog").close();
}

export function copy(text) {
  const byHand = () => showDialog(t("Copy"), h("input", { value: text, "aria-label": t("Copy") }));
  // The clipboard is closed to a site without TLS.
  if (!navigator.clipboard) return byHand();
  navigator.clipboard.writeText(text).then(() => toast(t("Copied"), "saved"), byHand);
}

export function celebrate(text) {
  const banner = h(".celebration", { "aria-hidden": "true" }, art("ui-mastery"), text);
  document.body.append(banner);
  setTimeout(() => banner.remove(), CELEBRATION_MS);
}
