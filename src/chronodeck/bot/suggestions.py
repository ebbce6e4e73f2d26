"""Autocomplete: up to 25 choices that match what has been typed, in either language."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord.app_commands import Choice

from chronodeck.battle.model.entities import Name
from chronodeck.bot.dispatcher import Dispatcher
from chronodeck.bot.screen import LONGEST_LABEL, MOST_CHOICES, clip
from chronodeck.bot.session import Session
from chronodeck.errors import InputError
from chronodeck.progression import loot
from chronodeck.progression.encounters import is_enterable
from chronodeck.progression.hero import perks_of
from chronodeck.progression.world import CRAFT, Book
from chronodeck.tables.words import fold

Entries = Iterable[tuple[object, Name]]
_Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

_PATIENCE_SECONDS = 2.5  # an autocomplete cannot be deferred


def completer(dispatcher: Dispatcher, entries: Callable[[Session], Entries]) -> _Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        def matches(session: Session) -> list[Choice[str]]:
            wanted = fold(typed)
            found = [
                Choice(
                    name=clip(f"{session.language.name(name)} ({id_})", LONGEST_LABEL),
                    value=str(id_),
                )
                for id_, name in entries(session)
                if any(wanted in fold(text) for text in (name.ko, name.en, str(id_)))
            ]
            return found[:MOST_CHOICES]

        try:
            return await asyncio.wait_for(dispatcher.work(interaction, matches), _PATIENCE_SECONDS)
        except (TimeoutError, InputError):
            return []

    return complete


def _named(books: Iterable[Book]) -> Entries:
    return ((book.skill.id, book.skill.name) for book in books)


def every_skill(session: Session) -> Entries:
    return _named(book for book in session.game.pack.world.books.values() if book.for_players)


def owned_skills(session: Session) -> Entries:
    return (entry for entry in every_skill(session) if entry[0] in session.result.profile.books)


def shop_books(session: Session) -> Entries:
    world, profile = session.game.pack.world, session.result.profile
    stock = loot.shop_stock(world, perks_of(world, profile))
    return _named(book for book in stock if book.skill.id not in profile.books)


def craft_books(session: Session) -> Entries:
    books = session.game.pack.world.books_from(CRAFT)
    return _named(book for book in books if book.skill.id not in session.result.profile.books)


def dungeons(session: Session, locked_too: bool = False) -> Entries:
    world, level = session.game.pack.world, session.result.profile.level
    found = (d for d in world.dungeons.values() if is_enterable(world, d.id, raid=False))
    return ((d.id, d.name) for d in found if locked_too or d.depths[0] <= level)


def rooms(session: Session) -> Entries:
    return ((room.id, room.name) for room in session.game.rooms.by_id.values())


def chosen(entries: Entries, text: str) -> str | None:
    """The id of what was picked from the list, or typed out by its name."""
    wanted = fold(text)
    named = (i for i, name in entries if wanted in map(fold, (str(i), name.ko, name.en)))
    return next(map(str, named), None)
