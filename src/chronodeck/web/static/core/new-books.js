// The books that the player has won and not yet seen on the Deck page.

function stored() {
  return JSON.parse(localStorage.getItem("newBooks")) ?? [];
}

export function booksIn(notices) {
  return notices.filter(({ kind }) => kind === "book").map(({ skill }) => skill);
}

export function noteNewBooks(notices) {
  localStorage.setItem(
    "newBooks",
    JSON.stringify([...new Set([...stored(), ...booksIn(notices)])]),
  );
}

export function newBooks(profile) {
  return stored().filter((id) => profile.books.some((book) => book.id === id));
}

export function forgetNewBooks() {
  localStorage.removeItem("newBooks");
}

// Before the next page is drawn, so that its menu no longer counts them.
addEventListener("hashchange", ({ oldURL, newURL }) => {
  if (oldURL.includes("#deck") && !newURL.includes("#deck")) forgetNewBooks();
});
