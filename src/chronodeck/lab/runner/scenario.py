"""Who fights whom, as plain values that can be sent to a worker."""

from dataclasses import dataclass
from typing import Literal

from chronodeck.battle.compile.deck import skills_of
from chronodeck.battle.model.entities import Body, Slot
from chronodeck.battle.runtime.engine import Setup
from chronodeck.content.limits import (
    LARGEST_STAT,
    require_monster_count,
    require_range,
    require_whole,
)
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.progression.levels import hero_body
from chronodeck.progression.mastery import Series
from chronodeck.progression.world import Dungeon, World
from chronodeck.tables import cells
from chronodeck.tables.words import fold, split_names

MOST_TURNS = 100_000
EVERY_DUNGEON = "all"


@dataclass(frozen=True, kw_only=True)
class Hero:
    """The hero apart from the deck. `mastery` is `"full"`, or each node's grade as `"3,2,2"`."""

    level: int = 1
    attack: float | None = None
    ultimate: Literal["auto", "manual"] = "auto"
    mastery: str = ""
    hero_grade: int | None = None
    gacha: float = 0.0

    def __post_init__(self) -> None:
        if self.ultimate not in ("auto", "manual"):
            raise InputError("ultimate is 'auto' or 'manual', not {mode!r}.", mode=self.ultimate)


@dataclass(frozen=True)
class Target:
    """One battle against `monsters`, or runs through `dungeons` in turn, each with its depth."""

    monsters: tuple[int, ...] = ()
    dungeons: tuple[tuple[int, int], ...] = ()

    def to_dict(self) -> dict[str, object]:
        dungeons = [{"dungeon": id_, "depth": depth} for id_, depth in self.dungeons]
        return {"monsters": self.monsters, "dungeons": dungeons}


@dataclass(frozen=True)
class Scenario:
    hero: Hero
    target: Target
    steady: bool = False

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
        return Setup(
            hero=body_of(pack.world, self.hero),
            deck=deck,
            monsters=tuple(map(pack.monsters.find, self.target.monsters)),
            manual=self.hero.ultimate == "manual",
            steady=self.steady,
            order=tuple(drawn),
            turns=turns or (MOST_TURNS if drawn else 0),
        )


def scenario_of(
    pack: LoadedPack, hero: Hero, vs: str, dungeon: str, depth: int | None, steady: bool = False
) -> Scenario:
    """Refuses bad input here, before any worker starts."""
    body_of(pack.world, hero)
    if bool(vs) == bool(dungeon):
        raise InputError(N_("Choose either monsters (--vs) or a dungeon (--dungeon)."))
    if dungeon:
        found = _find_dungeons(pack.world, dungeon)
        depths = tuple((each.id, _depth(pack.world, each, hero.level, depth)) for each in found)
        return Scenario(hero, Target(dungeons=depths), steady)
    if depth is not None:
        raise InputError("--depth goes with --dungeon.")
    monsters = pack.monsters.find_all(vs, pack.rules.settings.max_monsters)
    require_monster_count(pack.rules, len(monsters))
    return Scenario(hero, Target(tuple(monster.id for monster in monsters)), steady)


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
        require_range(f"At this hero grade, node {node}'s grade", rank, 0, series.max_rank(node))
    return ranks
