"""Who is met in a dungeon, the ways to them, and the set-up of their battle."""

from dataclasses import dataclass, replace
from functools import lru_cache

from chronodeck.battle.model import quantities
from chronodeck.battle.model.entities import Body, Monster
from chronodeck.battle.model.rules import Catalogue
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime.engine import Setup
from chronodeck.progression.dice import Dice
from chronodeck.progression.hero import Perks, attack_multiplier, proficiency_levels, slots_of
from chronodeck.progression.levels import hero_body
from chronodeck.progression.profile import BattleRecord, Encounter, Profile, Run, Way, WayKind
from chronodeck.progression.world import BOSS, COMMON, ELITE, Dungeon, Species, World

# In a dungeon with depths, the monsters met are the newest few that have appeared.
_NEWEST = {COMMON: 6, ELITE: 2, BOSS: 1}
_DEPTHS_KEPT = 64


@dataclass(frozen=True, eq=False)
class Stage:
    """One battle's place in a run."""

    dungeon: Dungeon
    depth: int
    is_boss: bool
    room_after: bool

    def level_of(self, species: Species) -> int:
        return self.depth if self.dungeon.scales else species.level


@lru_cache(16 * _DEPTHS_KEPT)
def dwellers_at(world: World, dungeon: Dungeon, depth: int, kind: str) -> list[Species]:
    found = sorted((s for s in world.dwellers(dungeon) if s.kind == kind), key=lambda s: s.level)
    if not dungeon.scales:
        return found
    return [species for species in found if species.level <= depth][-_NEWEST[kind] :] or found[:1]


@lru_cache(_DEPTHS_KEPT)
def battle_count(world: World, dungeon: Dungeon) -> int:
    """A dungeon of bosses alone has one battle."""
    has_others = any(species.kind != BOSS for species in world.dwellers(dungeon))
    return world.economy.run_battles if has_others and not dungeon.raid else 1


@lru_cache(_DEPTHS_KEPT)
def stages_of(world: World, dungeon: Dungeon, depth: int) -> tuple[Stage, ...]:
    count = battle_count(world, dungeon)
    return tuple(
        Stage(dungeon, depth, is_boss=place == count, room_after=place in world.economy.rooms_after)
        for place in range(1, count + 1)
    )


@lru_cache(16 * _DEPTHS_KEPT)
def leaders_of(world: World, stage: Stage, elite: bool) -> list[Species]:
    kinds = [ELITE, COMMON, BOSS] if elite else [COMMON, ELITE, BOSS]
    if stage.is_boss:
        kinds = [BOSS, ELITE, COMMON]
    pools = (dwellers_at(world, stage.dungeon, stage.depth, kind) for kind in kinds)
    return next(pool for pool in pools if pool)


def roll_encounter(world: World, stage: Stage, dice: Dice, elite: bool = False) -> Encounter:
    leader = dice.pick(leaders_of(world, stage, elite))
    monsters = [leader.monster.id]
    if leader.kind != BOSS and dice.succeeds(leader.group_chance):
        size = dice.pick(range(2, leader.group_size + 1))
        monsters += [dice.pick(leader.group) for _ in range(size - 1)]
    return Encounter(monsters=monsters[: world.catalogue.rules.settings.max_monsters])


def roll_ways(world: World, stage: Stage, perks: Perks, dice: Dice) -> tuple[Way, ...]:
    economy = world.economy
    kinds: list[WayKind] = ["rest", "path"]
    if not stage.is_boss and dwellers_at(world, stage.dungeon, stage.depth, ELITE):
        kinds.append("elite")
        kinds.remove(dice.pick(kinds))
    if dice.succeeds(economy.chest_chance + perks[quantities.CHESTS]):
        kinds[kinds.index("path") if "path" in kinds else 1] = "chest"
    ways = []
    for kind in kinds:
        encounter = roll_encounter(world, stage, dice, elite=kind == "elite")
        encounter.ambush = dice.succeeds(economy.ambush_chance * (1 + perks[quantities.AMBUSHES]))
        trap = kind != "rest" and dice.succeeds(economy.trap_chance)
        secret = dice.succeeds(economy.secret_chance + perks[quantities.SECRETS]) and kind != "rest"
        ways.append(Way(kind=kind, encounter=encounter, trap=trap, secret=secret))
    return tuple(ways)


