"""Options that several commands share, declared once as a dataclass each."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from chronodeck.cli import options as opt
from chronodeck.cli.options import UltimateMode
from chronodeck.lab import Hero

FOES, _HERO, _WORK, _OUTPUT = "Against", "The hero", "The work", "Output"


@dataclass(frozen=True)
class Foes:
    vs: Annotated[
        str, Option("--vs", help="Monster ids or names, as 1,2 or dummy.", rich_help_panel=FOES)
    ] = ""
    dungeon: Annotated[
        str, Option(help="Whole runs through these dungeons, or all.", rich_help_panel=FOES)
    ] = ""
    depth: Annotated[
        int | None,
        Option(
            help="The foes' level. Default: the deepest open, or a monster's own.",
            rich_help_panel=FOES,
        ),
    ] = None


@dataclass(frozen=True)
class HeroOptions:
    level: Annotated[int | None, Option(help="Default: 1.", rich_help_panel=_HERO)] = None
    attack: Annotated[
        float | None, Option(help="Attack in place of the level's.", rich_help_panel=_HERO)
    ] = None
    ultimate: Annotated[
        UltimateMode,
        Option(case_sensitive=False, help="How ultimates fire.", rich_help_panel=_HERO),
    ] = UltimateMode.AUTO
    mastery: Annotated[
        str, Option(help="Each node's grade, as 3,2,2, or full.", rich_help_panel=_HERO)
    ] = ""
    hero_grade: Annotated[
        int | None, Option(help="Default: the starting one, 4.", rich_help_panel=_HERO)
    ] = None
    gacha: Annotated[
        float, Option(help="The gacha layer's attack bonus, as 0.5.", rich_help_panel=_HERO)
    ] = 0.0
    modifier: Annotated[
        list[str] | None,
        Option(help="Any modifier, as 'attack +10%'; repeat it.", rich_help_panel=_HERO),
    ] = None

    def hero(self) -> Hero:
        return Hero(
            level=1 if self.level is None else self.level,
            attack=self.attack,
            ultimate="manual" if self.ultimate is UltimateMode.MANUAL else "auto",
            mastery=self.mastery,
            hero_grade=self.hero_grade,
            gacha=self.gacha,
            modifiers=self.modifier or (),
        )


@dataclass(frozen=True)
class Work:
    seed: Annotated[
        int | None, Option(help="Makes the result repeatable.", rich_help_panel=_WORK)
    ] = None
    workers: Annotated[
        int | None,
        Option(help="Processes. Default: all cores, if that pays.", rich_help_panel=_WORK),
    ] = None
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler.", rich_help_panel=_WORK)
    ] = None


@dataclass(frozen=True)
class Output:
    as_json: Annotated[
        bool, Option("--json", help="Print JSON and nothing else.", rich_help_panel=_OUTPUT)
    ] = False
    xlsx: Annotated[
        Path | None, Option(help="Also write a workbook.", dir_okay=False, rich_help_panel=_OUTPUT)
    ] = None
    html: Annotated[
        Path | None,
        Option(
            help="Also write one offline page, with charts.",
            dir_okay=False,
            rich_help_panel=_OUTPUT,
        ),
    ] = None
    lang: opt.Lang = None


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer each field of a parameter that is a dataclass as an option of its own."""
    parameters = inspect.signature(command).parameters
    groups = {name: p.annotation for name, p in parameters.items() if is_dataclass(p.annotation)}
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}  # type: ignore[arg-type]

    @wraps(command)
    def call(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in fields[name]})  # type: ignore[operator]
        command(**given)

    shown = [p for name, p in parameters.items() if name not in groups]
    shown += [field for each in fields.values() for field in each.values()]
    shown = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in shown]
    call.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    call.__annotations__ = {each.name: each.annotation for each in shown}
    return call
