"""Korean and English. Messages are written in English and translated by gettext catalogue."""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from chronodeck.battle.model.entities import Name
from chronodeck.content.face import Face
from chronodeck.errors import N_, InputError, Message, message_of

LANGUAGES = ("en", "ko")
_HERO = N_("Hero")

# A translation writes both forms of a particle after a name, and the name decides between them.
_PARTICLES = {
    "이(가)": ("이", "가"),
    "을(를)": ("을", "를"),
    "은(는)": ("은", "는"),
    "과(와)": ("과", "와"),
    "으로(로)": ("으로", "로"),
}
_FIELD_AND_PARTICLE = re.compile(r"{(\w+)}(" + "|".join(map(re.escape, _PARTICLES)) + ")")
_READINGS = dict(zip("0123456789%", "영일이삼사오육칠팔구트", strict=True))
_FINALS = 28  # Hangul syllables come in runs of this many, the first without a final consonant
_RIEUL = 8  # the final consonant that takes 로, as a vowel does


def with_particles(wording: str, values: Mapping[str, object]) -> str:
    """Both forms stay after a name that ends in neither Hangul nor a figure."""

    def choose(found: re.Match[str]) -> str:
        last = str(values.get(found[1], ""))[-1:]
        last = _READINGS.get(last, last)
        if not "가" <= last <= "힣":
            return found[0]
        closed, opened = _PARTICLES[found[2]]
        final = (ord(last) - ord("가")) % _FINALS
        is_open = final == 0 or (final == _RIEUL and opened == "로")
        return f"{{{found[1]}}}{opened if is_open else closed}"

    return _FIELD_AND_PARTICLE.sub(choose, wording)


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    folder = files("chronodeck") / "locale"
    if (parsed := folder / f"{code}.json").is_file():  # a published site carries no Babel
        return dict(json.loads(parsed.read_bytes()))
    from babel.messages.pofile import read_po

    with (folder / f"{code}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


class Language:
    def __init__(self, code: str, face: Face | None = None) -> None:
        """With a pack's `face`, it has that pack's words for the hero and for `{currency}`."""
        if code not in LANGUAGES:
            raise InputError("The language must be en or ko, not {code!r}.", code=code)
        self.code = code
        self._messages = catalogue(code)
        self.currency = self.name(face.currency) if face else "G"
        self.hero = (face and self.name(face.hero)) or self._messages.get(_HERO, _HERO)

    def money(self, amount: int) -> str:
        return f"{amount:,} {self.currency}"

    def __call__(self, message: str, /, **values: object) -> str:
        wording, values["currency"] = self._messages.get(message), self.currency
        return (with_particles(wording, values) if wording else message).format_map(values)

    def opened(self, opening: str, rest: str) -> str:
        """English sets an opening phrase off with a comma, and Korean does not."""
        return f"{opening}{' ' if self.code == 'ko' else ', '}{rest}" if opening else rest

    def name(self, name: Name) -> str:
        return name.ko if self.code == "ko" else name.en

    def error(self, error: InputError) -> str:
        return self.message(message_of(error))

    def message(self, text: str) -> str:
        if not isinstance(text, Message):
            return text
        if not text._values:
            return self._messages.get(text._template) or text._template
        return self(text._template, **{k: self._value(v) for k, v in text._values.items()})

    def _value(self, value: object) -> object:
        if isinstance(value, Message):
            return self.message(value)
        return self.name(value) if isinstance(value, Name) else value
