"""A battle that another program steps, reads, saves and resumes."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from chronodeck.api.packs import Deck, Pack, require_depth, tables_of
from chronodeck.api.stats import Stats
from chronodeck.battle.corrections import RULES_VERSION
from chronodeck.battle.fight import Fight
from chronodeck.battle.model import entities
from chronodeck.battle.runtime import fighter
from chronodeck.battle.runtime.engine import Setup
from chronodeck.content.limits import (
    LARGEST_STAT,
    require_monster_count,
    require_range,
    seed_or_random,
)
from chronodeck.content.pack import LoadedPack
from chronodeck.content.stamps import battle_digest, is_of_pack, plays_differently
from chronodeck.errors import InputError
from chronodeck.events import DamageEvent, Event
from chronodeck.progression import encounters
from chronodeck.text.narration import Narrator, fighter_names

OWN_MONSTER_ID = -2


@dataclass(frozen=True)
class Monster:
    """A monster of your own. Its bag is `skills`, filled up to ten with basic attacks."""

    name: str
    stats: Stats
    skills: Sequence[int | str] = ()
    elements: Sequence[str] = ()
    boss: bool = False
    undead: bool = False


def monster_of(pack: LoadedPack, foe: int | Monster, id_: int = OWN_MONSTER_ID) -> entities.Monster:
    """The pack's monster of that id, or one's own, which takes `id_`."""
    if isinstance(foe, int):
        return pack.monsters.find(foe)
    require_range("The number of a monster's skills", len(foe.skills), 0, entities.DECK_SIZE)
    try:
        own_elements = tuple(map(pack.words.element, foe.elements))
    except ValueError as error:
        raise InputError("{error}", error=error) from error
    bag = tuple(pack.skills.find(key).id if key else 0 for key in foe.skills)
    name = entities.Name(foe.name, foe.name)
    return entities.Monster(id_, name, foe.stats._body(), bag, own_elements, foe.boss, foe.undead)


@dataclass(frozen=True, kw_only=True)
class State:
    keyword: str
    stacks: int
    turns: int


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """A fighter as it stood when it was asked for."""

    name: str
    hp: int
    max_hp: int
    states: tuple[State, ...]
    bag: tuple[int, ...]  # the skill ids left in this cycle; 0 is a basic attack

    @property
    def alive(self) -> bool:
        return self.hp > 0


class _Saved(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: Literal[1, 2]  # 2 has a depth or a dungeon, which an older release would overlook
    rules: int
    pack: str
    fingerprint: str
    seed: int
    deck: str
    hero: Stats
    hp: int | None
    monsters: list[int | Monster]
    ultimate: Literal["auto", "manual"]
    steady: bool
    depth: int | None = None
    dungeon: int | None = None
    turn: int = 0
    inputs: list[tuple[int, Literal["reserve", "aim"], int]] = []


class Battle:
    """`monsters` are the pack's, by id or name, or your own. `hp` starts the hero wounded.

    At a `depth`, the pack's monsters are grown to that level. In a `dungeon`, its theme holds.
    """

    def __init__(
        self,
        deck: Deck,
        monsters: Iterable[int | str | Monster] | int | str | Monster,
        *,
        hero: Stats | None = None,
        hp: int | None = None,
        seed: int | None = None,
        ultimate: Literal["auto", "manual"] = "auto",
        steady: bool = False,
        depth: int | None = None,
        dungeon: int | str | None = None,
    ) -> None:
        if ultimate not in ("auto", "manual"):
            raise InputError("ultimate must be 'auto' or 'manual', not {mode!r}.", mode=ultimate)
        if hp is not None:
            require_range("hp", hp, 1, LARGEST_STAT)
        self._pack = deck._pack
        loaded = tables_of(self._pack)
        given = [monsters] if isinstance(monsters, int | str | Monster) else monsters
        foes = [
            deepcopy(m) if isinstance(m, Monster) else loaded.monsters.find(m).id for m in given
        ]
        require_monster_count(loaded.rules, len(foes))
        hero = hero or self._pack.hero()
        world, level = loaded.world, None if depth is None else require_depth(loaded, depth)
        place = None if dungeon is None else world.dungeons[self._pack.dungeon(dungeon).id]
        catalogue = encounters.themed_catalogue(world, level, place.theme if place else "")
        met = (monster_of(loaded, foe) for foe in foes)
        setup = Setup(
            hero=hero._body(),
            deck=deck._slots,
            monsters=tuple(catalogue.monsters.get(monster.id, monster) for monster in met),
            manual=ultimate == "manual",
            steady=steady,
            hero_hp=int(hp or 0),
        )
        if place is not None:
            setup = encounters.under_theme(world, place, setup)
        self._saved = _Saved(
            format=1 if depth is None and place is None else 2,
            depth=depth,
            dungeon=place.id if place else None,
            rules=RULES_VERSION,
            pack=loaded.id,
            fingerprint=battle_digest(loaded),
            seed=seed_or_random(seed),
            deck=deck.code,
            hero=hero,
            hp=setup.hero_hp or None,
            monsters=foes,
            ultimate=ultimate,
            steady=steady,
        )
        self._fight = Fight(catalogue, setup, self._saved.seed)

    def step(self) -> list[Event]:
        """Play one turn and return its events."""
        return self._fight.step()

    def finish(self) -> list[Event]:
        """Play to the end. In manual mode, this reserves an ultimate as soon as one can be."""
        return self._fight.finish()

    def reserve(self, skill: int | str) -> None:
        """Have one of `reservable` take the place of the hero's next action."""
        self._fight.reserve(tables_of(self._pack).skills.find(skill).id)

    def aim(self, position: int) -> None:
        """Aim at this monster for as long as it lives."""
        self._fight.aim(position)

    @property
    def seed(self) -> int:
        return self._saved.seed

    @property
    def turn(self) -> int:
        return self._fight.turn

    @property
    def over(self) -> bool:
        return self._fight.engine.over

    @property
    def winner(self) -> str | None:
        return self._fight.engine.winner

    @property
    def events(self) -> list[Event]:
        return list(self._fight.events)

    @property
    def gauge(self) -> int:
        return self._fight.engine.arena.hero.gauge

    @property
    def reservable(self) -> list[int]:
        return self._fight.engine.reservable()

    @property
    def uses(self) -> dict[int, int]:
        """The proficiency gained so far: uses by skill id."""
        return self._fight.engine.uses()

    @property
    def hero(self) -> Fighter:
        return self._view(self._pack._describer("en").language.hero, self._fight.engine.arena.hero)

    @property
    def monsters(self) -> list[Fighter]:
        """By position, the fallen and the summoned included."""
        monsters = self._fight.engine.arena.monsters
        names = fighter_names(monsters, self._pack._describer("en"))
        return list(map(self._view, names, monsters))

    def _view(self, name: str, source: fighter.Fighter) -> Fighter:
        states = tuple(
            State(keyword=state.keyword.name, stacks=state.stacks, turns=state.expires - self.turn)
            for state in source.states
        )
        bag = tuple(source.left_in_bag())
        return Fighter(name=name, hp=source.hp, max_hp=source.max_hp, states=states, bag=bag)

    def describe(self, event: Event, *, language: str = "en", explain: bool = False) -> str:
        """An event of this battle as a line of text; `explain` adds the working of damage."""
        narrator = Narrator(self._fight.engine.arena.monsters, self._pack._describer(language))
        line = narrator.line(event)
        if explain and isinstance(event, DamageEvent):
            line += ": " + ", ".join(f"{label} {term}" for label, term in narrator.working(event))
        return line

    def to_json(self) -> str:
        """The set-up, the seed and the inputs so far: all that it takes to resume."""
        progress = {"turn": self.turn, "inputs": self._fight.inputs}
        return self._saved.model_copy(update=progress).model_dump_json()

    @classmethod
    def from_json(cls, pack: Pack, text: str | bytes) -> "Battle":
        """Resume a saved battle, under the same tables and rules that it was saved with."""
        try:
            saved = _Saved.model_validate_json(text)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "text"
            raise InputError(
                "This is no saved battle ({place}: {fault}).", place=place, fault=fault["msg"]
            ) from error
        other_version = InputError(
            "The battle was saved with another version of the rules or of pack {pack!r}, "
            "so it would not replay as it was played.",
            pack=saved.pack,
        )
        loaded = tables_of(pack)
        if not is_of_pack(loaded, saved.rules, saved.fingerprint):
            raise other_version
        battle = cls(
            pack.deck(saved.deck),
            saved.monsters,
            hero=saved.hero,
            hp=saved.hp,
            seed=saved.seed,
            ultimate=saved.ultimate,
            steady=saved.steady,
            depth=saved.depth,
            dungeon=saved.dungeon,
        )
        if plays_differently(loaded, saved.rules, loaded.catalogue, battle._fight.engine.setup):
            raise other_version
        battle._fight.replay(
            [(turn, kind, value) for turn, kind, value in saved.inputs], saved.turn
        )
        return battle
