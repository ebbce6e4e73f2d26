"""A run's battles in order, and all that chance decides along them."""

from collections.abc import Sequence
from typing import NamedTuple

from chronodeck.battle.model import quantities
from chronodeck.progression import encounters, loot
from chronodeck.progression.dice import Dice
from chronodeck.progression.encounters import Stage
from chronodeck.progression.hero import Perks
from chronodeck.progression.loot import Spoils
from chronodeck.progression.profile import Encounter, RoomAhead, Way
from chronodeck.progression.world import Book, World

# The perks that count between battles. A course sees no others.
COURSE_PERKS = (
    *(quantities.GOLD, quantities.EXPERIENCE, quantities.MATERIALS, quantities.BOOKS),
    *(quantities.RARE_BOOKS, quantities.GRADE_UP, quantities.GRADE_UP_TWO),
    *(quantities.CHESTS, quantities.SECRETS, quantities.AMBUSHES),
    *(quantities.TRAP_SENSE, quantities.TRAP_DAMAGE),
)


class RoomOnOffer(NamedTuple):
    id: str
    theme: str
    variants: int
    is_passed: bool


class Battle(NamedTuple):
    encounter: Encounter
    seed: int


class Walk(NamedTuple):
    """What a way turns out to hold, and the seed of the battle at its end."""

    spots_trap: bool
    secret_book: Book | None
    chest: Spoils | None
    battle_seed: int


class Fork(NamedTuple):
    """What a victory leads to. After the last battle there are no ways."""

    spoils: Spoils
    ways: tuple[Way, ...]
    room: RoomAhead | None
    offer: tuple[int, ...] = ()  # in a draft, the skills of which one may be taken


class Course:
    """The stages of a run, for a hero of this level and these perks.

    Each roll depends on its arguments alone, so a caller may keep the results. None depends on
    HP, and no perk changes how many dice are thrown, so all decks share a seed's route. The order
    of the throws is part of what a stored run means.
    """

    def __init__(
        self,
        world: World,
        stages: Sequence[Stage],
        level: int,
        perks: Perks,
        rooms: Sequence[RoomOnOffer] = (),
    ) -> None:
        self.world = world
        self.stages = stages
        self.perks = {slot: perks[slot] for slot in COURSE_PERKS}
        self._level = level
        self._rooms = rooms

    def stage(self, won: int) -> Stage:
        """A stored run may be past the end of a course that its pack has since shortened."""
        return self.stages[min(won, len(self.stages) - 1)]

    def roll_battle(self, seed: int, roll: int, won: int) -> Battle:
        dice = Dice(seed, roll)
        return Battle(encounters.roll_encounter(self.world, self.stage(won), dice), dice.seed())

    def roll_ways(self, dice: Dice, won: int) -> tuple[Way, ...]:
        return encounters.roll_ways(self.world, self.stage(won), self.perks, dice)

    def roll_walk(
        self, seed: int, roll: int, won: int, trap: bool, secret: bool, chest: bool
    ) -> Walk:
        world, perks, dice = self.world, self.perks, Dice(seed, roll)
        return Walk(
            trap and dice.succeeds(perks[quantities.TRAP_SENSE]),
            loot.roll_book(world, self._level, perks, dice) if secret else None,
            loot.chest_spoils(world, self.stage(won).depth, perks, dice) if chest else None,
            dice.seed(),
        )

    def roll_fork(self, seed: int, roll: int, won: int, beaten: tuple[int, ...]) -> Fork:
        """`won` counts the battles before the one in which these monsters were beaten."""
        stage, dice = self.stage(won), Dice(seed, roll)
        spoils = loot.battle_spoils(self.world, stage, beaten, self._level, self.perks, dice)
        if won + 1 >= len(self.stages):
            return Fork(spoils, (), None)
        ways = self.roll_ways(dice, won + 1)
        return Fork(spoils, ways, self._roll_room(stage, dice) if stage.room_after else None)

    def _roll_room(self, stage: Stage, dice: Dice) -> RoomAhead | None:
        """The theme's first room not yet passed, or else any of it. No theme draws on all."""
        rooms = [room for room in self._rooms if room.theme == stage.dungeon.theme] or self._rooms
        if not rooms:
            return None
        room = next((each for each in rooms if not each.is_passed), None) or dice.pick(rooms)
        return RoomAhead(room=room.id, variant=dice.pick(range(room.variants)))
