"""Korean and English. Messages are written in English and translated by gettext catalogue."""

from functools import cache
from importlib.resources import files

from chronodeck.battle.model.entities import Name
from chronodeck.errors import InputError, Message, message_of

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
