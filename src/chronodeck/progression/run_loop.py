"""The one run loop: a run and a choice give the next run, and what happened on the way.

The loop fights no battle and owns no hero. Its caller fights `run.battle` and reports how it went,
and hands out the experience, materials, books and cards that the events name.
"""

from dataclasses import dataclass
from typing import NamedTuple

from chronodeck.battle.model import quantities
from chronodeck.battle.model.entities import DECK_SIZE
from chronodeck.battle.rounding import half_up
from chronodeck.errors import N_, InputError
from chronodeck.progression import run_events as events
from chronodeck.progression.course import Battle, Course
from chronodeck.progression.dice import Dice
from chronodeck.progression.profile import Encounter, Outcome, RoomAhead, Way
from chronodeck.progression.run_events import RunEvent
from chronodeck.progression.world import World


class RunState(NamedTuple):
    """A tuple and not the stored model, since the lab makes millions of them."""

    seed: int
    rolls: int  # how often the seed has been drawn on
    max_hp: int
    hp: int = 0  # 0: full
    won: int = 0
    gold: int = 0
    edge: bool = False
    battle: Battle | None = None  # waiting to be fought
    ways: tuple[Way, ...] = ()
    room: RoomAhead | None = None
    offer: tuple[int, ...] = ()  # cards that wait for an answer
    outcome: Outcome | None = None


@dataclass(slots=True)
class Begin:
    """A battle that no way leads to: the first, or one begun again. By default it is rolled."""

    encounter: Encounter | None = None


@dataclass(slots=True)
class Fought:
    has_won: bool
    hp: int


@dataclass(slots=True)
class TakeWay:
    place: int


@dataclass(slots=True)
class PassRoom:
    within_par: bool


@dataclass(slots=True)
class TakeCard:
    skill: int
    slot: int


class SkipCards:
    pass


class RerollWays:
    pass


class Retreat:
    pass


Choice = Begin | Fought | TakeWay | PassRoom | TakeCard | SkipCards | RerollWays | Retreat
Step = tuple[RunState, list[RunEvent]]

NOT_BETWEEN_BATTLES = N_("You can do that only between the battles of a run.")
NO_BATTLE = N_("No battle is being fought.")


def advance(course: Course, run: RunState, choice: Choice) -> Step:
    if isinstance(choice, Fought):
        return _conclude(course, run, choice)
    if isinstance(choice, Begin):
        return _begin(course, run, choice.encounter), []
    if not run.ways:
        raise InputError(NOT_BETWEEN_BATTLES)
    if isinstance(choice, TakeWay):
        return _walk(course, run, choice.place)
    if isinstance(choice, PassRoom):
        earned: list[RunEvent] = [events.EdgeEarned()] if choice.within_par else []
        return run._replace(room=None, edge=choice.within_par), earned
    if isinstance(choice, TakeCard | SkipCards):
        return _answer_offer(run, choice)
    if isinstance(choice, RerollWays):
        roll = run.rolls + 1
        return run._replace(rolls=roll, ways=course.roll_ways(Dice(run.seed, roll), run.won)), []
    return end(course.world, run, "retreated")


def end(world: World, run: RunState, outcome: Outcome) -> Step:
    """It needs no course, so it can also end a run whose dungeon has left the pack."""
    kept = half_up(run.gold * world.economy.defeat_keeps) if outcome == "defeated" else run.gold
    ended = RunState(run.seed, run.rolls, run.max_hp, run.hp, run.won, kept, outcome=outcome)
    return ended, [events.RunEnded(outcome, run.gold, kept)]


def _begin(course: Course, run: RunState, encounter: Encounter | None) -> RunState:
    seed, roll = run.seed, run.rolls + 1
    if encounter is None:
        battle = course.roll_battle(seed, roll, run.won)
    else:
        battle = Battle(encounter, Dice(seed, roll).seed())
    return RunState(seed, roll, run.max_hp, run.hp, run.won, run.gold, run.edge, battle)


def _conclude(course: Course, run: RunState, fought: Fought) -> Step:
    if run.battle is None:
        raise InputError(NO_BATTLE)
    if not fought.has_won:
        return end(course.world, run, "defeated")
    seed, roll, encounter = run.seed, run.rolls + 1, run.battle.encounter
    spoils, ways, room, offer = course.roll_fork(seed, roll, run.won, tuple(encounter.monsters))
    gold = run.gold + spoils.gold
    run = RunState(
        seed, roll, run.max_hp, fought.hp, run.won + 1, gold, False, None, ways, room, offer
    )
    victory = events.BattleWon(encounter, spoils)
    if ways:
        return run, [victory]
    run, ending = end(course.world, run, "cleared")
    return run, [victory, *ending]


def _answer_offer(run: RunState, choice: TakeCard | SkipCards) -> Step:
    if not run.offer:
        raise InputError(N_("No cards are on offer."))
    if isinstance(choice, SkipCards):
        return run._replace(offer=()), []
    if choice.skill not in run.offer:
        raise InputError(N_("That card is not on offer."))
    if not 0 <= choice.slot < DECK_SIZE:
        raise InputError(N_("There is no such slot."))
    return run._replace(offer=()), [events.CardTaken(choice.skill, choice.slot)]


def _walk(course: Course, run: RunState, place: int) -> Step:
    if run.offer:
        raise InputError(N_("Take one of the cards first, or skip them."))
    if run.room is not None:
        raise InputError(N_("A puzzle room stands in the way."))
    if not 0 <= place < len(run.ways):
        raise InputError(N_("There is no such way."))
    way, economy = run.ways[place], course.world.economy
    seed, roll, max_hp, gold = run.seed, run.rolls + 1, run.max_hp, run.gold
    spots_trap, book, chest, battle_seed = course.roll_walk(
        seed, roll, run.won, way.trap, way.secret, way.kind == "chest"
    )
    hp = run.hp if 0 < run.hp < max_hp else max_hp
    happened: list[RunEvent] = []
    if spots_trap:
        happened.append(events.TrapSpotted())
    elif way.trap:
        share = economy.trap_damage * (1 + course.perks[quantities.TRAP_DAMAGE])
        damage = min(hp - 1, half_up(max_hp * share))
        hp -= damage
        happened.append(events.TrapSprung(damage))
    if way.secret:
        happened.append(events.SecretFound(book))
    if way.kind == "rest":
        healed = min(max_hp - hp, half_up(max_hp * economy.rest_heal))
        hp += healed
        happened.append(events.Rested(healed))
    if chest is not None:
        gold += chest.gold
        happened.append(events.ChestOpened(chest))
    if way.encounter.ambush:
        happened.append(events.Ambushed())
    battle = Battle(way.encounter, battle_seed)
    return RunState(seed, roll, max_hp, hp, run.won, gold, run.edge, battle), happened
