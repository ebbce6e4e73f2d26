"""The arguments that commands share."""

import locale
import os
from collections.abc import Callable
from contextvars import ContextVar
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option

from chronodeck.errors import InputError, message_of
from chronodeck.text.language import Language


class UltimateMode(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"


class LanguageCode(StrEnum):
    EN = "en"
    KO = "ko"


# An error is printed after its command, and the command's arguments, are gone.
_chosen: ContextVar[LanguageCode | None] = ContextVar("language", default=None)


def choose_language(code: LanguageCode | None) -> None:
    _chosen.set(code)


DeckArgument = Annotated[
    str, Argument(metavar="DECK", help="Ten slots, as 1001x5,1101x3@6,2001x2: ids or names.")
]
PackOption = Annotated[
    Path | None, Option("--pack", help="A folder of tables, a workbook or one skills table.")
]
Seed = Annotated[int | None, Option(help="Makes the result repeatable. Default: a random one.")]
Steady = Annotated[
    bool, Option("--steady", help="No variance, criticals or misses; every chance succeeds.")
]
HeroGrade = Annotated[int | None, Option(help="The hero grade. Default: the starting one, 4.")]
Gacha = Annotated[float, Option(help="The gacha layer's attack bonus, as 0.5.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]
Lang = Annotated[
    LanguageCode | None, Option("--lang", case_sensitive=False, help="Default: the system's.")
]
Database = Annotated[
    str | None,
    Option(
        "--db",
        envvar="CHRONODECK_DB",
        help="A SQLite file or a URL. Default: a file for each pack, in your data folder.",
    ),
]


def language(code: LanguageCode | None = None) -> Language:
    """By default that of `--lang`, or else the system's."""
    code = code or _chosen.get()
    system = os.environ.get("LANG") or locale.getlocale()[0] or ""
    return Language(code.value if code else "ko" if system.lower().startswith("ko") else "en")


T = TypeVar("T")


def parsed(option: str, read: Callable[[str], T], text: str) -> T:
    try:
        return read(text)
    except ValueError as error:
        raise InputError("{option}: {error}", option=option, error=message_of(error)) from error
