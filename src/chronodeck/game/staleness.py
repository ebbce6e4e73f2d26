"""Whether a stored run still fits the pack and the rules."""

from chronodeck.battle.runtime.engine import RULES_VERSION
from chronodeck.content.pack import LoadedPack
from chronodeck.progression.encounters import is_enterable
from chronodeck.progression.profile import Encounter, Run
from chronodeck.progression.world import World


def is_stale(pack: LoadedPack, run: Run) -> bool:
    world = pack.world
    met = [way.encounter for way in run.ways] + ([run.battle.encounter] if run.battle else [])
    return (
        (run.battle is not None and run.battle.stamp != stamp_of(pack))
        or not is_enterable(world, run.dungeon, run.raid)
        or not all(is_known(world, encounter) for encounter in met)
    )


def is_known(world: World, encounter: Encounter) -> bool:
    return all(id_ in world.species for id_ in encounter.monsters)


def stamp_of(pack: LoadedPack) -> str:
    return f"{RULES_VERSION}:{pack.battle_stamp}"
