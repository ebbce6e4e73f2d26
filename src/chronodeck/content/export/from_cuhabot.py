"""Rows in CUHAbot's format, as native rows that load as the same skills and monsters."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from chronodeck.battle.model import entities
from chronodeck.battle.model.effects import Effect
from chronodeck.content.cuhabot.skills import CuhabotSkillRow, drafted_skills
from chronodeck.content.export.effect_cells import Cells, EffectWriter, modifiers_text, points
from chronodeck.content.pack import LoadedPack
from chronodeck.content.readers.base_rows import DescribedRow, PackRow
from chronodeck.content.readers.skill_draft import SkillDraft
from chronodeck.content.readers.skill_table import AIMS, TRIGGERS, SkillEntry, SkillRow, build_skill
from chronodeck.content.readers.world_tables import CuhabotMonsterRow, MonsterRow
from chronodeck.tables.cells import Context
from chronodeck.tables.findings import Findings, Place
from chronodeck.tables.rows import Table
from chronodeck.tables.words import is_blank, is_nothing

# The columns that come first, where any row fills them.
SKILL_ORDER = (
    *("id", "name", "name_en", "type", "element", "grade", "graded", "keywords", "damage_percent"),
    *("hits", "target", "status", "chance", "duration", "stacks", "value", "heal_percent"),
    *("buff", "debuff", "modifiers", "effect_steps"),
)
MONSTER_ORDER = (
    *("id", "name", "name_en", "type", "level", "hp", "attack", "defence", "speed", "element"),
    *("race", "dungeon", "skills", "phases", "drops", "group"),
)
_AIM_NAMES = {aim: name for name, aim in AIMS.items() if aim != entities.ONE_FOE}
_EVENT_NAMES = {event: name for name, event in TRIGGERS.items()}


def native_skills(table: Table, pack: LoadedPack) -> Iterator[Cells]:
    typed = {place.row: cells for place, cells in table.cells(CuhabotSkillRow)}
    unsupported = {
        f.id for f in pack.findings if (f.kind, f.file) == ("unsupported", table.sheet.label)
    }
    for entry, draft in drafted_skills(table, pack.rules, pack.words):
        cells = typed[entry.place.row]
        prose = ["effect", "source", *["config"] * (draft.id in unsupported)]
        shared = {name: text for name, text in cells.items() if name in DescribedRow.model_fields}
        note = _note(table, entry.place, CuhabotSkillRow, prose)
        yield _with_effects(shared | _head(entry, draft), draft, pack) | {"note": note}


def _head(entry: SkillEntry, draft: SkillDraft) -> Cells:
    return {
        "id": str(draft.id),
        "type": draft.type,
        "element": draft.element * (draft.element != "none"),
        "grade": draft.grade,
        "graded": "no",
        "keywords": "/".join(draft.keywords),
        "target": _AIM_NAMES.get(draft.aim, ""),
        "modifiers": modifiers_text(draft.modifiers),
        "charge": str(draft.charge or ""),
        "interruptible": "yes" * draft.interruptible,
        "hp_gate": points(draft.hp_gate) * (draft.hp_gate < 1),
        "once": "yes" * draft.once,
        "trigger": _EVENT_NAMES.get(draft.event, ""),
        "trigger_hp": points(draft.event_hp) * bool(draft.event_hp),
        "labels": "/".join(entry.labels),
        "category": entry.category,
        "source": "/".join(sorted(entry.sources)),
    }


def _with_effects(head: Cells, draft: SkillDraft, pack: LoadedPack) -> Cells:
    """As many of the effects in flat columns as read back the same, and the rest as steps."""
    writer, skill, context = EffectWriter(draft), draft.build(), Context(pack.words)
    for count in range(len(draft.effects), -1, -1):
        flat = _flat(writer, draft.effects[:count])
        steps = "; ".join(map(writer.step, draft.effects[count:]))
        if not steps and draft.type in (entities.ATTACK, entities.ULTIMATE):
            flat.setdefault("damage_percent", "0")
        cells = {
            name: text for name, text in (head | flat | {"effect_steps": steps}).items() if text
        }
        with suppress(ValueError):
            row = SkillRow.model_validate(cells, context=context)
            if build_skill(row, Place(Findings(), "", {}), pack.rules, context) == skill:
                break
    return cells


def _flat(writer: EffectWriter, some: Iterable[Effect]) -> Cells:
    found: Cells = {}
    for effect in some:
        cells = {name: text for name, text in (writer.columns(effect) or {}).items() if text}
        if "status" in cells and "status" in found:
            cells["status"] = f"{found['status']}/{cells['status']}"
        found |= cells
    return found


def native_monsters(table: Table, pack: LoadedPack) -> Iterator[Cells]:
    elements = pack.rules.vocabulary.element_names
    for place, cells in table.cells(CuhabotMonsterRow):
        species = pack.world.species[place.id or 0]
        monster = species.monster
        yield {name: text for name, text in cells.items() if name in MonsterRow.model_fields} | {
            "type": species.kind,
            "element": "/".join(elements[each] for each in monster.elements),
            "dungeon": _ids(species.dungeons),
            "skills": _ids(monster.bag),
            "phases": " | ".join(f"{points(phase.threshold)}%" for phase in monster.phases),
            "drops": _ids(species.drops),
            "group": _ids(species.group),
            "note": _note(
                table, place, CuhabotMonsterRow, ["skills", "passive", "phases", "drops"]
            ),
        }


def _ids(ids: Iterable[int]) -> str:
    """With `; `, since a spreadsheet takes `2/4` for a date and `2,400` for a number."""
    runs = ((id_, len(list(run))) for id_, run in groupby(ids))
    return "; ".join(f"{id_}x{copies}" if copies > 1 else str(id_) for id_, copies in runs)


def _note(table: Table, place: Place, model: type[PackRow], prose: list[str]) -> str:
    """What no native column holds, each under its header."""
    grid = table.grid
    cells = zip(grid.rows[grid.header], grid.rows[(place.row or 0) - 1], strict=False)
    return "\n".join(
        f"{title}: {text}"
        for title, text in cells
        if model.columns().get(title) in (None, "note", *prose)
        if not (is_blank(text) or is_nothing(text))
    )
