"""The command line's help, and its parser's complaints, in the user's language."""

import re
from collections.abc import Iterator
from typing import Any

from typer import Context, rich_utils

from chronodeck.errors import N_, Message
from chronodeck.text.language import Language

HELP_OPTIONS = ["-h", "--help"]

_HEADINGS = {
    "ARGUMENTS_PANEL_TITLE": N_("Arguments"),
    "OPTIONS_PANEL_TITLE": N_("Options"),
    "COMMANDS_PANEL_TITLE": N_("Commands"),
    "DEFAULT_STRING": N_("[default: {}]"),
    "ENVVAR_STRING": N_("[env var: {}]"),
    "REQUIRED_LONG_STRING": N_("[required]"),
}
# By Typer's own words for them. The first that fits is taken.
_INVALID = r"Invalid value for (?P<name>.+?): "
_COMPLAINTS = {
    r"Missing (argument|option) (?P<name>.+)\.": N_("{name} is needed."),
    r"No such \w+:? (?P<name>[^ .]+).* (mean|options:) (?P<nearest>.+)[?)]": N_(
        "There is no {name}. Did you mean {nearest}?"
    ),
    r"No such \w+:? (?P<name>[^ .]+)\.?": N_("There is no {name}."),
    r"Option (?P<name>.+) requires an argument\.": N_("{name} needs a value."),
    r"Got unexpected extra \S+ \((?P<values>.+)\)": N_("There are too many arguments ({values})."),
    _INVALID + r".* is not one of (?P<choices>.+)\.": N_("{name} takes one of {choices}."),
    _INVALID + r".* valid integer.*": N_("{name} takes a whole number."),
    _INVALID + r".* valid (number|float).*": N_("{name} takes a number."),
}


def help_texts(command: Any) -> Iterator[tuple[Any, str, str]]:
    """Each text of a command and of those under it, with the object and attribute that hold it."""
    context = Context(command, help_option_names=HELP_OPTIONS)
    for holder in (command, *command.get_params(context)):
        for attribute in ("help", "rich_help_panel"):
            if isinstance(text := getattr(holder, attribute, None), str):
                yield holder, attribute, text
    for each in getattr(command, "commands", {}).values():
        yield from help_texts(each)


def translate_help(command: Any, _: Language) -> None:
    for holder, attribute, text in help_texts(command):
        setattr(holder, attribute, _.message(Message(text)))
    for name, heading in _HEADINGS.items():
        setattr(rich_utils, name, _.message(Message(heading)))


def complaint(text: str) -> Message:
    for pattern, template in _COMPLAINTS.items():
        if found := re.fullmatch(pattern, text, re.DOTALL):
            return Message(template, **found.groupdict())
    return Message(text)
