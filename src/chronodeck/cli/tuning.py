"""`tune` and `weights`."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from chronodeck import lab
from chronodeck.api.packs import tables_of
from chronodeck.cli import options as opt
from chronodeck.cli.lab import Battles, pack_for, show, working
from chronodeck.cli.option_groups import FOES, Foes, HeroOptions, Output, Work, grouped
from chronodeck.cli.output import err, out, print_written
from chronodeck.content.write_back import write_back
from chronodeck.errors import N_, InputError

TARGET_MISSED = 1


@grouped
def tune(
    hero: HeroOptions,
    work: Work,
    output: Output,
    cells: Annotated[
        list[str] | None,
        Argument(
            metavar="[CELL]…",
            help="table:row:column, as monsters:101:hp, perhaps with bounds and a step: "
            "=400..900/10. A row of * scales the column, and a row of each tunes every monster "
            "or skill in play. With no cell, the targets are only checked.",
        ),
    ] = None,
    deck: Annotated[list[str] | None, Option(help="A deck; repeat it.")] = None,
    target: Annotated[
        list[str] | None,
        Option(help="As win_rate=60%, win_rate=60%±3%, turns=6..10 or 'hp_left>=30%'; repeat it."),
    ] = None,
    targets: Annotated[
        Path | None, Option(help="A table with a row for each fight and its targets.")
    ] = None,
    vs: Annotated[
        list[str] | None,
        Option("--vs", help="One battle's monsters, as 1,2; repeat it.", rich_help_panel=FOES),
    ] = None,
    dungeon: Annotated[
        list[str] | None, Option(help="Whole runs through it; repeat it.", rich_help_panel=FOES)
    ] = None,
    depth: Annotated[
        int | None, Option(help="Default: the deepest open.", rich_help_panel=FOES)
    ] = None,
    battles: Annotated[
        int | None, Option(help="For each trial. Default: 10,000, or 4,000 if there are runs.")
    ] = None,
    write: Annotated[
        bool, Option("--write", help="Put the values into the pack, after a backup.")
    ] = False,
    pack: opt.PackOption = None,
) -> None:
    """Find the values of cells that meet targets. Exits with 1 if a target is missed."""
    if write and pack is None:
        raise InputError(N_("--write needs a pack of your own; the bundled one is not changed."))
    loaded = pack_for(pack, *deck or ())
    with working(work, output) as workers:
        report = lab.tune(
            cells or (),
            decks=deck or (),
            vs=vs or (),
            dungeon=dungeon or (),
            depth=depth,
            target=target or (),
            targets=targets,
            hero=hero.hero(),
            battles=battles,
            pack=loaded,
            seed=work.seed,
            workers=workers,
        )
    _, data = opt.language(output.lang), report.data
    values = {cell["cell"]: cell["to"] for cell in data["cells"] if cell["to"] != cell["from"]}
    written, refusal = None, None
    if write and values and data["met"]:
        try:
            written = write_back(tables_of(loaded), values, datetime.now())
        except InputError as error:
            refusal = error  # told after the report, which took work to make
    data["written"] = written is not None
    data["backups"] = [str(backup) for backup in written.backups] if written else []
    show(report, output)
    if refusal is not None:
        raise refusal
    if not data["met"]:
        if write:
            err.print(_("Nothing was written, since a target is missed."))
        raise Exit(TARGET_MISSED)
    if written is not None and not output.as_json:
        print_written(written, _)
    elif values and pack is not None and not output.as_json:
        out.print(_("Add --write to save these."))


@grouped
def weights(
    code: opt.DeckArgument,
    foes: Foes,
    hero: HeroOptions,
    work: Work,
    output: Output,
    stat: Annotated[
        list[str] | None,
        Option(
            help="A modifier to weigh, as 'burn.turns +1'; repeat it. The first is the yardstick. "
            "Default: the usual stats and the deck's own."
        ),
    ] = None,
    battles: Battles = 10_000,
    pack: opt.PackOption = None,
) -> None:
    """Show what each stat is worth to a deck against these foes, with 95% intervals."""
    loaded = pack_for(pack, code)
    with working(work, output) as workers:
        report = lab.weights(
            code,
            **asdict(foes),
            hero=hero.hero(),
            stats=stat or (),
            battles=battles,
            pack=loaded,
            seed=work.seed,
            workers=workers,
        )
    show(report, output)
