// The player's language.

import { remember, rememberedText } from "./memory.js";

export const language =
  rememberedText("language") ?? (navigator.language.startsWith("ko") ? "ko" : "en");

let messages = {};
let currency = "";

export function useWords(catalogue, ownCurrency) {
  messages = catalogue;
  currency = ownCurrency;
  document.documentElement.lang = language;
}

export function switchLanguage() {
  remember("language", language === "ko" ? "en" : "ko");
  location.reload();
}

export function number(value) {
  return value.toLocaleString(language);
}

export function money(amount) {
  return `${number(amount)} ${currency}`;
}

export function percent(share) {
  return `${number(Math.round(share * 1000) / 10)}%`;
}

export function t(message, values = {}) {
  return (messages[message] || message).replace(/\{(\w+)\}/g, (_, key) => {
    const value = key === "currency" ? currency : values[key];
    return typeof value === "number" ? number(value) : value;
  });
}
