"""All that belongs to one player. It is also the format of an export, so fields only get added."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from chronodeck.battle.model.entities import DECK_SIZE
from chronodeck.battle.rng import LARGEST_SEED

MOST_USES = 2**31 - 1
MOST_SAVED_DECKS = 30
CARDS_OFFERED = 3
LONGEST_DECK_NAME = 40

Id = Annotated[int, Field(ge=0, le=2**31 - 1)]
Level = Annotated[int, Field(ge=1, le=9999)]
Turn = Annotated[int, Field(ge=0, le=1000)]
Amount = Annotated[int, Field(ge=0, le=10**15)]
Seed = Annotated[int, Field(ge=0, le=LARGEST_SEED)]
Word = Annotated[str, Field(max_length=50)]
DeckIds = Annotated[list[Id], Field(min_length=DECK_SIZE, max_length=DECK_SIZE)]
DeckName = Annotated[str, Field(min_length=1, max_length=LONGEST_DECK_NAME)]
Difficulty = Literal["story", "normal", "hard"]
WayKind = Literal["path", "elite", "rest", "chest"]
Outcome = Literal["cleared", "defeated", "retreated", "raided"]


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Encounter(_Model):
    monsters: Annotated[list[Id], Field(min_length=1, max_length=10)]
    ambush: bool = False


class Way(_Model):
    """A way on to the next battle. All of it is rolled when it is offered."""

    kind: WayKind
    encounter: Encounter
    trap: bool = False
    secret: bool = False


class BattleRecord(_Model):
    """Enough to replay a battle, under the rules and pack that `stamp` names."""

    stamp: Word
    seed: Seed
    encounter: Encounter
    level: Level
    attack_multiplier: Annotated[float, Field(ge=0, le=10**6)]
    proficiency: dict[Id, Level]
    manual: bool
    hero_hp: Amount  # 0: full
    boss_hp: Amount = 0  # what a raid boss had left
    raid_cycle: Id | None = None  # how often that boss had fallen
    edge: bool = False
    turn: Turn = 0
    inputs: list[tuple[Turn, Word, Id]] = []
    over: bool = False
    restarted: bool = False


class RoomAhead(_Model):
    """A puzzle room that stands before the ways on."""

    room: Word
    variant: Id


class Run(_Model):
    dungeon: Id
    depth: Level
    deck: DeckIds
    raid: bool = False
    won: Amount = 0  # battles
    gold: Amount = 0  # paid out when the run ends
    hp: Amount = 0  # 0: full
    battle: BattleRecord | None = None
    ways: list[Way] = []
    room_ahead: RoomAhead | None = None
    edge: bool = False  # earned for the next battle
    outcome: Outcome | None = None
    prizes: list[Id] = []  # the new books that it has brought
    news: list[dict[Word, int | Word]] = []  # the notices of its latest step

    @property
    def open_battle(self) -> BattleRecord | None:
        return self.battle if self.battle is not None and not self.battle.over else None


class Draft(Run):
    """A run with a hero of its own. `dungeon` and `depth` are those of the battle at hand."""

    seed: Seed
    rolls: Amount = 0
    day: Word = ""  # of a daily draft
    turns: Amount = 0  # of the battles that were won
    offer: Annotated[list[Id], Field(max_length=CARDS_OFFERED)] = []


class Profile(_Model):
    level: Level = 1
    experience: Amount = 0
    gold: Amount = 0
    hero_grade: Id
    manual_ultimates: bool = False
    difficulty: Difficulty = "normal"
    seed: Seed
    rolls: Amount = 0  # how often the seed has been drawn on
    raid_day: Word = ""
    raid_attempts: Id = 0
    deck: DeckIds
    books: set[Id] = set()
    uses: dict[Id, Id] = {}
    materials: dict[Word, Amount] = {}
    mastery: dict[Id, Id] = {}
    cleared: dict[Id, Level] = {}  # by dungeon: the deepest level
    rooms: dict[Word, Id] = {}  # the fewest moves that solved each; 0: only skipped
    quests: dict[Id, Amount] = {}  # the board, with each quest's progress
    saved_decks: Annotated[dict[DeckName, DeckIds], Field(max_length=MOST_SAVED_DECKS)] = {}
    run: Run | None = None
    draft: Draft | None = None
    drafts_begun: Id = 0
    drafts_won: Id = 0

    @property
    def active_run(self) -> Run | None:
        """A run that has ended stays on the profile only so that its end can be shown."""
        return self.run if self.run is not None and self.run.outcome is None else None
