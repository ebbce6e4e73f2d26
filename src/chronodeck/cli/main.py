"""The `chronodeck` command."""

import errno
import io
import re
import sys
from collections.abc import Callable
from typing import Any

from typer import BadParameter, Typer
from typer.main import get_command

from chronodeck.cli import battles, hosting, lab, mastery, packs, profiles, puzzles, tuning
from chronodeck.cli.options import LanguageCode, choose_language, language
from chronodeck.cli.output import err
from chronodeck.cli.translation import HELP_OPTIONS, complaint, translate_help
from chronodeck.errors import N_, InputError

BAD_INPUT = 2

_UsageError: Any = BadParameter.__base__  # Typer gives it no public name

app = Typer(
    help="A deck-building RPG, and the kit to design and balance one.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": HELP_OPTIONS},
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
    arguments = sys.argv[1:] if arguments is None else arguments
    # Help and the parser's complaints come before any option is read.
    asked = re.search(r"--lang[ =](en|ko)\b", " ".join(arguments).lower())
    choose_language(LanguageCode(asked[1]) if asked else None)
    translate_help(command := get_command(app), language())
    try:
        sys.exit(command.main(arguments, prog_name="chronodeck", standalone_mode=False) or 0)
    except _UsageError as error:
        if not (text := error.format_message()):  # it has shown the help
            sys.exit(BAD_INPUT)
        path = error.ctx.command_path if error.ctx else "chronodeck"
        _refuse(InputError("{fault} See: {path} -h", fault=complaint(text), path=path))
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
