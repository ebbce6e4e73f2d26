"""Puzzle rooms in the game: what solving one gives, and how a run gets past one."""

from typing import Literal

from chronodeck.content.rooms.reader import Puzzle
from chronodeck.errors import N_, InputError
from chronodeck.game.commands import runs
from chronodeck.game.commands.play import Command, Play
from chronodeck.progression.profile import Difficulty, Profile
from chronodeck.progression.run_loop import PassRoom
from chronodeck.puzzle.guide import moves_in
from chronodeck.puzzle.room_rules import SOLVED
from chronodeck.puzzle.solver import trace


def variant_for(profile: Profile, room_id: str) -> int:
    """The one that the run has rolled; outside a run, one that changes as the game goes on."""
    ahead = profile.active_run.room_ahead if profile.active_run else None
    return ahead.variant if ahead is not None and ahead.room == room_id else profile.rolls


def may_skip(profile: Profile) -> bool:
    return profile.difficulty == "story"


def _pass(play: Play, puzzle: Puzzle, within_par: bool) -> None:
    for book in play.world.books.values():
        if book.time_skill in puzzle.needs and book.skill.id not in play.profile.books:
            play.give_book(book)
    run = play.profile.active_run
    if run is not None and run.room_ahead is not None and run.room_ahead.room == puzzle.id:
        runs.advance(play, run, PassRoom(within_par))


class SolveRoom(Command):
    room: str
    variant: int
    actions: tuple[str, ...]

    def apply(self, play: Play) -> None:
        puzzle, guide = play.rooms.find(self.room), play.rooms.guide(self.room, self.variant)
        if trace(guide.rules, guide.rules.start(), self.actions)[-1].status != SOLVED:
            raise InputError(N_("That does not solve the room."))
        moves, par = moves_in(self.actions), play.rooms.par(puzzle, guide)
        play.profile.rooms[puzzle.id] = min(moves, play.profile.rooms.get(puzzle.id) or moves)
        play.tell("solved", count=moves, par=par)
        _pass(play, puzzle, moves <= par)


class SkipRoom(Command):
    room: str

    def apply(self, play: Play) -> None:
        if not may_skip(play.profile):
            raise InputError(N_("Only on Story difficulty can a room be skipped."))
        puzzle = play.rooms.find(self.room)
        play.profile.rooms.setdefault(puzzle.id, 0)
        play.tell("skipped")
        _pass(play, puzzle, within_par=False)


class WalkPast(Command):
    type: Literal["walk_past"] = "walk_past"

    def apply(self, play: Play) -> None:
        run = play.profile.active_run
        if run is None or run.room_ahead is None or run.room_ahead.room not in play.profile.rooms:
            raise InputError(N_("Only a room that you have passed before can be walked past."))
        runs.advance(play, run, PassRoom(within_par=False))


class SetDifficulty(Command):
    type: Literal["set_difficulty"] = "set_difficulty"
    difficulty: Difficulty

    def apply(self, play: Play) -> None:
        play.profile.difficulty = self.difficulty
