"""Finding skills and monsters by id or name, and decks by their share code."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Generic, TypeVar

from chronodeck.battle.model.entities import DECK_SIZE, Monster, Skill, Slot
from chronodeck.errors import N_, InputError
from chronodeck.tables.words import fold, nearest, split_names

T = TypeVar("T", Skill, Monster)

_LONGEST_CODE = 2000
_ENTRY = re.compile(
    r"(?P<name>.+?)(?:\s*[x×*]\s*(?P<copies>\d{1,6}))?(?:\s*@\s*(?P<level>\d{1,6}))?", re.IGNORECASE
)
_UNKNOWN = {
    "skill": N_("There is no skill “{name}”."),
    "monster": N_("There is no monster “{name}”."),
}
_NEAREST = {
    "skill": N_("There is no skill “{name}”. Did you mean “{nearest}” ({id})?"),
    "monster": N_("There is no monster “{name}”. Did you mean “{nearest}” ({id})?"),
}


class Index(Generic[T]):
    def __init__(self, what: str, items: Mapping[int, T]) -> None:
        self._what = what
        self._items: Mapping[int, T] = items
        self._names = {name for item in items.values() for name in (item.name.ko, item.name.en)}
        self._ids: dict[str, list[int]] = {}
        for item in items.values():
            for name in dict.fromkeys(map(fold, (item.name.ko, item.name.en))):
                self._ids.setdefault(name, []).append(item.id)

    @property
    def names(self) -> list[str]:
        return sorted(self._names)

    def knows(self, text: str) -> bool:
        return fold(text) in self._ids

    def _is_named(self, id_: int, text: str) -> bool:
        name = self._items[id_].name
        return text.casefold() in (name.ko.casefold(), name.en.casefold())

    def find(self, key: int | str) -> T:
        text = str(key).strip()
        if re.fullmatch(r"[0-9]{1,10}", text) and int(text) in self._items:
            return self._items[int(text)]
        ids = self._ids.get(fold(text), [])
        # Names that differ only in their spaces are told apart by an exact match.
        ids = [id_ for id_ in ids if self._is_named(id_, text)] or ids
        if len(ids) == 1:
            return self._items[ids[0]]
        if ids:
            raise InputError(
                N_("“{name}” is the name of {ids}. Use the id of the one you mean."),
                name=text,
                ids=", ".join(map(str, ids)),
            )
        match = nearest(text, map(str, self._items) if text.isdigit() else self.names)
        if match is None:
            raise InputError(_UNKNOWN[self._what], name=text[:100])
        item = self._items[int(match) if text.isdigit() else self._ids[fold(match)][0]]
        shown = item.name if text.isdigit() else match
        raise InputError(_NEAREST[self._what], name=text[:100], nearest=shown, id=item.id)

    def find_all(self, text: str, most: int) -> list[T]:
        """`A,Bx2`; a list longer than `most` is cut one past it, for the caller to refuse."""
        found: list[T] = []
        for item, copies, _ in self.entries(text):
            found += [item] * min(copies, most + 1 - len(found))
        return found

    def entries(self, text: str) -> Iterable[tuple[T, int, int | None]]:
        """Each comma-separated entry's item, copies and level."""
        for part in split_names(text, self._names):
            match = _ENTRY.fullmatch(" ".join(part.split()))
            if match is None or self.knows(part):
                yield self.find(part), 1, None
            else:
                level = None if match["level"] is None else int(match["level"])
                yield self.find(match["name"]), int(match["copies"] or 1), level


def require_deck_size(size: int) -> None:
    if size != DECK_SIZE:
        raise InputError(
            N_("A deck has {needed} slots; this one has {size}."), needed=DECK_SIZE, size=size
        )


def require_level(level: int, top_level: int) -> None:
    if not isinstance(level, int) or not 1 <= level <= top_level:
        raise InputError(
            N_("A proficiency level is from 1 to {top}, not {level}."), top=top_level, level=level
        )


def parse_deck(code: str, skills: Index[Skill], top_level: int) -> tuple[Slot, ...]:
    if len(code) > _LONGEST_CODE:
        raise InputError(N_("The deck code is too long."))
    entries = list(skills.entries(code))
    require_deck_size(sum(copies for _, copies, _ in entries))
    levels: dict[int, int] = {}
    for skill, _, level in entries:
        if level is not None:
            require_level(level, top_level)
            if levels.setdefault(skill.id, level) != level:
                raise InputError(
                    N_("Skill {id} is given two proficiency levels; all its copies share one."),
                    id=skill.id,
                )
    return tuple(Slot(skill, levels.get(skill.id, 1)) for skill, n, _ in entries for _ in range(n))


def deck_code(slots: Sequence[Slot]) -> str:
    entries = []
    for slot, run in groupby(slots):
        copies = len(list(run))
        entries.append(
            str(slot.skill.id if slot.skill else 0)
            + (f"x{copies}" if copies > 1 else "")
            + (f"@{slot.level}" if slot.level > 1 else "")
        )
    return ",".join(entries)
