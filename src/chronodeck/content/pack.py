"""A loaded pack."""

import pickle
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from chronodeck.battle.model.entities import Monster, Skill, Slot
from chronodeck.battle.model.rules import Catalogue, Rules
from chronodeck.content.face import Face
from chronodeck.content.lookup import Index, parse_deck
from chronodeck.content.mechanics.trigger_table import TriggerEntry
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.pack_files import BASE_ROOMS
from chronodeck.content.readers.aim_table import DesignAim
from chronodeck.content.snapshot import Snapshot
from chronodeck.progression.world import World
from chronodeck.tables.findings import Findings

DUMMY_ID = 0


@dataclass(frozen=True, repr=False, eq=False)
class LoadedPack:
    id: str
    fingerprint: str  # changes with any cell of any table
    world: World
    skills: Index[Skill]
    monsters: Index[Monster]  # with the dummy
    words: Lexicon
    room_folders: tuple[Path, ...]  # read by `read_rooms`, which battles do not need
    recommended: dict[str, tuple[int, int]]
    findings: Findings
    snapshot: Snapshot
    trigger_rows: tuple[TriggerEntry, ...]  # those in force, with where each stands
    aims: tuple[DesignAim, ...]
    face: Face

    @cached_property
    def pickled_tables(self) -> bytes:
        return pickle.dumps(self.snapshot)

    @property
    def borrows_rooms(self) -> bool:
        return BASE_ROOMS in self.room_folders

    @property
    def catalogue(self) -> Catalogue:
        return self.world.catalogue

    @property
    def rules(self) -> Rules:
        return self.world.catalogue.rules

    def deck(self, code: str) -> tuple[Slot, ...]:
        return parse_deck(code, self.skills, len(self.rules.proficiency))
