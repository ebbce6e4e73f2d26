"""A pack's puzzle rooms, with their guides made on first use."""

from functools import lru_cache

from chronodeck.battle.rounding import round_up
from chronodeck.content.pack import LoadedPack
from chronodeck.content.rooms.reader import Puzzle, read_rooms
from chronodeck.errors import N_, InputError
from chronodeck.puzzle.guide import Guide, moves_in
from chronodeck.puzzle.room import Room
from chronodeck.tables.findings import Findings

_GUIDES_KEPT = 12


class RoomIndex:
    def __init__(self, pack: LoadedPack) -> None:
        findings = Findings()
        self.by_id = read_rooms(pack.rooms_folder, findings)
        findings.raise_errors()
        self._margin = pack.world.economy.par_margin
        self._pars: dict[tuple[str, int], int] = {}
        self.guide_to = lru_cache(_GUIDES_KEPT)(Guide)

    def find(self, room_id: str) -> Puzzle:
        if room_id not in self.by_id:
            raise InputError(N_("There is no such room."))
        return self.by_id[room_id]

    def guide(self, room_id: str, variant: int) -> Guide:
        return self.guide_to(variant_of(self.find(room_id), variant))

    def par(self, puzzle: Puzzle, variant: int) -> int:
        """Kept for every room, so that no command waits for a guide to be made again."""
        key = puzzle.id, variant % len(puzzle.variants)
        if key not in self._pars:
            self._pars[key] = puzzle.par or self.par_by(puzzle, self.guide(*key))
        return self._pars[key]

    def par_by(self, puzzle: Puzzle, guide: Guide) -> int:
        return puzzle.par or round_up(moves_in(guide.plan) * (1 + self._margin))


def variant_of(puzzle: Puzzle, variant: int) -> Room:
    return puzzle.variants[variant % len(puzzle.variants)]
