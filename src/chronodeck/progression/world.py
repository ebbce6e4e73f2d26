"""The game around the battles, as a pack's tables describe it."""

from dataclasses import dataclass, field
from functools import cached_property

from chronodeck.battle.model.entities import Monster, Name, Skill
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.rules import Catalogue
from chronodeck.battle.model.triggers import Trigger
from chronodeck.progression.levels import Curve
from chronodeck.progression.mastery import Mastery, Promotion

# Where a book comes from.
DROP = "drop"
SHOP = "shop"
RARE_SHOP = "rare_shop"
CRAFT = "craft"
RAID = "raid"
PUZZLE = "puzzle"
STARTER = "starter"
MONSTER_ONLY = "monster"

COMMON = "common"
ELITE = "elite"
BOSS = "boss"

QUEST_GOALS = ("kills", "elites", "bosses", "combos", "chests", "battles")


@dataclass(frozen=True)
class Book:
    """A skill, and how a player comes by it."""

    skill: Skill
    sources: frozenset[str]
    price: int
    material: str  # the element whose material a duplicate turns into
    recipe: dict[str, int]
    category: str = ""
    labels: tuple[str, ...] = ()
    flavour: Name = Name("", "")  # noqa: RUF009 - frozen
    time_skill: str = ""  # the first room that needs it gives this book

    @property
    def for_players(self) -> bool:
        return MONSTER_ONLY not in self.sources


@dataclass(frozen=True)
class Mechanic:
    """What a monster asks of a deck, as players are told of it. Its skills make it so."""

    name: Name
    hint: Name
    sign_states: tuple[str, ...]  # those whose appearance in battle signals it
    sign_skills: tuple[int, ...]
    answering_keywords: tuple[str, ...]  # elements and states alike
    answering_roles: tuple[str, ...]  # of `answers.ROLES`


@dataclass(frozen=True)
class Species:
    """A monster, and its place in the world."""

    monster: Monster
    kind: str
    level: int
    dungeons: tuple[int, ...] = ()
    drops: tuple[int, ...] = ()
    group: tuple[int, ...] = ()
    group_chance: float = 0.0
    group_size: int = 1
    race: str = ""
    art: str = ""  # one of the bundled portraits; without one, its race's figure
    flavour: Name = Name("", "")  # noqa: RUF009 - frozen
    mechanic: Mechanic | None = None


@dataclass(frozen=True, eq=False)
class Dungeon:
    id: int
    name: Name
    depths: tuple[int, ...]  # each depth's level, ascending
    scales: bool  # whether monsters are brought to the depth's level
    raid: bool = False
    theme: str = ""
    flavour: Name = Name("", "")  # noqa: RUF009 - frozen

    def deepest_for(self, level: int) -> int:
        """The deepest depth that this level alone opens; if it opens none, the first."""
        return max((depth for depth in self.depths if depth <= level), default=self.depths[0])


@dataclass(frozen=True)
class Theme:
    """A dungeon's kind of time, which changes its battles for both sides."""

    name: Name
    modifiers: tuple[Modifier, ...]
    triggers: tuple[Trigger, ...] = ()


@dataclass(frozen=True)
class Quest:
    id: int
    name: Name
    goal: str
    count: int
    gold: float  # against a common monster's gold at the hero's level
    materials: int


@dataclass(frozen=True)
class Economy:
    run_battles: int
    clear_opens: int
    defeat_keeps: float
    rest_heal: float
    elite_reward: float
    boss_reward: float
    book_chance: float
    elite_book_chance: float
    boss_grade: str
    rare_grade: str
    kill_materials: float
    duplicate_materials: float
    chest_chance: float
    chest_gold: float
    chest_materials: int
    trap_chance: float
    trap_damage: float
    secret_chance: float
    ambush_chance: float
    max_discount: float
    material_price: int
    sale_lot: int
    craft_luck: float
    quest_slots: int
    raid_hp: float
    raid_attempts: int
    raid_turns: int
    raid_share: float
    raid_grade: str
    promotion: bool
    rooms_after: tuple[int, ...]
    edge_modifiers: tuple[Modifier, ...]
    par_margin: float
    hint_seconds: tuple[int, ...]
    tick_milliseconds: tuple[int, ...]  # by difficulty


@dataclass(frozen=True)
class DraftBattle:
    dungeon: int
    depth: int
    level: int  # the hero's
    is_boss: bool
    room_after: bool
    offers: tuple[str, ...]  # the grades of the cards that its victory offers


@dataclass(frozen=True)
class DraftPlan:
    """With no battles, the pack has no draft."""

    deck: tuple[int, ...] = ()
    battles: tuple[DraftBattle, ...] = ()


@dataclass(frozen=True, eq=False)
class World:
    catalogue: Catalogue
    books: dict[int, Book]
    species: dict[int, Species]
    dungeons: dict[int, Dungeon]
    themes: dict[str, Theme]
    quests: dict[int, Quest]
    hero: Curve
    hero_evasion: float
    scaling: Curve  # a common monster, by level
    grade_materials: dict[str, int]
    mastery: Mastery
    economy: Economy
    starter_deck: tuple[int, ...]
    draft: DraftPlan = field(default_factory=DraftPlan)

    def is_unlocked(self, grade: str, level: int) -> bool:
        return self.catalogue.rules.grades[grade].unlock_level <= level

    def unreachable_promotion(self) -> Promotion | None:
        """The first that needs a depth that no dungeon has."""
        depths = [d.depths[-1] for d in self.dungeons.values() if self.dwellers(d) and not d.raid]
        offered = self.mastery.promotions[1:] if self.economy.promotion else ()
        return next((p for p in offered if p.dungeon_level > max(depths, default=0)), None)

    def theme_modifiers(self, dungeon: Dungeon) -> tuple[Modifier, ...]:
        theme = self.themes.get(dungeon.theme)
        return theme.modifiers if theme else ()

    @property
    def materials(self) -> tuple[str, ...]:
        return self.catalogue.rules.vocabulary.materials()

    def books_from(self, source: str) -> list[Book]:
        return [book for book in self.books.values() if source in book.sources]

    def dwellers(self, dungeon: Dungeon) -> list[Species]:
        return self._dwellers[dungeon.id]

    @cached_property
    def _dwellers(self) -> dict[int, list[Species]]:
        everyone = self.species.values()
        return {id_: [each for each in everyone if id_ in each.dungeons] for id_ in self.dungeons}
