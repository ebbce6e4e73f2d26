// The player's language.

import { remember, rememberedText } from "./memory.js";

export const language =
  rememberedText("language") ?? (navigator.language.startsWith("ko") ? "ko" : "en");

let messages = {};

export function useMessages(catalogue) {
  messages = catalogue;
  document.documentElement.lang = language;
}

export function switchLanguage() {
  remember("language", language === "ko" ? "en" : "ko");
  location.reload();
}

export function number(value) {
  return value.toLocaleString(language);
}

export function percent(share) {
  return `${number(Math.round(share * 1000) / 10)}%`;
}

export function t(message, values = {}) {
  return (messages[message] || message).replace(/\{(\w+)\}/g, (_, key) =>
    typeof values[key] === "number" ? number(values[key]) : values[key],
  );
}
