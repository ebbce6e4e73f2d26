"""Who fights whom, as plain values that can be sent to a worker."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from chronodeck.api.battles import OWN_MONSTER_ID, Monster, monster_of
from chronodeck.api.stats import Stats
from chronodeck.battle.compile.deck import skills_of
from chronodeck.battle.model.entities import Body, Slot
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.rules import Catalogue
from chronodeck.battle.runtime.engine import Setup
from chronodeck.content.limits import (
    LARGEST_STAT,
    require_monster_count,
    require_range,
    require_whole,
)
from chronodeck.content.notation.modifiers import parse_modifiers
from chronodeck.content.pack import DUMMY_ID, LoadedPack
from chronodeck.errors import N_, InputError, Message, message_of
from chronodeck.progression.encounters import catalogue_at, dwellers_at
from chronodeck.progression.levels import hero_body
from chronodeck.progression.mastery import Series
from chronodeck.progression.world import BOSS, COMMON, ELITE, Dungeon, World
from chronodeck.tables import cells
from chronodeck.tables.words import fold, split_names

MOST_TURNS = 100_000
EVERY_DUNGEON = "all"

# Ids or names: one, several, or a text such as "1,2x3".
Keys = int | str | Iterable[int | str]
Foes = int | str | Monster | Iterable[int | str | Monster]


@dataclass(frozen=True, kw_only=True)
class Hero:
    """The hero apart from the deck. `mastery` is `"full"`, or each node's grade as `"3,2,2"`.

    `modifiers` are written as in a table: `"attack +10%; burn.chance +20%"`. `stats` take the
    place of the level's.
    """

    level: int = 1
    attack: float | None = None
    ultimate: Literal["auto", "manual"] = "auto"
    mastery: str = ""
    hero_grade: int | None = None
    gacha: float = 0.0
    modifiers: str | Sequence[str] = ""
    stats: Stats | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.modifiers, str):
            object.__setattr__(self, "modifiers", "; ".join(filter(None, self.modifiers)))
        if self.ultimate not in ("auto", "manual"):
            raise InputError("ultimate is 'auto' or 'manual', not {mode!r}.", mode=self.ultimate)


def hero_of(hero: Hero | Stats) -> Hero:
    if isinstance(hero, Stats):
        return Hero(stats=hero)
    if not isinstance(hero, Hero):
        raise InputError("hero takes a lab.Hero or a Stats, not {hero!r}.", hero=hero)
    return hero


def with_modifier(hero: Hero, modifier: str) -> Hero:
    return replace(hero, modifiers=(str(hero.modifiers), modifier))


@dataclass(frozen=True)
class Target:
    """One battle against `monsters`, or runs through `dungeons` in turn, each with its depth.

    At a `depth`, the monsters are grown to that level, as a dungeon with depths grows them.
    """

    monsters: tuple[int | Monster, ...] = ()
    dungeons: tuple[tuple[int, int], ...] = ()
    depth: int | None = None

    @property
    def has_dummy(self) -> bool:
        return DUMMY_ID in self.monsters

    def own_names(self) -> dict[int, str]:
        """The monsters that are not the pack's, by the id that each fights under."""
        places = enumerate(self.monsters)
        return {OWN_MONSTER_ID - at: foe.name for at, foe in places if isinstance(foe, Monster)}

    def to_dict(self) -> dict[str, object]:
        monsters = [foe.name if isinstance(foe, Monster) else foe for foe in self.monsters]
        dungeons = [{"dungeon": id_, "depth": depth} for id_, depth in self.dungeons]
        return {"monsters": monsters, "dungeons": dungeons, "monster_level": self.depth}


@dataclass(frozen=True)
class Scenario:
    hero: Hero
    target: Target
    steady: bool = False

    def catalogue(self, pack: LoadedPack) -> Catalogue:
        """Of a single battle, whose summoned monsters have its depth too."""
        depth = self.target.depth
        return pack.catalogue if depth is None else catalogue_at(pack.world, depth)

    def setup(
        self, pack: LoadedPack, deck: tuple[Slot, ...], order: str = "", turns: int | None = None
    ) -> Setup:
        drawn = [skill.id for skill in pack.skills.find_all(order, MOST_TURNS)]
        require_range("The length of --order", len(drawn), 0, MOST_TURNS)
        if strangers := set(drawn) - {skill.id for skill in skills_of(list(deck))}:
            raise InputError(
                "--order names skill {id}, which is not in the deck.", id=min(strangers)
            )
        if turns is not None:
            require_whole("--turns", turns, 1, MOST_TURNS)
        grown = self.catalogue(pack).monsters
        foes = (
            monster_of(pack, foe, OWN_MONSTER_ID - place)
            for place, foe in enumerate(self.target.monsters)
        )
        return Setup(
            hero=body_of(pack.world, self.hero),
            deck=deck,
            monsters=tuple(grown.get(foe.id, foe) for foe in foes),
            manual=self.hero.ultimate == "manual",
            steady=self.steady,
            order=tuple(drawn),
            turns=turns or (MOST_TURNS if drawn else 0),
            hero_modifiers=modifiers_of(pack, str(self.hero.modifiers)),
        )


