"""Signing up, logging in, and one hero on the web and in Discord."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from chronodeck.errors import N_, InputError
from chronodeck.game.accounts.codes import code_holder, issue_code, spend_code
from chronodeck.game.accounts.names import checked_name, login_of, look_alikes
from chronodeck.game.accounts.passwords import Passwords
from chronodeck.progression.world import World
from chronodeck.storage.accounts import Account, AccountRows
from chronodeck.storage.database import Database
from chronodeck.storage.schema import LONGEST_NAME
from chronodeck.storage.standings import Standing, standings

T = TypeVar("T")

SESSION_SECONDS = 30 * 24 * 3600
CODE_MINUTES = 15
OPERATOR_CODE_HOURS = 24

_SESSION, _LINK, _RESET = "session", "link", "reset"
_WINDOW_SECONDS = CODE_MINUTES * 60
# Attempts in one window.
_A_NAME, _AN_ADDRESS, _NEW_ACCOUNTS = 10, 50, 20


class TooMany(InputError):
    """A limit on how often something may be done."""


class NotLoggedIn(InputError):
    """A request with no session, or a wrong password."""


@dataclass(frozen=True)
class LinkOffer:
    """What linking would join. A level of None means that the side has no hero yet."""

    name: str
    web_level: int | None
    discord_level: int | None


def _new_account(name: str, **values: str) -> Account:
    return Account(secrets.token_hex(12), name, secrets.token_hex(12), **values)


class Accounts:
    def __init__(self, database: Database, clock: Callable[[], datetime]) -> None:
        self._database = database
        self._clock = clock
        self._passwords = Passwords()

    def _now(self) -> int:
        return int(self._clock().timestamp())

    def _write(self, work: Callable[[AccountRows], T]) -> T:
        now = self._now()
        return self._database.write(lambda connection: work(AccountRows(connection, now)))

    def _read(self, work: Callable[[AccountRows], T]) -> T:
        now = self._now()
        return self._database.read(lambda connection: work(AccountRows(connection, now)))

    def _limit(self, subject: str, most: int) -> None:
        """Counted before the attempt is judged, so that many at once cannot slip through."""
        if self._write(lambda rows: rows.count_attempt(subject, _WINDOW_SECONDS)) > most:
            raise TooMany(N_("Too many attempts. Wait {minutes} minutes."), minutes=CODE_MINUTES)

    def register(self, name: str, password: str, address: str) -> str:
        """Returns a session. A repeat, as after an answer that was lost, logs in."""
        name = checked_name(name)
        login = login_of(name)
        self._limit(f"register {address}", _NEW_ACCOUNTS)
        new = _new_account(name, login=login, password_hash=self._passwords.hash(password))

        def add(rows: AccountRows) -> str | None:
            is_taken = any(rows.find(login=each) for each in look_alikes(login))
            return None if is_taken else _begin_session(rows, rows.add(new))

        try:
            return self._write(add) or self.log_in(name, password, address)
        except NotLoggedIn:
            raise InputError(N_("That name is taken.")) from None

    def log_in(self, name: str, password: str, address: str) -> str:
        login = login_of(name)
        self._limit(f"address {address}", _AN_ADDRESS)
        self._limit(f"name {login}", _A_NAME)
        found = self._read(lambda rows: rows.find(login=login)) if login.isprintable() else None
        hashed = (found and found.password_hash) or self._passwords.decoy
        is_right = self._passwords.matches(password, hashed)

        def admit(rows: AccountRows) -> str:
            # The password may have been reset while this one was being checked.
            if found is None or not is_right or rows.find(lock=True, id=found.id) != found:
                raise NotLoggedIn(N_("The name or the password is wrong."))
            rows.forgive(f"address {address}")
            rows.forget_attempts(f"name {login}")
            return _begin_session(rows, found)

        return self._write(admit)

    def log_out(self, session: str) -> None:
        self._write(lambda rows: rows.spend(session))

    def holder(self, session: str) -> Account:
        found = self._read(lambda rows: rows.holder(session, _SESSION)) if session else None
        if found is None:
            raise NotLoggedIn(N_("Log in first."))
        return found

    def change_password(self, account: Account, old: str, new: str) -> str:
        """Ends every session of the account, and returns a new one."""
        self._limit(f"name {account.login}", _A_NAME)
        if not self._passwords.matches(old, account.password_hash or self._passwords.decoy):
            raise InputError(N_("That is not your password."))
        hashed = self._passwords.hash(new)
        return self._write(lambda rows: _set_password(rows, account, hashed))

    def named(self, name: str) -> Account:
        """By its login, or else by its Discord user's id."""
        found = self._read(
            lambda rows: rows.find(login=login_of(name)) or rows.find(discord_id=name)
        )
        if found is None:
            raise InputError("There is no account named {name!r}.", name=name)
        return found

    def reset_code(self, account: Account, seconds: int = _WINDOW_SECONDS) -> str:
        if account.login is None:
            raise InputError(N_("You have no password yet: link a web account with /link first."))
        return self._write(lambda rows: issue_code(rows, account, _RESET, seconds))

    def reset_password(self, code: str, password: str, address: str) -> str:
        """Ends every session of the account, and returns a new one."""
        self._limit(f"address {address}", _AN_ADDRESS)
        hashed = self._passwords.hash(password)
        return self._write(lambda rows: _set_password(rows, spend_code(rows, code, _RESET), hashed))

    def of_discord(self, discord_id: int, name: str) -> Account:
        """Made on first use. One with no web account follows the player's name in Discord."""
        name = "".join(filter(str.isprintable, name))[:LONGEST_NAME]
        found = self._read(lambda rows: rows.find(discord_id=str(discord_id)))
        if found is not None and (found.login is not None or found.name == name):
            return found

        def settle(rows: AccountRows) -> Account:
            known = rows.find(lock=True, discord_id=str(discord_id))
            if known is None:
                return rows.add(_new_account(name, discord_id=str(discord_id)))
            if known.login is None:
                rows.change(known.id, name=name)
            return known

        return self._write(settle)

    def link_code(self, account: Account) -> str:
        if account.discord_id is not None:
            raise InputError(N_("This account is linked already."))
        return self._write(lambda rows: issue_code(rows, account, _LINK, _WINDOW_SECONDS))

    def link_offer(self, code: str, guest: Account) -> LinkOffer:
        self._limit(f"link {guest.discord_id}", _A_NAME)

        def look(rows: AccountRows) -> LinkOffer:
            _require_unlinked(guest)
            host = code_holder(rows, code, _LINK)
            return LinkOffer(host.name, *map(rows.hero_level, (host.hero_id, guest.hero_id)))

        return self._read(look)

    def link(self, code: str, guest: Account, keep_discord_hero: bool) -> None:
        """The hero that is not kept is archived whole."""

        def join(rows: AccountRows) -> None:
            host = spend_code(rows, code, _LINK)
            for account in (guest, host):
                _require_unlinked(rows.find(lock=True, id=account.id))
            kept, other = (guest, host) if keep_discord_hero else (host, guest)
            rows.remove(guest.id)
            rows.change(host.id, discord_id=guest.discord_id, hero_id=kept.hero_id)
            if rows.hero_level(other.hero_id) is not None:
                rows.archive(other.hero_id, host.id)

        self._write(join)

    def leaders(self, world: World, hero_id: str) -> list[Standing]:
        """Where clears open depths, the deepest clear says more of a player than the level."""
        depth_first = world.economy.clear_opens > 0
        return self._database.read(lambda connection: standings(connection, hero_id, depth_first))


def _require_unlinked(account: Account | None) -> None:
    if account is None or None not in (account.login, account.discord_id):
        raise InputError(N_("This account is linked already."))


def _set_password(rows: AccountRows, account: Account, hashed: str) -> str:
    rows.change(account.id, password_hash=hashed)
    rows.revoke(account.id, _SESSION, _LINK)
    rows.forget_attempts(f"name {account.login}")
    return _begin_session(rows, account)


def _begin_session(rows: AccountRows, account: Account) -> str:
    session = secrets.token_urlsafe(32)
    rows.issue(session, _SESSION, account.id, SESSION_SECONDS)
    return session
