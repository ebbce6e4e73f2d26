"""Chronodeck's engine, for a game of your own.

The names in `__all__`, `chronodeck.events` and `chronodeck.lab.__all__` are the public API. Every
other module is private, and may change in any release.
"""

from chronodeck import events
from chronodeck.api.battles import Battle, Fighter, Monster, State
from chronodeck.api.mastery import MasteryTable, load_mastery
from chronodeck.api.packs import Bag, Deck, Pack, Skill, Stats, check_pack, load_pack
from chronodeck.errors import InputError
from chronodeck.tables.findings import Finding, PackError

__all__ = [
    "Bag",
    "Battle",
    "Deck",
    "Fighter",
    "Finding",
    "InputError",
    "MasteryTable",
    "Monster",
    "Pack",
    "PackError",
    "Skill",
    "State",
    "Stats",
    "check_pack",
    "events",
    "load_mastery",
    "load_pack",
]
