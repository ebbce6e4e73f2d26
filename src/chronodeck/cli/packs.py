"""`pack new`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from chronodeck.cli.output import out
from chronodeck.content.new_pack import write_new_pack

pack = Typer(help="Start a pack of your own.", no_args_is_help=True)


@pack.command()
def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    full: Annotated[bool, Option("--full", help="The whole bundled game, with its rooms.")] = False,
    xlsx: Annotated[bool, Option("--xlsx", help="One workbook in place of CSV files.")] = False,
) -> None:
    """Write a small pack to start from."""
    write_new_pack(folder, full, xlsx)
    out.print(f'Wrote {folder}. Try it: chronodeck play --pack "{folder}" --reload')
