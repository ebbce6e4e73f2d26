"""The monsters and skills that a battle can reach, and a pack cut down to them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from chronodeck.battle.model.effects import Summon, leaf_effects
from chronodeck.battle.model.triggers import SKILL
from chronodeck.content.loader import reload_pack
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.comparison import Side
from chronodeck.lab.runner.scenario import monsters_met
from chronodeck.tables.findings import PackError


@dataclass(frozen=True)
class Rows:
    """By id."""

    monsters: set[int]
    skills: set[int]


def reach(side: Side) -> Rows:
    """Those that are met or held, and all that they can summon and cast."""
    pack = side.pack
    setup = side.scenario.setup(pack, pack.deck(side.deck))
    skills = {slot.skill.id for slot in setup.deck if slot.skill}
    skills.update(*(monster.skill_ids() for monster in setup.monsters))
    # A state's or a theme's row may fire in any battle; a skill's only where that skill is.
    rows = (row.trigger for row in pack.trigger_rows)
    skills.update(*(row.casts() for row in rows if row.owner_kind != SKILL))
    return _closed(pack, Rows(monsters_met(pack, side.scenario.target), skills))


def _closed(pack: LoadedPack, rows: Rows, with_spoils: bool = False) -> Rows:
    """`with_spoils` adds what a monster's row names outside its battle: its drops and group."""
    while True:
        monsters, skills = set(rows.monsters), set(rows.skills)
        for species in filter(None, map(pack.world.species.get, rows.monsters)):
            skills.update(species.monster.skill_ids(), species.drops * with_spoils)
            monsters.update(species.group * with_spoils)
        for skill in filter(None, map(pack.catalogue.skills.get, rows.skills)):
            skills.update(*(row.casts() for row in skill.triggers))
            monsters.update(*(e.monsters for e in leaf_effects(skill) if isinstance(e, Summon)))
        if rows == Rows(monsters, skills):
            return rows
        rows = Rows(monsters, skills)


def excerpt(pack: LoadedPack, sides: Sequence[Side], tuned: Rows) -> LoadedPack:
    """A pack that fights these sides' battles alike, and reloads sooner for each value tried.

    The rows that are left out are blank, so every cell keeps its place.
    """
    if any(side.scenario.target.dungeons for side in sides):
        return pack  # loot and routes draw on all of it
    owners = (int(row.owner) for row in pack.trigger_rows if row.trigger.owner_kind == SKILL)
    parts = [tuned, Rows(set(), {*owners, *pack.world.starter_deck}), *map(reach, sides)]
    wanted = Rows(_union(p.monsters for p in parts), _union(p.skills for p in parts))
    kept, snapshot = _closed(pack, wanted, with_spoils=True), pack.snapshot
    grids = dict(snapshot.grids)
    aims = [key for sheet in snapshot.sheets("aims") for _, key, _ in snapshot.rows("aims", sheet)]
    for table, unused in (
        ("aims", aims),  # they may name any skill
        ("monsters", pack.world.species.keys() - kept.monsters),
        ("skills", pack.catalogue.skills.keys() - kept.skills),
    ):
        keys = set(map(str, unused))
        for sheet in snapshot.sheets(table):
            blank = {place for place, key, _ in snapshot.rows(table, sheet) if key in keys}
            rows = [[] if at in blank else row for at, row in enumerate(grids[sheet].rows)]
            grids[sheet] = replace(grids[sheet], rows=rows)
    try:
        return reload_pack(replace(snapshot, grids=grids))
    except PackError:
        return pack  # another table names a row that was left out


def _union(sets: Iterable[Collection[int]]) -> set[int]:
    return {id_ for each in sets for id_ in each}
