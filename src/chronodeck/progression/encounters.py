"""The course of a run: who is met, and the ways between battles."""

from dataclasses import replace
from functools import lru_cache

from chronodeck.battle.model import quantities
from chronodeck.battle.model.entities import Body, Monster
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.rules import Catalogue
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime.engine import Setup
from chronodeck.progression.dice import Dice
from chronodeck.progression.hero import Perks, slots_of
from chronodeck.progression.levels import hero_body
from chronodeck.progression.profile import BattleRecord, Encounter, Run, Way, WayKind
from chronodeck.progression.world import BOSS, COMMON, ELITE, Dungeon, Species, World

# In a dungeon with depths, the monsters met are the newest few that have appeared.
_NEWEST = {COMMON: 6, ELITE: 2, BOSS: 1}
_DEPTHS_KEPT = 64
# The perks that change which ways are offered, and what waits on them.
WAY_PERKS = (quantities.CHESTS, quantities.AMBUSHES, quantities.SECRETS, quantities.TRAP_SENSE)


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


def roll_encounter(world: World, run: Run, dice: Dice, elite: bool = False) -> Encounter:
    dungeon = world.dungeons[run.dungeon]
    kinds = [ELITE, COMMON, BOSS] if elite else [COMMON, ELITE, BOSS]
    if run.won + 1 >= battle_count(world, dungeon):
        kinds = [BOSS, ELITE, COMMON]
    pools = (dwellers_at(world, dungeon, run.depth, kind) for kind in kinds)
    leader = dice.pick(next(pool for pool in pools if pool))
    monsters = [leader.monster.id]
    if leader.kind != BOSS and dice.succeeds(leader.group_chance):
        size = dice.pick(range(2, leader.group_size + 1))
        monsters += [dice.pick(leader.group) for _ in range(size - 1)]
    return Encounter(monsters=monsters[: world.catalogue.rules.settings.max_monsters])


def roll_ways(world: World, run: Run, perks: Perks, dice: Dice) -> list[Way]:
    economy = world.economy
    dungeon = world.dungeons[run.dungeon]
    kinds: list[WayKind] = ["rest", "path"]
    is_last = run.won + 1 >= battle_count(world, dungeon)
    if not is_last and dwellers_at(world, dungeon, run.depth, ELITE):
        kinds.append("elite")
        kinds.remove(dice.pick(kinds))
    if dice.succeeds(economy.chest_chance + perks[quantities.CHESTS]):
        kinds[kinds.index("path") if "path" in kinds else 1] = "chest"
    ways = []
    for kind in kinds:
        encounter = roll_encounter(world, run, dice, elite=kind == "elite")
        encounter.ambush = dice.succeeds(economy.ambush_chance * (1 + perks[quantities.AMBUSHES]))
        trap = kind != "rest" and dice.succeeds(economy.trap_chance)
        secret = dice.succeeds(economy.secret_chance + perks[quantities.SECRETS]) and kind != "rest"
        ways.append(Way(kind=kind, encounter=encounter, trap=trap, secret=secret))
    return ways


def level_met(world: World, run: Run, species: Species) -> int:
    return run.depth if world.dungeons[run.dungeon].scales else species.level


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


def spots_trap(perks: Perks, dice: Dice) -> bool:
    return dice.succeeds(perks[quantities.TRAP_SENSE])


def trap_damage(world: World, perks: Perks, hp: int, max_hp: int) -> int:
    share = world.economy.trap_damage * (1 + perks[quantities.TRAP_DAMAGE])
    return min(hp - 1, half_up(max_hp * share))


def rest_healing(world: World, hp: int, max_hp: int) -> int:
    return min(max_hp - hp, half_up(max_hp * world.economy.rest_heal))


def catalogue_for(world: World, run: Run) -> Catalogue:
    """With every monster at the run's depth, so that summoned ones have its level too."""
    if run.raid or not world.dungeons[run.dungeon].scales:
        return world.catalogue
    return catalogue_at(world, run.depth)


@lru_cache(_DEPTHS_KEPT)
def catalogue_at(world: World, level: int) -> Catalogue:
    grown = {id_: scaled(world, species, level) for id_, species in world.species.items()}
    return replace(world.catalogue, monsters=grown)


def time_modifiers(world: World, run: Run) -> tuple[Modifier, ...]:
    theme = world.themes.get(world.dungeons[run.dungeon].theme)
    return theme.modifiers if theme else ()


def battle_setup(world: World, run: Run, record: BattleRecord) -> tuple[Catalogue, Setup]:
    catalogue = catalogue_for(world, run)
    monsters = [catalogue.monsters[id_] for id_ in record.encounter.monsters]
    if run.raid:
        boss = monsters[0]
        body = replace(boss.body, hp=raid_pool(world, world.species[boss.id]))
        monsters[0] = replace(boss, body=body, share_hp=boss.body.hp)
    time = time_modifiers(world, run)
    return catalogue, Setup(
        hero=hero_body(world.hero, record.level, world.hero_evasion, record.attack_multiplier),
        deck=slots_of(world, run.deck, record.proficiency),
        monsters=tuple(monsters),
        manual=record.manual,
        hero_hp=record.hero_hp,
        monster_hp=record.boss_hp,
        ambush=record.encounter.ambush,
        turns=world.economy.raid_turns if run.raid else 0,
        hero_modifiers=(*time, *(world.economy.edge_modifiers if record.edge else ())),
        monster_modifiers=time,
    )


def is_enterable(world: World, dungeon_id: int, raid: bool) -> bool:
    dungeon = world.dungeons.get(dungeon_id)
    return dungeon is not None and dungeon.raid == raid and bool(world.dwellers(dungeon))
