"""The pace of a pack's game, for a player who builds decks and for one who stacks a grade."""

import math
from collections.abc import Callable
from typing import Any

from chronodeck.content.limits import require_whole
from chronodeck.content.pack import LoadedPack
from chronodeck.content.readers.aim_table import DesignAim
from chronodeck.lab.audits.claims import judged

MOST_RUNS = 1000

Json = dict[str, Any]


def played(
    pack: LoadedPack,
    most_runs: int,
    seed: int,
    player: str,
    on_level: Callable[[int], None] | None = None,
) -> Json:
    # Here, so that the rest of the lab loads neither the game nor its database.
    from chronodeck.lab.campaigns.playthrough import Playthrough

    require_whole("--max-runs", most_runs, 1, 100_000)
    return Playthrough(pack, player, seed).play(most_runs, on_level)


def both_players(
    pack: LoadedPack, most_runs: int, seed: int, on_progress: Callable[[int, int], None] | None
) -> Json:
    """The builder's figures, with the stacker's inside, and the pack's aims for both."""
    top, tell = pack.world.hero.top_level, on_progress or (lambda done, total: None)
    builder = played(pack, most_runs, seed, "builder", lambda level: tell(level, 2 * top))
    stacker = played(pack, most_runs, seed, "stacker", lambda level: tell(top + level, 2 * top))
    runs = builder["runs_to_top_level"], stacker["runs_to_top_level"]
    ratio = runs[0] / runs[1] if all(runs) else None
    games = {"builder": builder, "stacker": stacker}
    verdicts = []
    for aim in pack.aims:
        if aim.figure == "builder_runs":
            verdicts.append(judged(aim, [] if ratio is None else [ratio]))
        elif aim.figure in _FIGURES:
            values = [_measured(aim, games[player]) for player in aim.subject or games]
            known = [value for value in values if value is not None]
            verdicts.append(judged(aim, known if known == values else []))
    return builder | {"stacker": stacker, "builder_runs": ratio, "aims": verdicts}


_FIGURES: dict[str, Callable[[Json], float | None]] = {
    "mastery_runs": lambda game: game["runs_to_full_mastery"],
    "first_wall": lambda game: game["first_wall"] and game["first_wall"]["run"],
    "first_clear": lambda game: game["first_run"]["odds"],
    "dead_ends": lambda game: int(game["dead_end"]),
}


def _measured(aim: DesignAim, game: Json) -> float | None:
    """What never came is infinitely late, unless the game was cut short of the aim's limit."""
    value = _FIGURES[aim.figure](game)
    if value is None and (game["dead_end"] or game["runs"] >= (aim.at_most or math.inf)):
        return math.inf
    return value
