"""What a pack holds beside its skills: monsters, dungeons and rooms."""

from dataclasses import dataclass

from chronodeck.api.stats import Stats


@dataclass(frozen=True, kw_only=True)
class Species:
    """One of the pack's monsters. `drops` are the skills whose books it favours."""

    id: int
    name: str
    description: str
    kind: str  # common, elite or boss
    level: int
    stats: Stats
    elements: tuple[str, ...]
    dungeons: tuple[int, ...]
    drops: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Dungeon:
    id: int
    name: str
    description: str
    raid: bool
    depths: tuple[int, ...]
    monsters: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Room:
    id: str
    name: str
    theme: str
    skills: tuple[str, ...]  # the time skills that it grants