def scaled(world: World, species: Species, level: int) -> Monster:
    """The monster grown from its own level as a common monster grows."""
    if level == species.level:
        return species.monster

    def growth(column: str) -> float:
        return world.scaling.at(level, column) / world.scaling.at(species.level, column)

    body = species.monster.body
    grown = Body(
        attack=body.attack * growth("attack"),
        hp=max(1, half_up(float(body.hp) * growth("hp"))),
        defence=body.defence * growth("defence"),
        speed=body.speed * growth("speed"),
        evasion=body.evasion,
    )
    return replace(species.monster, body=grown)


def raid_boss(world: World, dungeon: Dungeon, cycle: int) -> Species:
    """A raid with several bosses sends them in turn."""
    bosses = dwellers_at(world, dungeon, dungeon.depths[0], BOSS) or world.dwellers(dungeon)
    return bosses[cycle % len(bosses)]


def raid_pool(world: World, boss: Species) -> int:
    return half_up(float(boss.monster.body.hp) * world.economy.raid_hp)


def catalogue_for(world: World, dungeon: Dungeon, depth: int) -> Catalogue:
    """With every monster at the run's depth, so that summoned ones have its level too, and with
    the trigger rows of the dungeon's theme.
    """
    level = depth if dungeon.scales and not dungeon.raid else None
    return themed_catalogue(world, level, dungeon.theme)


@lru_cache(4 * _DEPTHS_KEPT)
def themed_catalogue(world: World, level: int | None, theme: str) -> Catalogue:
    catalogue = world.catalogue if level is None else catalogue_at(world, level)
    rows = world.themes[theme].triggers if theme in world.themes else ()
    return replace(catalogue, triggers=rows) if rows else catalogue


@lru_cache(_DEPTHS_KEPT)
def catalogue_at(world: World, level: int) -> Catalogue:
    grown = {id_: scaled(world, species, level) for id_, species in world.species.items()}
    return replace(world.catalogue, monsters=grown)


def under_theme(world: World, dungeon: Dungeon, setup: Setup) -> Setup:
    theme = world.theme_modifiers(dungeon)
    return replace(setup, hero_modifiers=(*theme, *setup.hero_modifiers), monster_modifiers=theme)


def battle_record(
    world: World, profile: Profile, run: Run, stamp: str, encounter: Encounter, seed: int
) -> BattleRecord:
    """A battle that the hero begins now."""
    return BattleRecord(
        stamp=stamp,
        seed=seed,
        encounter=encounter,
        level=profile.level,
        attack_multiplier=attack_multiplier(world, profile),
        proficiency=proficiency_levels(world, profile, run.deck),
        manual=profile.manual_ultimates,
        hero_hp=run.hp,
        edge=run.edge,
    )


def battle_setup(world: World, run: Run, record: BattleRecord) -> tuple[Catalogue, Setup]:
    dungeon = world.dungeons[run.dungeon]
    catalogue = catalogue_for(world, dungeon, run.depth)
    monsters = [catalogue.monsters[id_] for id_ in record.encounter.monsters]
    if run.raid:
        boss = monsters[0]
        body = replace(boss.body, hp=raid_pool(world, world.species[boss.id]))
        monsters[0] = replace(boss, body=body, share_hp=boss.body.hp)
    setup = Setup(
        hero=hero_body(world.hero, record.level, world.hero_evasion, record.attack_multiplier),
        deck=slots_of(world, run.deck, record.proficiency),
        monsters=tuple(monsters),
        manual=record.manual,
        hero_hp=record.hero_hp,
        monster_hp=record.boss_hp,
        ambush=record.encounter.ambush,
        turns=world.economy.raid_turns if run.raid else 0,
        hero_modifiers=world.economy.edge_modifiers if record.edge else (),
    )
    return catalogue, under_theme(world, dungeon, setup)


def is_enterable(world: World, dungeon_id: int, raid: bool) -> bool:
    dungeon = world.dungeons.get(dungeon_id)
    return dungeon is not None and dungeon.raid == raid and bool(world.dwellers(dungeon))
