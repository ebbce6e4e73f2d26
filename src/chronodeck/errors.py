"""The one error that bad input raises, in every layer, and messages that can be translated."""

from collections.abc import Callable
from functools import partial


class Message(str):
    """English text that keeps its template and values, so that `Language` can say it again."""

    _template: str
    _values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> "Message":
        if isinstance(template, Message):
            return template
        message = super().__new__(cls, template.format(**values) if values else template)
        message._template, message._values = template, values
        return message

    def __reduce__(self) -> tuple[Callable[[], str], tuple[()]]:
        """Other values may not pickle, so with one of those a copy is plain text."""
        if all(isinstance(value, str | int | float) for value in self._values.values()):
            return partial(Message, self._template, **self._values), ()
        return partial(str, str(self)), ()


class InputError(ValueError):
    """Input that breaks a rule."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(Message(template, **values))


def message_of(error: Exception) -> str:
    """Unlike `str`, it keeps a `Message` whole."""
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


def missing_extra(what: str, extra: str) -> InputError:
    return InputError(
        "{what} needs the {extra} extra. In the checkout, run: pip install '.[{extra}]'",
        what=Message(what),
        extra=extra,
    )


def N_(message: str) -> str:
    """Mark a message that is translated later."""
    return message
