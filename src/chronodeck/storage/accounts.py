"""The rows of accounts, tokens and counted attempts."""

import hashlib
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from chronodeck.storage.schema import account, archive, attempt, token, user

TOKENS_KEPT = 20  # of each kind, for an account; a new one ends the oldest

_BY_TOKEN = (
    select(account)
    .join(token)
    .where(token.c.hash == bindparam("hash"), token.c.kind == bindparam("kind"))
    .where(token.c.expires > bindparam("now"))
)


@dataclass(frozen=True, repr=False)
class Account:
    id: str
    name: str
    hero_id: str
    login: str | None = None
    password_hash: str | None = None
    discord_id: str | None = None


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class AccountRows:
    """Within one transaction. `now` is in seconds."""

    def __init__(self, connection: Connection, now: int) -> None:
        self._connection = connection
        self._now = now

    def find(self, lock: bool = False, **values: str) -> Account | None:
        query = select(account).filter_by(**values)
        row = self._connection.execute(query.with_for_update() if lock else query).first()
        return None if row is None else Account(**row._asdict())

    def add(self, new: Account) -> Account:
        self._connection.execute(insert(account), asdict(new))
        return new

    def change(self, id_: str, **values: Any) -> None:
        self._connection.execute(update(account).filter_by(id=id_).values(values))

    def remove(self, id_: str) -> None:
        self._connection.execute(delete(account).filter_by(id=id_))

    def hero_level(self, hero_id: str) -> int | None:
        level: int | None = self._connection.scalar(select(user.c.level).filter_by(id=hero_id))
        return level

    def archive(self, hero_id: str, owner: str) -> None:
        row = {"user_id": hero_id, "account_id": owner, "archived": self._now}
        self._connection.execute(insert(archive), row)
        self._connection.execute(update(user).filter_by(id=hero_id).values(is_ranked=False))

    def issue(self, secret: str, kind: str, owner: str, seconds: int) -> None:
        expired = delete(token).where(token.c.account_id == owner, token.c.expires <= self._now)
        self._connection.execute(expired)
        held = select(token.c.hash).filter_by(account_id=owner, kind=kind)
        newest_first = self._connection.scalars(held.order_by(token.c.expires.desc())).all()
        if oldest := newest_first[TOKENS_KEPT - 1 :]:
            self._connection.execute(delete(token).where(token.c.hash.in_(oldest)))
        row = {"hash": _hash(secret), "kind": kind, "expires": self._now + seconds}
        self._connection.execute(insert(token), row | {"account_id": owner})

    def holder(self, secret: str, kind: str) -> Account | None:
        values = {"hash": _hash(secret), "kind": kind, "now": self._now}
        row = self._connection.execute(_BY_TOKEN, values).first()
        return None if row is None else Account(**row._asdict())

    def spend(self, secret: str) -> bool:
        """False if another transaction was quicker."""
        return self._connection.execute(delete(token).filter_by(hash=_hash(secret))).rowcount == 1

    def revoke(self, owner: str, *kinds: str) -> None:
        own = delete(token).where(token.c.account_id == owner, token.c.kind.in_(kinds))
        self._connection.execute(own)

    def count_attempt(self, subject: str, seconds: int) -> int:
        """How many there have been, this one included, since the first of this window."""
        self._connection.execute(delete(attempt).where(attempt.c.expires <= self._now))
        own = attempt.c.subject == _hash(subject)
        count = attempt.c["count"]
        if self._connection.execute(update(attempt).where(own).values(count=count + 1)).rowcount:
            return int(self._connection.scalars(select(count).where(own)).one())
        row = {"subject": _hash(subject), "count": 1, "expires": self._now + seconds}
        self._connection.execute(insert(attempt), row)
        return 1

    def forgive(self, subject: str) -> None:
        """Take back the attempt that was last counted."""
        own = update(attempt).filter_by(subject=_hash(subject))
        self._connection.execute(own.values(count=attempt.c["count"] - 1))

    def forget_attempts(self, subject: str) -> None:
        self._connection.execute(delete(attempt).filter_by(subject=_hash(subject)))
