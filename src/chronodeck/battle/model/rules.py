"""The rule tables, typed."""

from dataclasses import dataclass, field

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.model.entities import Monster, Name, Skill
from chronodeck.battle.model.modifiers import Modifier, combine_unconditional, zeros
from chronodeck.battle.model.triggers import Trigger
from chronodeck.battle.model.vocabulary import Vocabulary


@dataclass(frozen=True)
class Grade:
    id: str
    name: Name
    multiplier: float
    drop_weight: float
    unlock_level: int


@dataclass(frozen=True)
class Combo:
    """One link. A row with a wildcard follower becomes a combo for each keyword it covers."""

    opener: str
    follower: str
    modifiers: tuple[Modifier, ...]
    min_stacks: i64 = 1
    wildcard: bool = False


@dataclass(frozen=True)
class Tier:
    keyword: str
    count: int
    modifiers: tuple[Modifier, ...]
    exclusive: bool = False  # switches off the other elements' tiers


@dataclass(frozen=True)
class Requirement:
    """At least `count` slots that are any of `subjects`: keywords, types or `distinct_effects`."""

    subjects: tuple[str, ...]
    count: int


@dataclass(frozen=True)
class Synergy:
    id: str
    name: Name
    requires: tuple[Requirement, ...]
    modifiers: tuple[Modifier, ...]


@dataclass(frozen=True)
class Proficiency:
    level: int
    name: Name
    uses: int
    main: float
    chance: float
    turns: i64
    bare: float  # added to the main bonus of a skill with no chance or duration
    combo: float
    transcends: bool


@dataclass(frozen=True)
class Transcendence:
    keyword: str
    name: Name
    modifiers: tuple[Modifier, ...]


@dataclass(frozen=True)
class Settings:
    base_modifiers: tuple[Modifier, ...]
    plain_strike: float
    monster_strike: float
    defence_share: float
    damage_floor: float
    variance: float
    max_reduction: float
    max_evasion: float
    min_pace: float
    max_pace: float
    max_lost_turns: i64
    turn_limit: i64
    max_links: i64
    auto_ultimate: float
    gauge_full: i64
    gauge_per_turn: i64
    gauge_per_hit: i64
    ultimate_cooldown: i64
    ultimate_gap: i64
    practice_turns: i64
    passive_use: float
    revive_hp: float
    max_monsters: i64
    max_summons: i64
    max_firings: i64


@dataclass
class Rules:
    settings: Settings
    grades: dict[str, Grade]  # lowest first
    vocabulary: Vocabulary = field(repr=False)
    wheel: dict[tuple[int, int], float]  # by the elements of hit and target
    combos: tuple[Combo, ...]
    tiers: tuple[Tier, ...]
    synergies: tuple[Synergy, ...]
    proficiency: tuple[Proficiency, ...]
    transcendences: dict[str, Transcendence]

    # What every deck would otherwise work out again.
    defaults: vec[float] = field(init=False, repr=False)  # each quantity's, by slot
    combos_into: dict[str, list[int]] = field(init=False, repr=False)  # places in `combos`
    tiers_of: dict[str, list[int]] = field(init=False, repr=False)  # places in `tiers`

    def __post_init__(self) -> None:
        values = zeros(len(self.vocabulary.quantities))
        combine_unconditional(values, self.settings.base_modifiers)
        for keyword in self.vocabulary.keywords:
            combine_unconditional(values, keyword.defaults)
        self.defaults = values
        self.combos_into = _places([combo.follower for combo in self.combos])
        self.tiers_of = _places([tier.keyword for tier in self.tiers])

    def affinity(self, element: int, own_elements: tuple[int, ...]) -> float:
        """What a hit of this element is multiplied by, on a target of those."""
        product = 1.0
        for own in own_elements:
            product *= self.wheel.get((element, own), 1.0)
        return product


def _places(names: list[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        places.setdefault(name, []).append(place)
    return places


@dataclass(frozen=True)
class Catalogue:
    """All that a battle may look up."""

    rules: Rules
    skills: dict[int, Skill]
    monsters: dict[int, Monster]
    triggers: tuple[Trigger, ...] = ()  # the theme's, which hold for every fighter
