"""Skill rows to books, with what a pack leaves unsaid derived from its grades."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import cycle, islice

from chronodeck.battle.model import entities
from chronodeck.content.readers.rule_tables import GradeRow
from chronodeck.content.readers.skill_table import SkillEntry
from chronodeck.progression import world
from chronodeck.progression.world import Book

_SHOP_GRADES = 2
_RARE_STOCK_A_GRADE = 2
_STARTER_HEALS = 2
_STARTER_ATTACKS = 4


def make_books(entries: Iterable[SkillEntry], grades: Mapping[str, GradeRow]) -> dict[int, Book]:
    books = {}
    for entry in entries:
        skill, grade = entry.skill, grades[entry.skill.grade]
        material = skill.element_or("physical")
        sources = entry.sources or {world.PUZZLE if entry.time_skill else world.DROP}
        books[skill.id] = Book(
            skill=skill,
            sources=frozenset({*sources, world.CRAFT} if entry.recipe else sources),
            price=grade.price if entry.price is None else entry.price,
            material=material,
            recipe=entry.recipe or {material: max(1, grade.materials)},
            category=entry.category or ("combat" if skill.type == entities.PASSIVE else ""),
            labels=entry.labels,
            flavour=entry.flavour,
            time_skill=entry.time_skill,
        )
    _derive_sources(books, list(grades))
    return books


def _derive_sources(books: dict[int, Book], grades: list[str]) -> None:
    dropped = [book for book in books.values() if world.DROP in book.sources]
    by_grade = [group for g in grades if (group := [b for b in dropped if b.skill.grade == g])]
    derived = {
        world.SHOP: [book for group in by_grade[:_SHOP_GRADES] for book in group],
        world.RARE_SHOP: [
            b for group in by_grade[_SHOP_GRADES:] for b in group[:_RARE_STOCK_A_GRADE]
        ],
        world.CRAFT: dropped,
    }
    for source, candidates in derived.items():
        if not any(source in book.sources for book in books.values()):
            for candidate in candidates:
                book = books[candidate.skill.id]
                books[book.skill.id] = replace(book, sources=book.sources | {source})


def derive_starter_deck(
    books: Mapping[int, Book], grades: Mapping[str, GradeRow]
) -> tuple[int, ...]:
    """Attacks and a heal from the starter books, or else from the lowest grade that has them."""
    order = list(grades)
    usable = [
        b for b in books.values() if b.for_players and grades[b.skill.grade].unlock_level <= 1
    ]

    def rank(book: Book) -> tuple[bool, int]:
        return world.STARTER not in book.sources, order.index(book.skill.grade)

    def best(candidates: list[Book]) -> list[int]:
        top = min(map(rank, candidates), default=None)
        return [book.skill.id for book in candidates if rank(book) == top]

    attacks = best([b for b in usable if b.skill.type == entities.ATTACK])[:_STARTER_ATTACKS]
    heals = best([b for b in usable if b.skill.type == entities.HEAL])[:1] * _STARTER_HEALS
    fillers = attacks or best(usable)[:_STARTER_ATTACKS]
    if not fillers:
        return ()
    return (*sorted(islice(cycle(fillers), entities.DECK_SIZE - len(heals))), *heals)
