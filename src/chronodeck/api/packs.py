"""Packs, skills, decks and bags."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from chronodeck.api.stats import Stats, stats_of
from chronodeck.api.world import Dungeon, Room, Species
from chronodeck.battle.compile import deck
from chronodeck.battle.model.entities import DECK_SIZE, Slot
from chronodeck.battle.rng import Rng
from chronodeck.battle.runtime import bag
from chronodeck.content import loader, lookup
from chronodeck.content.limits import LARGEST_STAT, require_range, require_whole, seed_or_random
from chronodeck.content.pack import LoadedPack
from chronodeck.content.rooms.folders import read_rooms
from chronodeck.errors import InputError
from chronodeck.progression import encounters
from chronodeck.progression.levels import hero_body, proficiency_at
from chronodeck.tables.findings import Finding, Findings
from chronodeck.tables.words import fold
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

    @property
    def dungeon_ids(self) -> tuple[int, ...]:
        return tuple(self._loaded.world.dungeons)

    def title(self, *, language: str = "en") -> str:
        return Language(language).name(self._loaded.face.title)

    def monster(self, key: int | str, *, depth: int | None = None, language: str = "en") -> Species:
        """By its id or name. At a `depth`, it is grown as a dungeon with depths grows it."""
        world, _ = self._loaded.world, Language(language)
        species = world.species.get(self._loaded.monsters.find(key).id)
        if species is None:
            raise InputError("The dummy is none of the pack's monsters.")
        level = species.level if depth is None else require_depth(self._loaded, depth)
        monster = encounters.scaled(world, species, level)
        names = self._loaded.rules.vocabulary.element_names
        return Species(
            id=monster.id,
            name=_.name(monster.name),
            description=_.name(species.flavour),
            kind=species.kind,
            level=level,
            stats=stats_of(monster.body),
            elements=tuple(names[element] for element in monster.elements),
            dungeons=species.dungeons,
            drops=species.drops,
        )

    def dungeon(self, key: int | str, *, language: str = "en") -> Dungeon:
        """By its id or name."""
        world, _ = self._loaded.world, Language(language)
        for each in world.dungeons.values():
            if fold(str(key)) in map(fold, (str(each.id), each.name.ko, each.name.en)):
                return Dungeon(
                    id=each.id,
                    name=_.name(each.name),
                    description=_.name(each.flavour),
                    raid=each.raid,
                    depths=each.depths,
                    monsters=tuple(species.monster.id for species in world.dwellers(each)),
                )
        raise InputError("There is no dungeon {key!r}.", key=key)

    def rooms(self, *, language: str = "en") -> list[Room]:
        """In the order in which they are met. It reads their files."""
        findings, _ = Findings(), Language(language)
        found = read_rooms(self._loaded.room_folders, findings).values()
        findings.raise_errors()
        return [
            Room(id=p.id, name=_.name(p.name), theme=p.theme, skills=(*p.skills,)) for p in found
        ]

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
        return stats_of(hero_body(world.hero, level, world.hero_evasion))

    def proficiency_level(self, uses: int) -> int:
        require_range("uses", uses, 0, LARGEST_STAT)
        return proficiency_at(self._loaded.rules, uses).level

    def _describer(self, language: str) -> Describer:
        pack = self._loaded
        return Describer(pack.catalogue, Language(language, pack.face), pack.world.themes)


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


def require_depth(pack: LoadedPack, depth: int) -> int:
    require_whole("The depth", depth, 1, pack.world.scaling.top_level)
    return depth


def tables_of(pack: Pack) -> LoadedPack:
    """For the other public functions that take a `Pack`. All that is private takes the result."""
    return pack._loaded


def load_pack(path: PathLike | None = None) -> Pack:
    """Load a folder of tables, a workbook or one skills table; by default, the bundled game."""
    return Pack(loader.load_pack(None if path is None else Path(path)))


def check_pack(path: PathLike | None = None) -> list[Finding]:
    """Every error and warning in a pack, as `chronodeck check` lists them."""
    return list(loader.inspect_pack(None if path is None else Path(path)).findings)
