"""What to tell a designer of a column, and which words to offer for it, from its row model."""

from collections.abc import Iterable, Iterator
from typing import get_args

from pydantic import BeforeValidator

from chronodeck.content.export.column_notes import NOTES
from chronodeck.content.pack import LoadedPack
from chronodeck.content.readers.base_rows import PackRow
from chronodeck.content.spellings import RACES, SOURCES
from chronodeck.errors import Message
from chronodeck.tables.cells import WordOf
from chronodeck.tables.words import Words


def note_on(table: str, column: str | None, model: type[PackRow]) -> Iterator[str]:
    """Its sentences."""
    if column is None:
        yield Message("The column is not read.{hint}", hint="")
        return
    if meaning := NOTES.get(table, {}).get(column) or NOTES[""].get(column):
        yield Message(meaning)
    field = model.model_fields.get(column)
    yield (
        Message("A value is needed.")
        if field and field.is_required()
        else Message("It may be left blank.")
    )
    names = dict.fromkeys(each.rstrip("_") for each in model.columns().spellings[column])
    if len(names) > 1:
        yield Message("Its header may be: {names}.", names=", ".join(names))


def choices_for(
    table: str, column: str | None, model: type[PackRow], pack: LoadedPack
) -> tuple[str, ...]:
    field = model.model_fields.get(column or "")
    if field is None:
        return ()
    if field.annotation is bool:
        return ("yes", "no")
    for reader in _readers([field.annotation, *field.metadata]):
        if isinstance(reader, WordOf):
            return tuple(pack.words[reader.vocabulary].spellings)
        if isinstance(words := getattr(reader, "__self__", None), Words):
            return tuple(words.spellings)
    return _free_choices(table, column or "", pack)


def _readers(parts: list[object]) -> Iterator[object]:
    for part in parts:
        if isinstance(part, BeforeValidator):
            yield part.func
        yield from _readers(list(get_args(part)))


def _free_choices(table: str, column: str, pack: LoadedPack) -> tuple[str, ...]:
    """For the cells that hold a list, or that are checked only once every table is read."""
    words = pack.words
    known: dict[tuple[str, str], Iterable[str]] = {
        ("skills", "keywords"): words["keyword"].spellings,
        ("skills", "status"): words["state"].spellings,
        ("skills", "source"): SOURCES.spellings,
        ("monsters", "element"): words["element"].spellings,
        ("monsters", "race"): RACES.spellings,
        ("dungeons", "theme"): pack.world.themes,
        ("dungeons", "type"): ("normal", "raid"),
        ("keywords", "element"): words["element"].spellings,
        ("draft", "offers"): words["grade"].spellings,
        ("combos", "follower"): words["effect"].spellings,
    }
    return tuple(known.get((table, column), ()))
