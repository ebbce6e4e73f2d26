"""The `puzzle` commands."""

from datetime import datetime
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from chronodeck.cli import options as opt
from chronodeck.cli.output import out, print_json, print_table
from chronodeck.content.limits import require_range
from chronodeck.content.loader import rooms_of
from chronodeck.content.rooms.folders import read_puzzles, read_rooms, room_files_in
from chronodeck.content.rooms.reader import Puzzle
from chronodeck.errors import N_, InputError
from chronodeck.files import replace_with_backup
from chronodeck.lab.runner.workers import MOST_BATTLES, Workers, executor_for
from chronodeck.pictures.plan_picture import plan_picture
from chronodeck.puzzle.proof import Proof, prove
from chronodeck.puzzle.solver import DEFAULT_CAP
from chronodeck.tables.findings import Findings
from chronodeck.text.room_words import critique_lines

puzzle = Typer(help="Prove and solve puzzle rooms.", no_args_is_help=True)

Cap = Annotated[int, Option(help="The most states that one search may visit.")]

_ROOMS_ALONE = 8  # for more, it pays to start a process on each core
_ANSWERS = {"yes": N_("yes"), "no": N_("no"), "unknown": N_("unknown")}


def _load(files: list[Path] | None, pack: Path | None, cap: int) -> list[Puzzle]:
    """These files, or else the pack's rooms."""
    require_range("--cap", cap, 1, 10**8)
    findings, paths = Findings(), files or rooms_of(pack)
    if files:
        puzzles = read_puzzles(room_files_in(files), findings)
    else:
        puzzles = list(read_rooms(paths, findings).values())
    findings.raise_errors()
    if not puzzles:
        raise InputError("There is no room file in {path}.", path=paths[0])
    return puzzles


def _prove(cap: int, exact: bool, room: Puzzle) -> Proof:
    return prove(room.variants, room.needs, cap, exact)


@puzzle.command()
def verify(
    files: Annotated[list[Path] | None, Argument(help="Room files. Default: the pack's.")] = None,
    pack: opt.PackOption = None,
    cap: Cap = DEFAULT_CAP,
    exact: Annotated[bool, Option("--exact", help="Seek the very shortest echo plans.")] = False,
    lang: opt.Lang = None,
    as_json: opt.AsJson = False,
) -> None:
    """Prove each room solvable and each needed skill necessary. Exits 1 if one is not proved."""
    puzzles = _load(files, pack, cap)
    with executor_for(Workers(), MOST_BATTLES if len(puzzles) > _ROOMS_ALONE else 0) as executor:
        proofs = list(executor.map(partial(_prove, cap, exact), puzzles))
    rooms: list[dict[str, Any]] = [
        {"id": each.id} | proof.to_dict() for each, proof in zip(puzzles, proofs, strict=True)
    ]
    if as_json:
        print_json({"rooms": rooms})
    else:
        _ = opt.language(lang)
        rows = (
            (
                room["id"],
                _(_ANSWERS[room["solvable"]]),
                ", ".join(f"{skill}: {_(_ANSWERS[need])}" for skill, need in room["needs"].items()),
                _(_ANSWERS[room["playable"]]),
                _(_ANSWERS[room["shortest"]]),
                *(room[key] or "–" for key in ("ticks", "moves", "difficulty")),
                f"{room['states']:,}",
            )
            for room in rooms
        )
        headers = (
            _("Room"),
            _("Solvable"),
            _("Necessary"),
            _("By hand"),
            _("Shortest"),
            _("Ticks"),
            _("Moves"),
            _("Difficulty"),
            _("States searched"),
        )
        print_table(_("Rooms"), headers, rows, 5)
        for each, proof in zip(puzzles, proofs, strict=True):
            for line in critique_lines(proof.critique, _):
                out.print(f"{each.id}: {line}")
        proved = sum(proof.holds for proof in proofs)
        out.print(_("Proved: {proved} of {count}", proved=proved, count=len(proofs)))
    if not all(proof.holds for proof in proofs):
        raise Exit(1)


@puzzle.command()
def solve(
    room: Annotated[Path, Argument(help="A room file, or the id of one of the pack's rooms.")],
    picture: Annotated[Path | None, Option(help="Write the plan here, as an animated SVG.")] = None,
    pack: opt.PackOption = None,
    cap: Cap = DEFAULT_CAP,
    lang: opt.Lang = None,
    as_json: opt.AsJson = False,
) -> None:
    """Print a plan that solves a room. Exits 1 if none is found."""
    own = [] if room.suffix else [p for p in _load(None, pack, cap) if p.id == str(room)]
    chosen = (own or _load([room], None, cap))[0]
    proof = prove(chosen.variants[:1], (), cap, exact=False)
    if as_json:
        print_json({"id": chosen.id, "plan": proof.plan} | proof.to_dict())
    else:
        _ = opt.language(lang)
        runs = ((action, len(list(same))) for action, same in groupby(proof.plan))
        steps = ", ".join(action if count == 1 else f"{action} ×{count}" for action, count in runs)
        if steps:
            out.print(_("{count} ticks: {steps}", count=len(proof.plan), steps=steps))
        else:
            out.print(f"{_('Solvable')}: {_(_ANSWERS[proof.solvable])}")
    if proof.solvable != "yes":
        raise Exit(1)
    if picture is not None:
        replace_with_backup(picture, plan_picture(chosen, proof.plan).encode(), datetime.now())
