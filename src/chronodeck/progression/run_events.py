"""What can happen in a step of a run."""

from dataclasses import dataclass

from chronodeck.progression.loot import Spoils
from chronodeck.progression.profile import Encounter, Outcome
from chronodeck.progression.world import Book


@dataclass(slots=True)
class TrapSpotted:
    pass


@dataclass(slots=True)
class TrapSprung:
    damage: int


@dataclass(slots=True)
class SecretFound:
    book: Book | None


@dataclass(slots=True)
class Rested:
    healed: int


@dataclass(slots=True)
class ChestOpened:
    spoils: Spoils


@dataclass(slots=True)
class Ambushed:
    pass


@dataclass(slots=True)
class BattleWon:
    encounter: Encounter
    spoils: Spoils


@dataclass(slots=True)
class EdgeEarned:
    pass


@dataclass(slots=True)
class CardTaken:
    skill: int
    slot: int


@dataclass(slots=True)
class RunEnded:
    outcome: Outcome
    gathered: int  # gold
    kept: int


RunEvent = (
    TrapSpotted
    | TrapSprung
    | SecretFound
    | Rested
    | ChestOpened
    | Ambushed
    | BattleWon
    | EdgeEarned
    | CardTaken
    | RunEnded
)
