"""What a command changed, as the rows to write."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Table

from chronodeck.battle.model.rules import Rules
from chronodeck.progression.levels import proficiency_at
from chronodeck.progression.profile import Profile
from chronodeck.storage import schema

Row = dict[str, Any]

OWN_COLUMNS = {column.name for column in schema.user.c} & Profile.model_fields.keys()
# A field of the profile that is a mapping: its table, key column and value column.
MAPPINGS = {
    "deck": (schema.deck, "slot_index", "skill_id"),
    "books": (schema.book, "skill_id", "skill_id"),
    "uses": (schema.proficiency, "skill_id", "use_count"),
    "materials": (schema.material, "element", "amount"),
    "mastery": (schema.mastery, "node_id", "grade"),
    "cleared": (schema.cleared, "dungeon_id", "deepest_level"),
    "rooms": (schema.room, "room_id", "moves"),
    "quests": (schema.quest, "quest_id", "progress"),
    "saved_decks": (schema.saved_deck, "name", "skill_ids"),
}


@dataclass(frozen=True)
class Stored:
    profile: Profile
    version: int


@dataclass(frozen=True)
class Write:
    """One player's rows of one table, without their `user_id`."""

    verb: Literal["insert", "update", "delete"]
    table: Table
    rows: list[Row]
    key: str = ""  # the column by which an update or a delete finds a row


class Changes:
    def __init__(self, before: Stored | None, after: Profile, rules: Rules) -> None:
        self.is_first = before is None
        self.version = 1 if before is None else before.version + 1
        earlier = None if before is None else before.profile
        old = {} if earlier is None else vars(earlier)
        changed = {name for name, now in vars(after).items() if name not in old or old[name] != now}
        self.user = after.model_dump(mode="json", include=OWN_COLUMNS & changed) | {
            "version": self.version,
            "deepest": max(after.cleared.values(), default=0),
        }
        self.writes = [
            write
            for field in MAPPINGS
            if field in changed
            for write in _writes_of(field, earlier, after, rules)
            if write.rows
        ]

    def book_gold(self, entries: Sequence[tuple[int, str]]) -> None:
        if rows := [
            {"version": self.version, "entry": entry, "amount": amount, "reason": reason}
            for entry, (amount, reason) in enumerate(entries)
        ]:
            self.writes.append(Write("insert", schema.ledger, rows))

    def remember(self, key: str, digest: str, notices: list[Any]) -> None:
        row = {"idempotency_key": key, "digest": digest, "notices": notices}
        self.writes.append(Write("insert", schema.command, [row | {"version": self.version}]))


def _writes_of(field: str, before: Profile | None, after: Profile, rules: Rules) -> Iterator[Write]:
    table, key, value = MAPPINGS[field]
    old, new = _as_mapping(before, field), _as_mapping(after, field)
    changed = [{key: k, value: v} for k, v in new.items() if old.get(k) != v]
    if table is schema.proficiency:
        for row in changed:
            row["proficiency_level"] = proficiency_at(rules, row[value]).level
    yield Write("delete", table, [{key: gone} for gone in old.keys() - new.keys()], key)
    yield Write("update", table, [row for row in changed if row[key] in old], key)
    yield Write("insert", table, [row for row in changed if row[key] not in old])


def _as_mapping(profile: Profile | None, field: str) -> dict[Any, Any]:
    value = {} if profile is None else getattr(profile, field)
    if isinstance(value, list):
        return dict(enumerate(value))
    return {item: item for item in value} if isinstance(value, set) else value
