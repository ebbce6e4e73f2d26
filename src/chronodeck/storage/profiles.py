"""Reading and writing profiles, their ledger and their record of commands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import (
    Connection,
    Delete,
    Executable,
    Table,
    Update,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from chronodeck.battle.rules import Rules
from chronodeck.progression.levels import proficiency_at
from chronodeck.progression.profile import Profile
from chronodeck.storage import schema

# A retry older than this many commands meets the version guard instead.
KEYS_KEPT = 1000
_KEYS_DROPPED_EVERY = 100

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

# Built once, since building a statement takes longer than running it.
_IS_OWN = schema.user.c.id == bindparam("own")
_USER = select(schema.user).where(_IS_OWN)
_VERSION = select(schema.user.c.version).where(_IS_OWN)
_LOCKED_VERSION = _VERSION.with_for_update()
_UPDATE_USER = update(schema.user).where(_IS_OWN)
_RECALL = select(schema.command).filter_by(
    user_id=bindparam("own"), idempotency_key=bindparam("key")
)
_REMEMBER = insert(schema.command)


@cache
def _rows_of(table: Table, key: str) -> Executable:
    return select(table).where(table.c.user_id == bindparam("own")).order_by(table.c[key])


@cache
def _at(verb: Callable[[Table], Update | Delete], table: Table, key: str) -> Executable:
    return verb(table).where(table.c.user_id == bindparam("own"), table.c[key] == bindparam("item"))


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
        self.user_id = user_id
        self._own = {"own": user_id}

    def version(self, lock: bool = False) -> int | None:
        """The lock is what keeps one player's commands in single file, across all processes."""
        query = _LOCKED_VERSION if lock else _VERSION
        version: int | None = self._connection.scalar(query, self._own)
        return version

    def load(self) -> Stored | None:
        """Under the lock, or in a snapshot."""
        row = self._connection.execute(_USER, self._own).mappings().first()
        if row is None:
            return None
        data: dict[str, Any] = {column: row[column] for column in _OWN_COLUMNS}
        for field, (table, key, value) in _MAPPINGS.items():
            rows = self._connection.execute(_rows_of(table, key), self._own).mappings()
            data[field] = {each[key]: each[value] for each in rows}
        data["deck"] = list(data["deck"].values())
        data["books"] = set(data["books"])
        return Stored(Profile.model_validate(data), row["version"])

    def save(self, before: Stored | None, after: Profile, rules: Rules) -> int:
        """Write what changed, and return the new version."""
        version = 1 if before is None else before.version + 1
        earlier = None if before is None else before.profile
        news = {f for f, value in after if earlier is None or value != getattr(earlier, f)}
        values = after.model_dump(mode="json", include=_OWN_COLUMNS & news) | {"version": version}
        if before is None:
            self._connection.execute(insert(schema.user).values(id=self.user_id, **values))
        else:
            self._connection.execute(_UPDATE_USER, values | self._own)
        for field, (table, key, value) in _MAPPINGS.items():
            if field not in news:
                continue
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
        for gone in old - new:
            self._connection.execute(_at(delete, table, key), self._own | {"item": gone})
        if kept := [
            row | self._own | {"item": item} for item, row in changed.items() if item in old
        ]:
            self._connection.execute(_at(update, table, key), kept)
        if added := [row | {"user_id": self.user_id} for i, row in changed.items() if i not in old]:
            self._connection.execute(insert(table), added)

    def book_gold(self, version: int, entries: Sequence[tuple[int, str]]) -> None:
        for entry, (amount, reason) in enumerate(entries):
            row = {"version": version, "entry": entry, "amount": amount, "reason": reason}
            self._connection.execute(insert(schema.ledger), row | {"user_id": self.user_id})

    def gold_totals(self) -> tuple[int, int]:
        """All that was earned, and all that was spent."""
        amount = schema.ledger.c.amount
        total = select(func.sum(amount)).where(schema.ledger.c.user_id == self.user_id)
        earned = self._connection.scalar(total.where(amount > 0)) or 0
        return int(earned), -int(self._connection.scalar(total.where(amount < 0)) or 0)

    def recall(self, key: str) -> tuple[str, list[Any]] | None:
        """The digest and the notices of the command that had this idempotency key."""
        row = self._connection.execute(_RECALL, self._own | {"key": key}).first()
        return None if row is None else (row.digest, row.notices)

    def remember(self, key: str, version: int, digest: str, notices: list[Any]) -> None:
        table = schema.command
        row = {"idempotency_key": key, "version": version, "digest": digest, "notices": notices}
        self._connection.execute(_REMEMBER, row | {"user_id": self.user_id})
        if version % _KEYS_DROPPED_EVERY == 0:
            too_old = table.c.version <= version - KEYS_KEPT
            self._connection.execute(delete(table).filter_by(user_id=self.user_id).where(too_old))