def scenario_of(
    pack: LoadedPack,
    hero: Hero | Stats,
    vs: Foes,
    dungeon: Keys,
    depth: int | None,
    steady: bool = False,
) -> Scenario:
    """Refuses bad input here, before any worker starts."""
    hero, foes, dungeons = checked_hero(pack, hero), _find_monsters(pack, vs), listed(dungeon)
    if bool(foes) == bool(dungeons):
        raise InputError(N_("Choose either monsters (--vs) or a dungeon (--dungeon)."))
    if dungeons:
        found = _find_dungeons(pack.world, dungeons)
        depths = tuple((each.id, _depth(pack.world, each, hero.level, depth)) for each in found)
        return Scenario(hero, Target(dungeons=depths), steady)
    if depth is not None:
        require_whole(N_("The depth"), depth, 1, pack.world.scaling.top_level)
        if not any(foe in pack.world.species for foe in foes):
            raise InputError(N_("A depth goes with a dungeon, or with the pack's own monsters."))
    require_monster_count(pack.rules, len(foes))
    return Scenario(hero, Target(tuple(foes), depth=depth), steady)


def checked_hero(pack: LoadedPack, hero: Hero | Stats) -> Hero:
    hero = hero_of(hero)
    body_of(pack.world, hero)
    modifiers_of(pack, str(hero.modifiers))
    return hero


def modifiers_of(pack: LoadedPack, text: str) -> tuple[Modifier, ...]:
    try:
        return parse_modifiers(text, cells.Context(pack.words))
    except ValueError as error:
        raise InputError(message_of(error)) from error


def listed(keys: Keys) -> str:
    items = list(keys) if isinstance(keys, Iterable) and not isinstance(keys, str) else [keys]
    for item in items:
        if not isinstance(item, int | str):
            raise InputError("Give an id or a name here, not {item!r}.", item=item)
    return ",".join(map(str, items))


def _find_monsters(pack: LoadedPack, vs: Foes) -> list[int | Monster]:
    foes: list[int | Monster] = []
    for foe in vs if isinstance(vs, Iterable) and not isinstance(vs, str) else [vs]:
        if isinstance(foe, Monster):
            monster_of(pack, foe)
            foes.append(replace(foe, skills=tuple(foe.skills), elements=tuple(foe.elements)))
        else:
            found = pack.monsters.find_all(listed(foe), pack.rules.settings.max_monsters)
            foes += [monster.id for monster in found]
    return foes


def monsters_met(pack: LoadedPack, target: Target) -> set[int]:
    """The pack's monsters that can stand at the start of one of its battles."""
    found = {foe for foe in target.monsters if isinstance(foe, int)}
    for id_, depth in target.dungeons:
        for kind in (COMMON, ELITE, BOSS):
            for species in dwellers_at(pack.world, pack.world.dungeons[id_], depth, kind):
                found |= {species.monster.id, *species.group}
    return found


def runnable_dungeons(world: World) -> list[Dungeon]:
    return [each for each in world.dungeons.values() if not each.raid and world.dwellers(each)]


def _find_dungeons(world: World, text: str) -> list[Dungeon]:
    known = runnable_dungeons(world)
    if fold(text) == EVERY_DUNGEON and known:
        return known
    by_name = {fold(name): d for d in known for name in (d.name.ko, d.name.en, str(d.id))}
    names = split_names(text, (name for d in known for name in (d.name.ko, d.name.en))) or [text]
    for name in names:
        if fold(name) not in by_name:
            raise InputError(
                N_("There is no dungeon “{name}” to run. The pack has: {ids}."),
                name=name[:100],
                ids=", ".join(str(each.id) for each in known) or "–",
            )
    return [by_name[fold(name)] for name in names]


def _depth(world: World, dungeon: Dungeon, level: int, depth: int | None) -> int:
    """By default the deepest that the hero may enter. The lab takes any level, open or not."""
    if depth is None:
        return dungeon.deepest_for(level)
    if not dungeon.scales:
        raise InputError(N_("Dungeon {id} has no depths to choose from."), id=dungeon.id)
    require_whole(N_("The depth"), depth, 1, world.scaling.top_level)
    return depth


def body_of(world: World, hero: Hero) -> Body:
    require_whole(N_("The level"), hero.level, 1, world.hero.top_level)
    grade = world.mastery.hero_grade_or_first(hero.hero_grade)
    world.mastery.require_hero_grade(grade)
    ranks = _mastery_ranks(hero.mastery, world.mastery.series(grade))
    multiplier = world.mastery.multiplier(ranks, grade, hero.gacha)
    body = hero_body(world.hero, hero.level, world.hero_evasion, multiplier)
    if hero.stats is not None:
        body = replace(hero.stats._body(), attack=hero.stats.attack * multiplier)
    if hero.attack is None:
        return body
    require_range("--attack", hero.attack, 0, LARGEST_STAT)
    return Body(hero.attack * multiplier, body.hp, body.defence, body.speed, body.evasion)


def _mastery_ranks(text: str, series: Series) -> dict[int, int]:
    if text.lower() in ("full", "max"):
        return series.full()
    items = cells.split(text)
    if items and (len(items) != len(series.nodes) or not all(i.isdecimal() for i in items)):
        example = ",".join(map(str, series.full().values()))
        raise InputError(
            "--mastery takes 'full', or a grade for each node, such as {example}.", example=example
        )
    ranks = dict(zip(series.nodes, map(int, items), strict=False))
    for node, rank in ranks.items():
        require_range(
            Message("At this hero grade, node {node}'s grade", node=node),
            rank,
            0,
            series.max_rank(node),
        )
    return ranks
