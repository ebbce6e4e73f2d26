"""Whether a stored run still fits the pack and the rules."""

from chronodeck.battle.corrections import RULES_VERSION
from chronodeck.content.pack import LoadedPack
from chronodeck.content.stamps import battle_digest, is_of_pack, plays_differently
from chronodeck.progression.encounters import battle_setup, is_enterable
from chronodeck.progression.profile import BattleRecord, Encounter, Run
from chronodeck.progression.world import World


def stamp_of(pack: LoadedPack) -> str:
    return f"{RULES_VERSION}:{battle_digest(pack)}"


def is_stale(pack: LoadedPack, run: Run) -> bool:
    world = pack.world
    met = [way.encounter for way in run.ways] + ([run.battle.encounter] if run.battle else [])
    return (
        not is_enterable(world, run.dungeon, run.raid)
        or not all(is_known(world, encounter) for encounter in met)
        or (run.battle is not None and not _replays(pack, run, run.battle))
    )


def is_known(world: World, encounter: Encounter) -> bool:
    return all(id_ in world.species for id_ in encounter.monsters)


def _replays(pack: LoadedPack, run: Run, record: BattleRecord) -> bool:
    if record.stamp == stamp_of(pack):
        return True
    rules, _, digest = record.stamp.partition(":")
    if not (rules.isdecimal() and is_of_pack(pack, int(rules), digest)):
        return False
    return not plays_differently(pack, int(rules), *battle_setup(pack.world, run, record))
