"""The hero that a profile makes: its deck, its attack and what its passives do out of battle."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Protocol

from chronodeck.battle.compile.deck import hero_sources
from chronodeck.battle.compile.loadout import resolve
from chronodeck.battle.model import quantities
from chronodeck.battle.model.entities import Slot
from chronodeck.battle.model.modifiers import Modifier, Source
from chronodeck.battle.runtime.fighter import max_hp_of
from chronodeck.progression.levels import hero_body, proficiency_at
from chronodeck.progression.profile import Profile, Run
from chronodeck.progression.world import Dungeon, World


class Perks(Protocol):
    """A deck's quantities, by slot."""

    def __getitem__(self, slot: int, /) -> float: ...


def proficiency_levels(world: World, profile: Profile, deck: Sequence[int]) -> dict[int, int]:
    rules = world.catalogue.rules
    return {id_: proficiency_at(rules, profile.uses.get(id_, 0)).level for id_ in deck}


def slots_of(world: World, deck: Sequence[int], levels: Mapping[int, int]) -> tuple[Slot, ...]:
    top = len(world.catalogue.rules.proficiency)
    return tuple(Slot(world.catalogue.skills.get(i), min(levels.get(i, 1), top)) for i in deck)


def perks_of(world: World, profile: Profile) -> Perks:
    """In town, where no theme holds."""
    levels = proficiency_levels(world, profile, profile.deck)
    return _perks(world, tuple(profile.deck), tuple(levels.items()), None)


def run_perks(world: World, profile: Profile, run: Run) -> Perks:
    """A dungeon's theme holds for the whole run, between its battles as in them."""
    levels = proficiency_levels(world, profile, run.deck)
    return _perks(world, tuple(run.deck), tuple(levels.items()), world.dungeons.get(run.dungeon))


@lru_cache(1024)
def _perks(
    world: World,
    deck: tuple[int, ...],
    levels: tuple[tuple[int, int], ...],
    dungeon: Dungeon | None,
) -> Perks:
    theme = () if dungeon is None else world.theme_modifiers(dungeon)
    return perks_under(world, slots_of(world, deck, dict(levels)), theme)


def perks_under(world: World, slots: Sequence[Slot], theme: tuple[Modifier, ...]) -> Perks:
    rules = world.catalogue.rules
    return resolve(rules, [*hero_sources(rules, list(slots)), Source("setting", "hero", theme)])


def attack_multiplier(world: World, profile: Profile) -> float:
    return world.mastery.multiplier(profile.mastery, profile.hero_grade)


def hero_max_hp(world: World, level: int, perks: Perks) -> int:
    return max_hp_of(hero_body(world.hero, level, world.hero_evasion), perks[quantities.MAX_HP])


def run_max_hp(world: World, profile: Profile, run: Run) -> int:
    return hero_max_hp(world, profile.level, run_perks(world, profile, run))
