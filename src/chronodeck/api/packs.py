"""Packs, skills, decks and bags."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from chronodeck.battle.compile import deck
from chronodeck.battle.model.entities import DECK_SIZE, Body, Slot
from chronodeck.battle.rng import Rng
from chronodeck.battle.runtime import bag
from chronodeck.content import loader, lookup
from chronodeck.content.limits import LARGEST_STAT, require_range, require_whole, seed_or_random
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import InputError
from chronodeck.progression.levels import hero_body, proficiency_at
from chronodeck.tables.findings import Finding
from chronodeck.text.deck_report import deck_report
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language

T = TypeVar("T")
PathLike = str | os.PathLike[str]


def by_id(mapping: Mapping[int, int]) -> dict[int, int]:
    """Takes the keys as text too, which is how they come back from JSON."""
    if strange := [value for value in mapping.values() if not isinstance(value, int)]:
        raise InputError("{value!r} is not a whole number.", value=strange[0])
    try:
        return {int(key): value for key, value in mapping.items()}
    except ValueError as error:
        raise InputError("The keys must be ids: {error}.", error=error) from error


@dataclass(frozen=True, kw_only=True)
class Stats:
    """A fighter's numbers. Only the ratio of two speeds matters; evasion is a share."""

    attack: float
    hp: int
    defence: float = 0.0
    speed: float = 10.0
    evasion: float = 0.0

    def __post_init__(self) -> None:
        require_range("attack", self.attack, 0, LARGEST_STAT)
        require_range("hp", self.hp, 1, LARGEST_STAT)
        if self.hp != int(self.hp):
            raise InputError("hp must be a whole number, not {hp}.", hp=self.hp)
        require_range("defence", self.defence, 0, LARGEST_STAT)
        require_range("speed", self.speed, 0.001, LARGEST_STAT)
        require_range("evasion", self.evasion, 0, 1)

    def _body(self) -> Body:
        numbers = map(float, (self.defence, self.speed, self.evasion))
        return Body(float(self.attack), int(self.hp), *numbers)


@dataclass(frozen=True, kw_only=True)
class Skill:
    id: int
    name: str
    type: str
    grade: str
    keywords: tuple[str, ...]
    description: str


class Pack:
    """A game's tables. Get one from `load_pack`; it never changes, and threads may share it."""

    def __init__(self, _loaded: LoadedPack) -> None:
        self._loaded = _loaded

    @property
    def id(self) -> str:
        return self._loaded.id

    @property
    def skill_ids(self) -> tuple[int, ...]:
        return tuple(self._loaded.catalogue.skills)

    @property
    def monster_ids(self) -> tuple[int, ...]:
        return tuple(self._loaded.catalogue.monsters)

    def skill(self, key: int | str, *, proficiency: int = 1, language: str = "en") -> Skill:
        """A skill by its id, or its name in either language."""
        skill = self._loaded.skills.find(key)
        lookup.require_level(proficiency, len(self._loaded.rules.proficiency))
        say = self._describer(language)
        return Skill(
            id=skill.id,
            name=say.language.name(skill.name),
            type=skill.type,
            grade=skill.grade,
            keywords=skill.keywords,
            description=say.skill(skill, proficiency),
        )

    def deck(
        self, skills: str | Iterable[int | str], *, uses: Mapping[int, int] | None = None
    ) -> "Deck":
        """From a share code, or ten ids or names. `uses` sets proficiency from uses by skill id."""
        if isinstance(skills, str):
            slots = self._loaded.deck(skills)
        else:
            slots = tuple(Slot(self._loaded.skills.find(key)) for key in skills)
            lookup.require_deck_size(len(slots))
        levels = {id_: self.proficiency_level(count) for id_, count in by_id(uses or {}).items()}
        return Deck(
            self, tuple(Slot(s.skill, levels.get(s.skill.id, s.level)) for s in slots if s.skill)
        )

    def hero(self, level: int = 1) -> Stats:
        world = self._loaded.world
        require_whole("The level", level, 1, world.hero.top_level)
        body = hero_body(world.hero, level, world.hero_evasion)
        return Stats(
            attack=body.attack,
            hp=body.hp,
            defence=body.defence,
            speed=body.speed,
            evasion=body.evasion,
        )

    def proficiency_level(self, uses: int) -> int:
        require_range("uses", uses, 0, LARGEST_STAT)
        return proficiency_at(self._loaded.rules, uses).level

    def _describer(self, language: str) -> Describer:
        return Describer(self._loaded.catalogue, Language(language), self._loaded.world.themes)


class Deck:
    """Ten slots with their proficiency. Get one from `Pack.deck`."""

    def __init__(self, _pack: Pack, _slots: tuple[Slot, ...]) -> None:
        self._pack = _pack
        self._slots = _slots

    def __repr__(self) -> str:
        return f"<Deck {self.code}>"

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(skill.id for skill in deck.skills_of(list(self._slots)))

    @property
    def code(self) -> str:
        return lookup.deck_code(self._slots)

    @property
    def odds(self) -> dict[int, float]:
        return {id_: copies / DECK_SIZE for id_, copies in Counter(self.ids).items()}

    def report(self, *, language: str = "en") -> dict[str, Any]:
        """What `chronodeck deck --json` prints."""
        return dict(deck_report(self._pack._loaded, self._slots, self._pack._describer(language)))


class Bag(Generic[T]):
    """Draws each of its items once, in a random order, and then starts again."""

    def __init__(self, items: Iterable[T], *, seed: int | None = None) -> None:
        self._items = list(items)
        if not self._items:
            raise InputError("A bag needs at least one item.")
        self._bag = bag.Bag(len(self._items), Rng(seed_or_random(seed), bag.HERO_STREAM))

    def draw(self) -> T:
        return self._items[self._bag.draw()]

    @property
    def remaining(self) -> list[T]:
        """What this cycle has left, in the items' own order."""
        return [self._items[slot] for slot in self._bag.remaining()]


def tables_of(pack: Pack) -> LoadedPack:
    """For the other public functions that take a `Pack`. All that is private takes the result."""
    return pack._loaded


def load_pack(path: PathLike | None = None) -> Pack:
    """Load a folder of tables, a workbook or one skills table; by default, the bundled game."""
    return Pack(loader.load_pack(None if path is None else Path(path)))


def check_pack(path: PathLike | None = None) -> list[Finding]:
    """Every error and warning in a pack, as `chronodeck check` lists them."""
    return list(loader.inspect_pack(None if path is None else Path(path)).findings)
