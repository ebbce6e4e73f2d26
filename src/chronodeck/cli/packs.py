"""`pack new`, `check` and `publish`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from chronodeck.cli import options as opt
from chronodeck.cli.output import err, out, print_findings, print_json
from chronodeck.content.loader import inspect_pack, load_pack
from chronodeck.content.new_pack import write_new_pack

pack = Typer(help="Start a pack of your own.", no_args_is_help=True)


@pack.command()
def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    source: Annotated[
        Path | None,
        Option("--from", metavar="PACK", help="Write that pack as plain native tables."),
    ] = None,
    full: Annotated[
        bool,
        Option("--full", help="With every borrowed table and room. Alone: the bundled game."),
    ] = False,
    xlsx: Annotated[bool, Option("--xlsx", help="One workbook in place of CSV files.")] = False,
    lang: opt.Lang = None,
) -> None:
    """Write a small pack to start from, or a copy of another."""
    _, command = opt.language(lang), f'chronodeck play --pack "{folder}" --reload'
    write_new_pack(folder, full, xlsx, source, _.message)
    out.print(_("Wrote {folder}. Try it: {command}", folder=folder, command=command))


def check(
    path: Annotated[Path | None, Argument(help="A pack. Default: the bundled one.")] = None,
    pack: opt.PackOption = None,
    lang: opt.Lang = None,
    as_json: opt.AsJson = False,
) -> None:
    """List every error and warning in a pack. Exits 1 if there is an error."""
    loaded = inspect_pack(path or pack)
    world, findings = loaded.world, loaded.findings
    counts = {
        "skills": len(world.books),
        "monsters": len(world.species),
        "dungeons": len(world.dungeons),
    }
    borrowed = loaded.snapshot.borrowed + ["rooms"] * loaded.borrows_rooms
    if as_json:
        listed = [finding.to_dict() for finding in findings]
        print_json(counts | {"borrowed": borrowed, "findings": listed})
    else:
        errors, _ = findings.errors(), opt.language(lang)
        if borrowed:
            out.print(_("Borrowed: {tables}", tables=", ".join(borrowed)), style="dim")
        # Errors come last, where a long list leaves them in sight.
        print_findings([*(f for f in findings if f.severity != "error"), *errors], _)
        summary = _(
            "{skills} skills, {monsters} monsters, {dungeons} dungeons; "
            "errors: {errors}, warnings: {warnings}",
            **counts,
            errors=len(errors),
            warnings=len(findings) - len(errors),
        )
        out.print(summary)
    if findings.errors():
        raise Exit(1)


def publish(
    out_path: Annotated[Path, Argument(metavar="OUT", help="A folder, or a .zip file.")],
    pack: opt.PackOption = None,
    lang: opt.Lang = None,
) -> None:
    """Write the game as a static site, which plays with no server and no install."""
    from chronodeck.publish import site

    _, loaded = opt.language(lang), load_pack(pack)
    with err.status(_("Publishing…")):
        made = site.publish(loaded, out_path)
    print_findings(made.findings, _)
    if made.uses_cdn:
        err.print(
            _(
                "npm was not found, so the site loads Python from Pyodide's own CDN and starts "
                "slowly. Install Node.js and publish again for a site that holds everything."
            ),
            style="yellow",
        )
    size = f"{made.zipped_bytes / 1e6:.1f}"
    out.print(
        _(
            "Wrote {out}: {files} files, {size} MB zipped.",
            out=out_path,
            files=made.files,
            size=size,
        )
    )
