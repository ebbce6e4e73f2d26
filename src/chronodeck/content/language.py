"""Korean and English. Messages are written in English and translated by gettext catalogue."""

from functools import cache
from importlib.resources import files

from chronodeck.battle.model import Name
from chronodeck.errors import InputError, Phrase

LANGUAGES = ("en", "ko")


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    from babel.messages.pofile import read_po

    with (files("chronodeck") / "locale" / f"{code}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


class Language:
    def __init__(self, code: str) -> None:
        if code not in LANGUAGES:
            raise InputError("The language must be en or ko, not {code!r}.", code=code)
        self.code = code
        self._messages = catalogue(code)

    def __call__(self, message: str, /, **values: object) -> str:
        return (self._messages.get(message) or message).format(**values)

    def name(self, name: Name) -> str:
        return name.ko if self.code == "ko" else name.en

    def error(self, error: InputError) -> str:
        if error._template not in self._messages:
            return str(error)
        return self(error._template, **{k: self._value(v) for k, v in error._values.items()})

    def _value(self, value: object) -> object:
        if isinstance(value, Phrase):
            return self._messages.get(value) or value
        return self.name(value) if isinstance(value, Name) else value
