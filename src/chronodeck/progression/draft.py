"""The draft: a course through several dungeons, whose victories offer cards and no loot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from chronodeck.battle.model import quantities
from chronodeck.progression import encounters
from chronodeck.progression.course import Course, Fork, RoomOnOffer
from chronodeck.progression.dice import Dice
from chronodeck.progression.encounters import Stage
from chronodeck.progression.hero import Perks
from chronodeck.progression.loot import Spoils
from chronodeck.progression.profile import CARDS_OFFERED, Draft, Profile, Way
from chronodeck.progression.world import ELITE, World

# Passives for gold, shops and chests, none of which a draft has.
_IDLE_CATEGORIES = ("farming", "shop", "exploration")
_ROOMS_A_THEME = 4  # its first and easiest, since a drafter may never have seen a room
_NO_SPOILS = Spoils(0, 0, "", 0, None)
_WORLDS_KEPT = 8


@dataclass(frozen=True, eq=False)
class DraftStage(Stage):
    level: int  # the hero's
    offers: tuple[str, ...]


@lru_cache(_WORLDS_KEPT)
def draft_stages(world: World) -> tuple[DraftStage, ...]:
    return tuple(
        DraftStage(world.dungeons[b.dungeon], b.depth, b.is_boss, b.room_after, b.level, b.offers)
        for b in world.draft.battles
    )


def draft_stage(world: World, won: int) -> DraftStage:
    """The next battle's, or else the last."""
    stages = draft_stages(world)
    return stages[min(won, len(stages) - 1)]


@lru_cache(_WORLDS_KEPT)
def draft_cards(world: World) -> dict[str, list[int]]:
    """All that a draft can offer, by grade, the lowest first. No grade is empty."""
    skills = [
        book.skill
        for book in world.books.values()
        if book.for_players and book.category not in _IDLE_CATEGORIES
    ]
    return {
        grade: ids
        for grade in world.catalogue.rules.grades
        if (ids := [skill.id for skill in skills if skill.grade == grade])
    }


def draft_hero(world: World, player: Profile, draft: Draft) -> Profile:
    """A profile for one command or view. Of the player's own it has only the settings."""
    return Profile(
        level=draft_stage(world, draft.won).level,
        hero_grade=world.mastery.first_hero_grade,
        manual_ultimates=player.manual_ultimates,
        difficulty=player.difficulty,
        seed=draft.seed,
        rolls=draft.rolls,
        deck=draft.deck,
        # As if it had been passed before, so that it can be walked past.
        rooms={draft.room_ahead.room: 0} if draft.room_ahead else {},
        run=draft,
    )


class DraftCourse(Course):
    """Every fork is a rest, or an elite whose cards are a grade higher."""

    def __init__(
        self, world: World, deck: Sequence[int], perks: Perks, rooms: Sequence[RoomOnOffer] = ()
    ) -> None:
        stages = draft_stages(world)
        super().__init__(world, stages, stages[0].level, perks, _first_rooms(rooms))
        self._deck = deck

    def roll_ways(self, dice: Dice, won: int) -> tuple[Way, ...]:
        world, stage, economy = self.world, self.stage(won), self.world.economy
        rest = Way(kind="rest", encounter=encounters.roll_encounter(world, stage, dice))
        if stage.is_boss or not encounters.dwellers_at(world, stage.dungeon, stage.depth, ELITE):
            return (rest,)
        lair = encounters.roll_encounter(world, stage, dice, elite=True)
        lair.ambush = dice.succeeds(economy.ambush_chance * (1 + self.perks[quantities.AMBUSHES]))
        return rest, Way(kind="elite", encounter=lair, trap=dice.succeeds(economy.trap_chance))

    def roll_fork(self, seed: int, roll: int, won: int, beaten: tuple[int, ...]) -> Fork:
        if won + 1 >= len(self.stages):
            return Fork(_NO_SPOILS, (), None)
        stage, dice = draft_stage(self.world, won), Dice(seed, roll)
        ways = self.roll_ways(dice, won + 1)
        room = self._roll_room(stage, dice) if stage.room_after else None
        was_elite = self.world.species[beaten[0]].kind == ELITE
        return Fork(_NO_SPOILS, ways, room, self._roll_offer(stage, was_elite, dice.aside()))

    def _roll_offer(self, stage: DraftStage, was_elite: bool, dice: Dice) -> tuple[int, ...]:
        """The last card goes with one of the deck's, if any does. The others are every deck's."""
        cards = draft_cards(self.world)
        order = list(cards)
        places = {min(order.index(grade) + was_elite, len(order) - 1) for grade in stage.offers}
        pool = [id_ for place in sorted(places) for id_ in cards[order[place]]]
        offer: list[int] = []
        while pool and len(offer) < CARDS_OFFERED:
            partners = self._partners(pool, dice) if len(offer) == CARDS_OFFERED - 1 else []
            offer.append(dice.pick(partners or pool))
            pool.remove(offer[-1])
        return tuple(offer)

    def _partners(self, pool: list[int], dice: Dice) -> list[int]:
        """Those that share a keyword with a random card of the deck, or make a combo with it."""
        skills, combos = self.world.catalogue.skills, self.world.catalogue.rules.combos
        held = [
            skills[id_].keywords for id_ in self._deck if id_ in skills and skills[id_].keywords
        ]
        if not held:
            return []
        own = set(dice.pick(held))
        pairs = [{combo.opener, combo.follower} for combo in combos]
        wanted = own.union(*(pair for pair in pairs if pair & own))
        return [id_ for id_ in pool if wanted.intersection(skills[id_].keywords)]


def _first_rooms(rooms: Sequence[RoomOnOffer]) -> list[RoomOnOffer]:
    """All count as passed, so that the dice choose, and alike for every player."""
    themes: dict[str, list[RoomOnOffer]] = {}
    for room in rooms:
        themes.setdefault(room.theme, []).append(room._replace(is_passed=True))
    return [room for own in themes.values() for room in own[:_ROOMS_A_THEME]]
