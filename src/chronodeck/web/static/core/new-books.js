// The books that a hero has won and not yet seen on the Deck page.

import { remember, remembered } from "./memory.js";

function stored({ hero }) {
  return remembered(`newBooks:${hero}`) ?? [];
}

export function booksIn(notices) {
  return notices.filter(({ kind }) => kind === "book").map(({ skill }) => skill);
}

export function noteNewBooks(profile, notices) {
  remember(`newBooks:${profile.hero}`, [...new Set([...stored(profile), ...booksIn(notices)])]);
}

export function newBooks(profile) {
  return stored(profile).filter((id) => profile.books.some((book) => book.id === id));
}

export function forgetNewBooks({ hero }) {
  remember(`newBooks:${hero}`, null);
}
