"""Autocomplete: up to 25 choices that match what has been typed, in either language."""

import asyncio
import re
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord.app_commands import Choice

from chronodeck.battle.model.entities import Name
from chronodeck.bot.dispatcher import Dispatcher
from chronodeck.bot.screen import LONGEST_LABEL, MOST_CHOICES, clip
from chronodeck.bot.session import Session
from chronodeck.errors import InputError
from chronodeck.tables.words import fold

Entries = Iterable[tuple[object, Name]]
_Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

_PATIENCE_SECONDS = 2.5  # an autocomplete cannot be deferred


def completer(dispatcher: Dispatcher, entries: Callable[[Session], Entries]) -> _Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        def matches(session: Session) -> list[Choice[str]]:
            wanted = fold(typed)
            found = [
                Choice(name=_label(session.language.name(name), id_), value=str(id_))
                for id_, name in entries(session)
                if any(wanted in fold(text) for text in (name.ko, name.en, str(id_)))
            ]
            return found[:MOST_CHOICES]

        try:
            return await asyncio.wait_for(dispatcher.work(interaction, matches), _PATIENCE_SECONDS)
        except (TimeoutError, InputError):
            return []

    return complete


def _label(name: str, id_: object) -> str:
    ending = f" ({id_})"
    return clip(name, LONGEST_LABEL - len(ending)) + ending


def key_in(text: str) -> str:
    """For a command that was pasted, Discord sends a choice's label in place of its value."""
    labelled = re.fullmatch(r".+ \(([\w-]+)\)", text.strip())
    return labelled[1] if labelled else text


def _named(session: Session, ids: Iterable[int]) -> Entries:
    return ((id_, session.game.pack.catalogue.skills[id_].name) for id_ in ids)


def every_skill(session: Session) -> Entries:
    books = session.game.pack.world.books
    return _named(session, (id_ for id_, book in books.items() if book.for_players))


def owned_skills(session: Session) -> Entries:
    return _named(session, sorted(session.books))


def shop_books(session: Session) -> Entries:
    return _unowned(session, (offer["id"] for offer in session.view["shop"]["books"]))


def craft_books(session: Session) -> Entries:
    return _unowned(session, (offer["id"] for offer in session.view["craft"]["books"]))


def _unowned(session: Session, ids: Iterable[int]) -> Entries:
    owned = session.books
    return _named(session, (id_ for id_ in ids if id_ not in owned))


def dungeons(session: Session, locked_too: bool = False) -> Entries:
    shown = (each["id"] for each in session.view["dungeons"] if locked_too or each["open_depths"])
    return ((id_, session.game.pack.world.dungeons[id_].name) for id_ in shown)


def rooms(session: Session) -> Entries:
    return ((room.id, room.name) for room in session.game.rooms.by_id.values())


def chosen(entries: Entries, text: str) -> str | None:
    """The id of what was picked from the list, or typed out by its name."""
    wanted = {fold(text), fold(key_in(text))}
    named = (i for i, name in entries if wanted & set(map(fold, (str(i), name.ko, name.en))))
    return next(map(str, named), None)
