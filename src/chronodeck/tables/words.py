"""The words that tables may use, in English and Korean, in any letter case."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from chronodeck.errors import InputError, Message, message_of

_IGNORED = re.compile(r"[\s_\-]+")
_LONGEST_QUOTE = 60


def is_blank(cell: str) -> bool:
    return cell.casefold() in ("", "-", "–", "—", "n/a")


def is_nothing(text: str) -> bool:
    return fold(text) in ("none", "없음", "")


def fold(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKC", text).casefold())


def quote(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…")


def split_names(text: str, names: Iterable[str]) -> list[str]:
    """The items of a comma-separated list, in which one of `names` may hold commas itself."""
    wholes = sorted((name for name in names if re.search("[,，]", name)), key=len, reverse=True)
    item = rf"\s*+(?:{'|'.join(map(re.escape, wholes))})?[^,，]*"
    return [each.strip() for each in re.findall(item, text, re.IGNORECASE) if each.strip()]


def nearest(text: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    # Comparing jamo finds a one-letter slip in a short Korean name.
    by_letters = {unicodedata.normalize("NFD", fold(word)): word for word in known}
    letters = unicodedata.normalize("NFD", fold(text[:_LONGEST_QUOTE]))
    matches = get_close_matches(letters, by_letters, n=1, cutoff=likeness)
    return by_letters[matches[0]] if matches else None


def suggestion(text: str, known: Iterable[str]) -> str:
    match = nearest(text, known)
    return Message(" Did you mean {match!r}?", match=match) if match else ""


class Words:
    """A closed set of ids, each with its other spellings."""

    def __init__(self, what: str, spellings: Mapping[str, Iterable[str]], table: str = "") -> None:
        """`what` names one of them in a message, and is marked for translation.

        `table` is where a pack can define more of them.
        """
        self._table = table
        self._what = Message(what)
        self.spellings = {word: (word, *others) for word, others in spellings.items()}
        self._ids = {fold(s): word for word, each in self.spellings.items() for s in each}
        self._ids |= {fold(word): word for word in spellings}
        # Folding drops hyphens, which alone tell a grade A- from A.
        self._exact = {word.casefold(): word for word in spellings}

    def get(self, text: str) -> str | None:
        return self._exact.get(text.strip().casefold()) or self._ids.get(fold(text))

    def suggest(self, text: str) -> str:
        return suggestion(text, (s for each in self.spellings.values() for s in each))

    def read(self, text: object) -> str:
        word = self.get(str(text))
        if word is None:
            hint = self.suggest(str(text)) or Message(
                " Use one of: {names}.", names=", ".join(self.spellings)
            )
            if self._table:
                hint = Message(
                    "{hint} The {table} table defines them; a pack can have its own.",
                    hint=hint,
                    table=self._table,
                )
            raise ValueError(
                Message("{text} is no {what}.{hint}", text=quote(text), what=self._what, hint=hint)
            )
        return word

    def require(self, text: str) -> str:
        """As `read`, for an argument and not a cell."""
        try:
            return self.read(text)
        except ValueError as error:
            raise InputError(message_of(error)) from error


def spelled(**spellings: str) -> dict[str, list[str]]:
    """Spellings written as `fire="화염/불"`."""
    return {word: others.split("/") if others else [] for word, others in spellings.items()}


YES_OR_NO = Words(
    "yes or no", spelled(yes="y/true/1/on/예/네/참", no="n/false/0/off/아니오/아니요/거짓")
)
