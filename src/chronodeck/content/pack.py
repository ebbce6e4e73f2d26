"""A loaded pack."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from chronodeck.battle.model import Monster, Skill, Slot
from chronodeck.battle.rules import Catalogue, Rules
from chronodeck.content.findings import Findings
from chronodeck.content.lookup import Index, parse_deck
from chronodeck.content.snapshot import Snapshot
from chronodeck.progression.world import World

DUMMY_ID = 0


@dataclass(frozen=True, repr=False, eq=False)
class LoadedPack:
    id: str
    fingerprint: str  # changes with any cell of any table
    world: World
    skills: Index[Skill]
    monsters: Index[Monster]  # with the dummy
    rooms_folder: Path  # read by `read_rooms`, which battles do not need
    recommended: dict[str, tuple[int, int]]
    findings: Findings
    snapshot: Snapshot

    def __reduce__(self) -> tuple[Callable[[bytes], "LoadedPack"], tuple[bytes]]:
        """Compiled objects do not pickle, so a worker is sent the tables and loads them once."""
        from chronodeck.content.loader import unpickle_pack

        return unpickle_pack, (self._pickled_tables,)

    @cached_property
    def _pickled_tables(self) -> bytes:
        return pickle.dumps(self.snapshot)

    @property
    def catalogue(self) -> Catalogue:
        return self.world.catalogue

    @property
    def rules(self) -> Rules:
        return self.world.catalogue.rules

    def deck(self, code: str) -> tuple[Slot, ...]:
        return parse_deck(code, self.skills, len(self.rules.proficiency))
