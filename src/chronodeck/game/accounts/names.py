"""Which names an account may have, and which names count as the same."""

import re
import unicodedata

from chronodeck.errors import N_, InputError

_SHAPE = re.compile(r"\w[\w .-]{0,22}\w")
# By script, the letters that look like these Latin ones in one case or the other.
_LATIN = "abcehijkmnopstxyz"
_LOOK_ALIKES = {
    "LATIN": _LATIN,
    "CYRILLIC": "авсеніјкм-орѕтху-",
    "GREEK": "αβ-εηι-κμνορ-τχυζ",
}


def checked_name(given: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", given).split())
    # Vowel signs and tone marks are no letters to a pattern, but many scripts need them.
    shape = "".join("a" if unicodedata.category(c) in ("Mn", "Mc") else c for c in name[1:])
    if not _SHAPE.fullmatch(name[:1] + shape) or any(map(_is_invisible, name)):
        raise InputError(
            N_("A name has 2 to 24 letters or digits, with spaces, dots or dashes inside.")
        )
    if len(_scripts(name)) > 1:
        raise InputError(N_("A name cannot mix Latin, Cyrillic and Greek letters."))
    return name


def login_of(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def look_alikes(login: str) -> set[str]:
    """The login, and how each of the other scripts would spell what it looks like."""
    found = {login}
    for own in _scripts(login):
        for other in _LOOK_ALIKES.values():
            pairs = zip(_LOOK_ALIKES[own], other, strict=True)
            found.add(login.translate({ord(a): b for a, b in pairs if "-" not in (a, b)}))
    return found


def _scripts(name: str) -> set[str]:
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in name} & _LOOK_ALIKES.keys()


def _is_invisible(letter: str) -> bool:
    return bool(re.search("FILLER|VARIATION SELECTOR|JOINER", unicodedata.name(letter, "")))
