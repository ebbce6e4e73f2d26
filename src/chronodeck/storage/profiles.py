"""Reading and writing profiles, their ledger and their record of commands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Table, delete, func, insert, select, update

from chronodeck.battle.rules import Rules
from chronodeck.progression.levels import proficiency_at
from chronodeck.progression.profile import Profile
from chronodeck.storage import schema

# A retry older than this many commands meets the version guard instead.
KEYS_KEPT = 1000

_OWN_COLUMNS = {column.name for column in schema.user.c} - {"id", "version"}
# A field of the profile that is a mapping: its table, key column and value column.
_MAPPINGS = {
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


def _as_mapping(profile: Profile | None, field: str) -> dict[Any, Any]:
    value = {} if profile is None else getattr(profile, field)
    if isinstance(value, list):
        return dict(enumerate(value))
    return {item: item for item in value} if isinstance(value, set) else value


class Profiles:
    """One player's rows, within one transaction."""

    def __init__(self, connection: Connection, user_id: str) -> None:
        self._connection = connection
        self._user_id = user_id

    def load(self, lock: bool = False) -> Stored | None:
        query = select(schema.user).where(schema.user.c.id == self._user_id)
        row = (
            self._connection.execute(query.with_for_update() if lock else query).mappings().first()
        )
        if row is None:
            return None
        data: dict[str, Any] = {column: row[column] for column in _OWN_COLUMNS}
        for field, (table, key, value) in _MAPPINGS.items():
            rows = select(table).where(table.c.user_id == self._user_id).order_by(table.c[key])
            data[field] = {r[key]: r[value] for r in self._connection.execute(rows).mappings()}
        data["deck"] = list(data["deck"].values())
        data["books"] = set(data["books"])
        return Stored(Profile.model_validate(data), row["version"])

    def save(self, before: Stored | None, after: Profile, rules: Rules) -> int:
        """Write what changed, and return the new version."""
        version = 1 if before is None else before.version + 1
        values = after.model_dump(mode="json", include=_OWN_COLUMNS) | {"version": version}
        if before is None:
            self._connection.execute(insert(schema.user).values(id=self._user_id, **values))
        else:
            own_row = schema.user.c.id == self._user_id
            self._connection.execute(update(schema.user).where(own_row), values)
        earlier = None if before is None else before.profile
        for field, (table, key, value) in _MAPPINGS.items():
            old, new = _as_mapping(earlier, field), _as_mapping(after, field)
            changed = {k: {key: k, value: v} for k, v in new.items() if old.get(k) != v}
            if table is schema.proficiency:
                for row in changed.values():
                    row["proficiency_level"] = proficiency_at(rules, row[value]).level
            self._write(table, key, set(old), set(new), changed)
        return version

    def _write(
        self,
        table: Table,
        key: str,
        old: set[Any],
        new: set[Any],
        changed: dict[Any, dict[str, Any]],
    ) -> None:
        own = table.c.user_id == self._user_id
        for gone in old - new:
            self._connection.execute(delete(table).where(own, table.c[key] == gone))
        for item, row in changed.items():
            if item in old:
                self._connection.execute(update(table).where(own, table.c[key] == item), row)
            else:
                self._connection.execute(insert(table), row | {"user_id": self._user_id})

    def book_gold(self, version: int, entries: Sequence[tuple[int, str]]) -> None:
        for entry, (amount, reason) in enumerate(entries):
            row = {"version": version, "entry": entry, "amount": amount, "reason": reason}
            self._connection.execute(insert(schema.ledger), row | {"user_id": self._user_id})

    def gold_totals(self) -> tuple[int, int]:
        """All that was earned, and all that was spent."""
        amount = schema.ledger.c.amount
        total = select(func.sum(amount)).where(schema.ledger.c.user_id == self._user_id)
        earned = self._connection.scalar(total.where(amount > 0)) or 0
        return int(earned), -int(self._connection.scalar(total.where(amount < 0)) or 0)

    def recall(self, key: str) -> tuple[str, list[Any]] | None:
        """The digest and the notices of the command that had this idempotency key."""
        table = schema.command
        query = select(table).where(
            table.c.user_id == self._user_id, table.c.idempotency_key == key
        )
        row = self._connection.execute(query).first()
        return None if row is None else (row.digest, row.notices)

    def remember(self, key: str, version: int, digest: str, notices: list[Any]) -> None:
        table = schema.command
        row = {"idempotency_key": key, "version": version, "digest": digest, "notices": notices}
        self._connection.execute(insert(table), row | {"user_id": self._user_id})
        too_old = table.c.version <= version - KEYS_KEPT
        self._connection.execute(delete(table).where(table.c.user_id == self._user_id, too_old))
