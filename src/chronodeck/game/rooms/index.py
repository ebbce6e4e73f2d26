"""A pack's puzzle rooms, with their guides."""

from chronodeck.battle.rounding import round_up
from chronodeck.content.pack import LoadedPack
from chronodeck.content.rooms.folders import read_rooms
from chronodeck.content.rooms.reader import Puzzle
from chronodeck.errors import N_, InputError
from chronodeck.game.rooms.maps import map_file, map_of
from chronodeck.puzzle.guide import Guide, moves_in
from chronodeck.tables.findings import Findings


class RoomIndex:
    def __init__(self, pack: LoadedPack) -> None:
        findings = Findings()
        self.by_id = read_rooms(pack.room_folders, findings)
        findings.raise_errors()
        self._margin = pack.world.economy.par_margin
        self._guides: dict[tuple[str, int], Guide] = {}

    def find(self, room_id: str) -> Puzzle:
        if room_id not in self.by_id:
            raise InputError(N_("There is no such room."))
        return self.by_id[room_id]

    def guide(self, room_id: str, variant: int) -> Guide:
        puzzle = self.find(room_id)
        variant %= len(puzzle.variants)
        if (room_id, variant) not in self._guides:
            self._guides[room_id, variant] = Guide(
                puzzle.variants[variant], map_of(puzzle, variant)
            )
        return self._guides[room_id, variant]

    def unmapped(self) -> list[tuple[Puzzle, int]]:
        """The variants that a player would have to wait for."""
        every = ((p, variant) for p in self.by_id.values() for variant in range(len(p.variants)))
        return [each for each in every if not map_file(*each).exists()]

    def par(self, puzzle: Puzzle, guide: Guide) -> int:
        return puzzle.par or round_up(moves_in(guide.plan) * (1 + self._margin))
