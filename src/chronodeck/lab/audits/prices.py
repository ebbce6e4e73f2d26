"""What the shop asks for each skill, beside what it asks for skills that are worth as much."""

from statistics import median
from typing import Any

from chronodeck.content.pack import LoadedPack
from chronodeck.progression.world import RARE_SHOP, SHOP, Book

FAR = 10.0  # times the usual price, or that much less; one grade is about three times the last
_PEERS = 5


def prices(pack: LoadedPack, worths: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A skill that sparring cannot value has the skills of its grade for peers."""
    worth = {entry["skill"]: entry["worth"] for entry in worths if entry["worth"] > 0}
    books = [book for book in pack.world.books.values() if book.for_players]

    def peers(book: Book) -> list[Book]:
        others = [each for each in books if each is not book]
        if (own := worth.get(book.skill.id)) is None:
            return [each for each in others if each.skill.grade == book.skill.grade]
        valued = [each for each in others if each.skill.id in worth]
        return sorted(valued, key=lambda each: abs(worth[each.skill.id] - own))[:_PEERS]

    entries = []
    for book in books:
        if book.sources & {SHOP, RARE_SHOP} and (found := peers(book)):
            price, usual = book.price, median(each.price for each in found)
            verdict = "dear" if price > FAR * usual else "cheap" if price < usual / FAR else None
            facts = {"skill": book.skill.id, "worth": worth.get(book.skill.id)}
            entries.append(facts | {"price": price, "usual": usual, "verdict": verdict})
    return entries
