"""Ties a database to its pack, and keeps the `Grade` and `Skill` tables in step with it."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Table, case, insert, select, update

from chronodeck.battle.model.effects import OF_ATTACK, Apply, Heal, Hit, leaf_effects
from chronodeck.battle.model.elements import PHYSICAL
from chronodeck.battle.model.entities import Skill
from chronodeck.battle.model.quantities import PERCENT
from chronodeck.content.pack import LoadedPack
from chronodeck.content.written_effects import written_effects
from chronodeck.errors import InputError
from chronodeck.storage import schema
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language

Values = dict[str, Any]


def _meta(connection: Connection) -> dict[str, str]:
    return {row.name: row.value for row in connection.execute(select(schema.meta))}


def require_own_pack(connection: Connection, pack: LoadedPack) -> None:
    meta = _meta(connection)
    if meta.get("pack", pack.id) != pack.id:
        raise InputError(
            "This database belongs to pack {owner!r}, not {pack!r}; it was not changed. "
            "Open it with that pack, or choose another --db.",
            owner=meta["pack"],
            pack=pack.id,
        )


def sync_pack(connection: Connection, pack: LoadedPack) -> None:
    if _meta(connection).get("fingerprint") == pack.fingerprint:
        return
    grade_ids = {name: place for place, name in enumerate(pack.rules.grades, 1)}
    grades = (
        {
            "id": grade_ids[grade.id],
            "name": grade.id,
            "multiplier": grade.multiplier,
            "drop_weight": grade.drop_weight,
            "unlock_level": grade.unlock_level,
        }
        for grade in pack.rules.grades.values()
    )
    _put(connection, schema.grade, "id", grades)
    say = Describer(pack.catalogue, Language("en"))
    written = written_effects(pack)
    skills = (_skill_row(s, written[s.id], grade_ids, say) for s in pack.catalogue.skills.values())
    _put(connection, schema.skill, "id", skills)
    held = schema.proficiency.c
    steps = [(held.use_count >= step.uses, step.level) for step in reversed(pack.rules.proficiency)]
    level = case(*steps, else_=1)
    changed = update(schema.proficiency).where(held.proficiency_level != level)
    connection.execute(changed.values(proficiency_level=level))
    stamps = {"pack": pack.id, "fingerprint": pack.fingerprint}
    _put(connection, schema.meta, "name", ({"name": k, "value": v} for k, v in stamps.items()))


def admit_skills(connection: Connection, ids: Iterable[int]) -> None:
    """Give a row to each skill that an imported profile holds and this database never saw."""
    for id_ in set(ids) - set(connection.scalars(select(schema.skill.c.id))):
        connection.execute(insert(schema.skill).values(id=id_, name=f"#{id_}"))


def _put(connection: Connection, table: Table, key: str, rows: Iterable[Values]) -> None:
    known = set(connection.scalars(select(table.c[key])))
    new = []
    for row in rows:
        if row[key] in known:
            connection.execute(update(table).where(table.c[key] == row[key]).values(row))
        else:
            new.append(row)
    if new:
        connection.execute(insert(table), new)


def _skill_row(skill: Skill, written: Values, grade_ids: dict[str, int], say: Describer) -> Values:
    effects = leaf_effects(skill)
    ratios = [e.ratio for e in effects if isinstance(e, Hit) and e.basis == OF_ATTACK]
    elements = say.rules.vocabulary.element_names[PHYSICAL + 1 :]  # physical is stored as none
    # However the row wrote these two, a query finds them here.
    summary = {
        "status": [_status(skill, effect) for effect in effects if isinstance(effect, Apply)],
        "heal_percent": round(sum(e.share for e in effects if isinstance(e, Heal)) * 100, 4),
    }
    return {
        "id": skill.id,
        "name": skill.name.ko[: schema.LONGEST_NAME],
        "description": say.skill(skill),
        "type": skill.type,
        "element": next((name for name in skill.keywords if name in elements), "none"),
        "grade_id": grade_ids[skill.grade],
        "damage_percent": round(ratios[0] * 100) if ratios else 0,
        "effect_json": written | {key: value for key, value in summary.items() if value},
        "skill_book_item_id": skill.id,
    }


def _status(skill: Skill, apply: Apply) -> Values:
    chance = apply.own_chance()
    turns = apply.turns or apply.keyword.base_turns
    status = {"type": apply.keyword.name, "chance": round(chance * 100, 4), "duration": turns}
    own = {"stacks": apply.stacks, "permanent": apply.permanent}
    for modifier in skill.overrides:
        if modifier.quantity.slot == apply.keyword.main:
            scale = 100 if modifier.quantity.unit == PERCENT else 1
            status["value"] = round(modifier.value * scale, 4)
    return status | {key: value for key, value in own.items() if value}
