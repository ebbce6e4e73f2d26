"""A loaded pack."""

import hashlib
import json
import pickle
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from chronodeck.battle.model.entities import Monster, Skill, Slot
from chronodeck.battle.model.rules import Catalogue, Rules
from chronodeck.content.lookup import Index, parse_deck
from chronodeck.content.snapshot import Snapshot
from chronodeck.progression.world import World
from chronodeck.tables.findings import Findings

DUMMY_ID = 0
_PROSE = ("name", "name_en", "description", "description_en", "note", "art")
_PEACEFUL_TABLES = ("pack", "quests", "mastery", "promotions")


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

    @cached_property
    def battle_stamp(self) -> str:
        """Changes only with a cell that could change a battle, so a reworded name keeps saves."""
        rows = [
            (row, {column: text for column, text in cells.items() if column not in _PROSE})
            for row, cells in self.snapshot.contents().items()
            if row[0] not in _PEACEFUL_TABLES
        ]
        return hashlib.sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest()[:16]

    @cached_property
    def pickled_tables(self) -> bytes:
        return pickle.dumps(self.snapshot)

    @property
    def catalogue(self) -> Catalogue:
        return self.world.catalogue

    @property
    def rules(self) -> Rules:
        return self.world.catalogue.rules

    def deck(self, code: str) -> tuple[Slot, ...]:
        return parse_deck(code, self.skills, len(self.rules.proficiency))
