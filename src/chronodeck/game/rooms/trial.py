"""A room of the editor's. Its size is the player's choice, so a server does this in a job."""

import pickle
import secrets
from dataclasses import dataclass, replace

from chronodeck.content.rooms.reader import Puzzle, puzzle_from_text
from chronodeck.errors import N_, InputError
from chronodeck.puzzle.guide import Guide
from chronodeck.puzzle.room_map import RoomMap, map_room

TRIAL_CAP = 15_000  # states that one search may visit, so that an answer comes quickly
_LARGEST = 1024 * 1024  # bytes of a pickled trial; it takes up to twenty times that in memory


@dataclass(frozen=True)
class Trial:
    puzzle: Puzzle  # with one variant
    map: RoomMap

    def guide(self) -> Guide:
        """It searches no further than the map, since that would be done in the server."""
        return Guide(self.puzzle.variants[0], self.map, detour_cap=0)


def prepare_trial(text: str) -> Trial:
    puzzle = puzzle_from_text(text)
    room = secrets.choice(puzzle.variants)
    trial = Trial(replace(puzzle, variants=(room,)), map_room(room, TRIAL_CAP))
    if len(pickle.dumps(trial)) > _LARGEST:
        raise InputError(N_("This room is too large to try here. Put it in a pack to play it."))
    return trial
