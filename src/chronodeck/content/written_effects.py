"""Each skill's whole effect as one JSON object, in the words of the pack's own tables."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from chronodeck.battle.model.triggers import SKILL
from chronodeck.content.pack import LoadedPack
from chronodeck.content.readers.skill_table import EffectFields, SkillRow
from chronodeck.tables import cells
from chronodeck.tables.words import is_blank

Json = dict[str, Any]

_EFFECT_COLUMNS = (*EffectFields.model_fields, "keywords", "config")
_JSON_COLUMNS = ("status", "payoff", "config")
_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")


def written_effects(pack: LoadedPack) -> dict[int, Json]:
    """The effect's columns, the keys of its `effect_json`, and the skill's rows of `triggers`."""
    found: dict[int, Json] = defaultdict(dict)
    for sheet in pack.snapshot.sheets("skills"):
        for _, key, row in pack.snapshot.rows("skills", sheet):
            id_ = _typed(key.strip())
            if id_ in pack.catalogue.skills:
                found[int(id_)] = _effect(_filled(row))
    rows = {
        (sheet.label, place + 1): _filled(row)
        for sheet in pack.snapshot.sheets("triggers")
        for place, _, row in pack.snapshot.rows("triggers", sheet)
    }
    for entry in pack.trigger_rows:
        if entry.trigger.owner_kind == SKILL:
            row = rows[entry.place.file, entry.place.row or 0]
            told = {n.rstrip("_"): _typed(t) for n, t in row.items() if n not in ("owner", "note")}
            found[int(entry.owner)].setdefault("triggers", []).append(told)
    return found


def _filled(row: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in row.items() if not is_blank(text)}


def _effect(row: Mapping[str, str]) -> Json:
    effect = {
        name: cells.json_value(text) if name in _JSON_COLUMNS and "{" in text else _typed(text)
        for name, text in row.items()
        if name in _EFFECT_COLUMNS
    }
    columns = SkillRow.columns()
    keys = cells.json_object(row.get("effect_json", "{}"))
    return effect | {columns.get(key) or key: value for key, value in keys.items()}


def _typed(text: str) -> str | float:
    if not _NUMBER.fullmatch(text):
        return text
    return int(float(text)) if float(text).is_integer() else float(text)
