"""A hero's first battle is chosen to show the deck's combos, which the guide teaches."""

from functools import lru_cache

from chronodeck.battle.fight import Fight
from chronodeck.battle.runtime.engine import HERO_WINS
from chronodeck.battle.runtime.listener import BLAST
from chronodeck.events import ComboEvent, DamageEvent
from chronodeck.progression import encounters
from chronodeck.progression.dice import Dice
from chronodeck.progression.profile import BattleRecord, Run
from chronodeck.progression.world import World

_BATTLES_TRIED = 60
_WEIGHT_OF_A_BLAST = 3  # it is a number of its own on the screen, so it is the plainest to see


def tutorial_battle(world: World, run: Run) -> BattleRecord:
    """With no combo to show, it is the one that was rolled."""
    rolled = run.battle
    assert rolled is not None
    found = _clearest(world, run.dungeon, run.depth, tuple(run.deck), rolled.level)
    if found is None:
        return rolled
    return rolled.model_copy(update={"encounter": found.encounter.model_copy(), "seed": found.seed})


@lru_cache(64)
def _clearest(
    world: World, dungeon: int, depth: int, deck: tuple[int, ...], level: int
) -> BattleRecord | None:
    """The same for every new hero, since a search for each would hold up a busy server."""
    run, dice = Run(dungeon=dungeon, depth=depth, deck=list(deck)), Dice(0, 0)
    first = encounters.stages_of(world, world.dungeons[dungeon], depth)[0]
    most, clearest = 0, None
    for _ in range(_BATTLES_TRIED):
        record = BattleRecord(
            stamp="",
            seed=dice.seed(),
            encounter=encounters.roll_encounter(world, first, dice),
            level=level,
            attack_multiplier=1,
            proficiency={},
            manual=False,
            hero_hp=0,
        )
        fight = Fight(*encounters.battle_setup(world, run, record), record.seed, explains=False)
        damage = _combo_damage(fight)
        if damage > most:
            most, clearest = damage, record
    return clearest


def _combo_damage(fight: Fight) -> int:
    """In a battle that is won: of the turns, but the last, that bring a new kind of combo."""
    log = fight.finish()
    if fight.engine.winner != HERO_WINS:
        return 0
    first_turns = {
        (event.opener, event.follower): event.turn
        for event in reversed(log)
        if isinstance(event, ComboEvent) and event.actor == "hero" and event.turn < fight.turn
    }
    return sum(
        event.amount * (_WEIGHT_OF_A_BLAST if event.cause == BLAST else 1)
        for event in log
        if isinstance(event, DamageEvent) and event.target != "hero"
        if event.turn in first_turns.values()
    )
