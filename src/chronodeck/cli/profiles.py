"""`export`, `import` and `campaign`. The game and its database load only when called."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from chronodeck.cli import options as opt
from chronodeck.cli.output import err, out, print_json, print_table, progress
from chronodeck.content.limits import seed_or_random
from chronodeck.content.loader import load_pack
from chronodeck.tables.sheets import read_text

if TYPE_CHECKING:
    from chronodeck.game.service import Game

Player = Annotated[str | None, Option(help="An account of a server. Default: the local player.")]


def _hero_id(game: "Game", player: str | None) -> str:
    from chronodeck.game.accounts.service import Accounts
    from chronodeck.game.service import LOCAL_PLAYER

    return Accounts(game.database, game.clock).named(player).hero_id if player else LOCAL_PLAYER


def export_profile(
    file: Annotated[Path | None, Argument(help="Where to write. Default: standard output.")] = None,
    db: opt.Database = None,
    pack: opt.PackOption = None,
    player: Player = None,
    hero: Annotated[str | None, Option(help="A hero's id, such as an archived one's.")] = None,
) -> None:
    """Write the profile as JSON. A file that is already there is backed up first."""
    from chronodeck.files import replace_with_backup
    from chronodeck.game import transfer
    from chronodeck.game.bootstrap import open_game

    with closing(open_game(load_pack(pack), db, must_exist=True)) as game:
        data = transfer.export_profile(game, hero or _hero_id(game, player)).encode() + b"\n"
        if file is None:
            sys.stdout.buffer.write(data)
        elif backup := replace_with_backup(file, data, game.clock().astimezone()):
            err.print(f"The file that was there is now {backup}")


def import_profile(
    file: Annotated[Path, Argument(help="A file from `chronodeck export`.")],
    db: opt.Database = None,
    pack: opt.PackOption = None,
    player: Player = None,
) -> None:
    """Replace the profile with an exported one, after backing it up."""
    from chronodeck.game import transfer
    from chronodeck.game.bootstrap import open_game

    loaded = load_pack(pack)
    profile = transfer.read_export(loaded, read_text(file))
    with closing(open_game(loaded, db)) as game:
        backup = transfer.import_profile(game, _hero_id(game, player), profile)
    out.print(f"Imported a level {profile.level} hero with {profile.gold:,} G.")
    if backup is not None:
        out.print(f"The profile that it replaced is in {backup}")


def campaign(
    pack: opt.PackOption = None,
    seed: opt.Seed = None,
    max_runs: Annotated[int, Option(help="Give up after this many runs.")] = 1000,
    lang: opt.Lang = None,
    as_json: opt.AsJson = False,
) -> None:
    """Play a new profile to the top level and full mastery, and report its pace."""
    from chronodeck.lab.analyses.campaign import Campaign

    loaded, _ = load_pack(pack), opt.language(lang)
    top_level = loaded.world.hero.top_level
    with progress(_("Level")) as advance:
        game = Campaign(loaded, seed_or_random(seed))
        report = game.play(max_runs, lambda level: advance(level, top_level))
    if as_json:
        return print_json(report)
    columns = {
        "level": (_("Level"), "d"),
        "runs": (_("Runs"), "d"),
        "gold_earned": (_("Gold earned"), ","),
        "turns_a_battle": (_("Turns a battle"), ".1f"),
        "clear_rate": (_("Clear rate"), ".0%"),
        "books": (_("Books"), "d"),
        "mastery": (_("Mastery"), ".2f"),
        "best_proficiency": (_("Best proficiency"), "d"),
    }
    stages = (
        [format(s[key], form) for key, (_title, form) in columns.items()] for s in report["stages"]
    )
    print_table(_("Along the way"), [title for title, _form in columns.values()], stages)
    totals = [
        (_("Runs to the top level"), report["runs_to_top_level"] or _("not reached")),
        (_("Runs to full mastery"), report["runs_to_full_mastery"] or _("not reached")),
        (_("Dead end"), _("yes") if report["dead_end"] else _("no")),
        *(
            (_("Hero grade that no depth can earn"), grade)
            for grade in filter(None, [report["unreachable_hero_grade"]])
        ),
        (_("Turns an on-level battle"), f"{report['turns_a_battle']:.1f}"),
        (_("On-level runs cleared"), f"{report['clear_rate']:.0%}"),
        *(
            (
                _("Runs to proficiency {level}, one slot", level=each["level"]),
                f"{each['runs_with_one_slot']:.0f}",
            )
            for each in report["proficiency"]
        ),
        (_("Seed"), report["seed"]),
    ]
    return print_table(_("In all"), ("", ""), totals)
