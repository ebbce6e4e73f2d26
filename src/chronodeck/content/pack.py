"""A loaded pack."""

from dataclasses import dataclass
from pathlib import Path

from chronodeck.battle.model import Monster, Skill, Slot
from chronodeck.battle.rules import Catalogue, Rules
from chronodeck.content.findings import Findings
from chronodeck.content.lookup import Index, parse_deck
from chronodeck.progression.world import World

DUMMY_ID = 0


@dataclass(frozen=True, repr=False)
class LoadedPack:
    id: str
    fingerprint: str  # changes with any cell of any table
    world: World
    skills: Index[Skill]
    monsters: Index[Monster]  # with the dummy
    rooms_folder: Path  # read by `read_rooms`, which battles do not need
    recommended: dict[str, tuple[int, int]]
    findings: Findings

    @property
    def catalogue(self) -> Catalogue:
        return self.world.catalogue

    @property
    def rules(self) -> Rules:
        return self.world.catalogue.rules

    def deck(self, code: str) -> tuple[Slot, ...]:
        return parse_deck(code, self.skills, len(self.rules.proficiency))
