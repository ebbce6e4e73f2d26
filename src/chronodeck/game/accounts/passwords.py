"""Hashing and checking passwords."""

import secrets
import threading
import unicodedata
from functools import cached_property

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from chronodeck.errors import N_, InputError

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 200
_HASHES_AT_ONCE = 2  # each takes 19 MB


class Passwords:
    def __init__(self) -> None:
        self._hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        self._hashing = threading.Semaphore(_HASHES_AT_ONCE)

    def hash(self, password: str) -> str:
        if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
            raise InputError(
                N_("A password has {least} to {most} characters."),
                least=SHORTEST_PASSWORD,
                most=LONGEST_PASSWORD,
            )
        with self._hashing:
            return self._hasher.hash(unicodedata.normalize("NFKC", password))

    @cached_property
    def decoy(self) -> str:
        """Checked for a name that has no account, so that the answer takes as long."""
        return self.hash(secrets.token_hex())

    def matches(self, password: str, hashed: str) -> bool:
        try:
            with self._hashing:
                return self._hasher.verify(hashed, unicodedata.normalize("NFKC", password))
        except VerificationError:
            return False
