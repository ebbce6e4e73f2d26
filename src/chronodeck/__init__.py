"""Chronodeck's engine, for a game of your own.

The public API is the names in `__all__` here and in `chronodeck.events`, `chronodeck.lab`,
`chronodeck.play` and `chronodeck.play.commands`. Every other module may change in any release.
"""

from chronodeck import events
from chronodeck.api.battles import Battle, Fighter, Monster, State
from chronodeck.api.mastery import MasteryTable, load_mastery
from chronodeck.api.packs import Bag, Deck, Pack, Skill, check_pack, load_pack
from chronodeck.api.stats import Stats
from chronodeck.api.world import Dungeon, Room, Species
from chronodeck.errors import InputError
from chronodeck.tables.findings import Finding, PackError

__all__ = [
    "Bag",
    "Battle",
    "Deck",
    "Dungeon",
    "Fighter",
    "Finding",
    "InputError",
    "MasteryTable",
    "Monster",
    "Pack",
    "PackError",
    "Room",
    "Skill",
    "Species",
    "State",
    "Stats",
    "check_pack",
    "events",
    "load_mastery",
    "load_pack",
]
