"""The rules' version, and which battles each correction to them has changed."""

from collections.abc import Iterator
from typing import Final

from chronodeck.battle.compile.card import leaf_effects
from chronodeck.battle.model.entities import Skill
from chronodeck.battle.model.rules import Catalogue
from chronodeck.battle.runtime.effects import Apply, Cost, Payoff, Summon
from chronodeck.battle.runtime.engine import Setup

# Raise this with any change to the engine or to `packs/base` that makes a stored battle replay
# differently, and say in `is_corrected_since` which battles those are.
RULES_VERSION: Final = 2


def is_corrected_since(version: int, catalogue: Catalogue, setup: Setup) -> bool:
    return version < 2 and any(map(_is_corrected_in_2, _skills_in(catalogue, setup)))


def _is_corrected_in_2(skill: Skill) -> bool:
    """An HP cost is paid first, and a payoff's keyword no longer applies the state it needs."""
    effects = leaf_effects(skill)
    needed = {e.keyword.name for e in effects if isinstance(e, Payoff) and e.keyword is not None}
    applied = {e.keyword.name for e in skill.effects if isinstance(e, Apply)}
    has_cost = any(isinstance(effect, Cost) for effect in effects)
    return has_cost or any(name in skill.keywords for name in needed - applied)


def _skills_in(catalogue: Catalogue, setup: Setup) -> Iterator[Skill]:
    """Those of the deck, of the monsters, and of all that they can summon."""
    yield from [slot.skill for slot in setup.deck if slot.skill is not None]
    waiting = list(setup.monsters)
    met = {monster.id for monster in waiting}
    while waiting:
        monster = waiting.pop()
        for skill in [catalogue.skills[i] for i in monster.skill_ids() if i in catalogue.skills]:
            yield skill
            summoned = {i for e in skill.effects if isinstance(e, Summon) for i in e.monsters}
            waiting += [catalogue.monsters[id_] for id_ in summoned - met]
            met |= summoned
