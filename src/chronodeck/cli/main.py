"""The `chronodeck` command."""

import io
import sys

from typer import Typer

from chronodeck.cli import battles, lab, playing, puzzles, tables
from chronodeck.cli.output import err
from chronodeck.errors import InputError

BAD_INPUT = 2

app = Typer(
    help="A deck-building RPG, and the kit to design and balance one.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    playing.play,
    battles.deck,
    battles.battle,
    lab.simulate,
    lab.compare,
    lab.diff,
    lab.sweep,
    lab.optimise,
    lab.audit,
    lab.odds,
    tables.check,
    playing.campaign,
):
    app.command()(command)
app.command("export")(playing.export_profile)
app.command("import")(playing.import_profile)
app.add_typer(tables.mastery, name="mastery")
app.add_typer(puzzles.puzzle, name="puzzle")


def main(arguments: list[str] | None = None) -> None:
    # A console that lacks a character shows a stand-in for it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="chronodeck")
    except InputError as error:
        err.print(f"error: {error}", style="red")
        sys.exit(BAD_INPUT)
