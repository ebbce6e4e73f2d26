"""The `chronodeck` command."""

import errno
import io
import sys
from collections.abc import Callable

from typer import Typer

from chronodeck.cli import battles, hosting, lab, mastery, packs, profiles, puzzles, tuning
from chronodeck.cli.options import choose_language, language
from chronodeck.cli.output import err
from chronodeck.errors import N_, InputError

BAD_INPUT = 2

app = Typer(
    help="A deck-building RPG, and the kit to design and balance one.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _add(panel: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(rich_help_panel=panel)(command)


_add("Play", hosting.play, battles.deck, battles.battle)
_add("Design", packs.check, lab.simulate, lab.compare, lab.diff, lab.sweep)
_add("Design", tuning.tune, tuning.weights, lab.optimise, lab.audit, lab.odds, lab.campaign)
_add("Design", packs.publish)
_add("Host", hosting.serve, hosting.bot, hosting.backup, hosting.restore, hosting.reset_password)
app.command("export", rich_help_panel="Play")(profiles.export_profile)
app.command("import", rich_help_panel="Play")(profiles.import_profile)
app.add_typer(packs.pack, name="pack", rich_help_panel="Design")
app.add_typer(mastery.mastery, name="mastery", rich_help_panel="Design")
app.add_typer(puzzles.puzzle, name="puzzle", rich_help_panel="Design")


def main(arguments: list[str] | None = None) -> None:
    # A console that lacks a character shows a stand-in for it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    choose_language(None)
    try:
        app(arguments, prog_name="chronodeck")
    except InputError as error:
        _refuse(error)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        sys.stdout = io.StringIO()  # or Python would try to write the rest as it exits
        _refuse(InputError(N_("The disk is full.")))


def _refuse(error: InputError) -> None:
    _ = language()
    err.print(f"{_('error')}: {_.error(error)}", style="red")
    sys.exit(BAD_INPUT)
