"""The one error that bad input raises, in every layer."""


class InputError(ValueError):
    """Input that breaks a rule."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        # Kept apart, so that `Language` can translate them.
        self._template = template
        self._values = values


def missing_extra(what: str, extra: str) -> InputError:
    return InputError(
        "{what} needs the {extra} extra. In the checkout, run: pip install '.[{extra}]'",
        what=what,
        extra=extra,
    )


def N_(message: str) -> str:
    """Mark a message that is translated later."""
    return message


class Phrase(str):
    """A value of an error that is itself a message to translate."""
