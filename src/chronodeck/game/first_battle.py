"""A hero's first battle is chosen to show the deck's combos, which the guide teaches."""

from chronodeck.battle.engine import HERO_WINS
from chronodeck.battle.fight import Fight
from chronodeck.events import ComboEvent, DamageEvent
from chronodeck.progression import encounters
from chronodeck.progression.dice import Dice
from chronodeck.progression.profile import BattleRecord, Run
from chronodeck.progression.world import World

_BATTLES_TRIED = 40


def showy_battle(world: World, run: Run, rolled: BattleRecord, dice: Dice) -> BattleRecord:
    """With no combo to show, it is the one that was `rolled`."""

    def another() -> BattleRecord:
        encounter = encounters.roll_encounter(world, run, dice)
        return rolled.model_copy(update={"encounter": encounter, "seed": dice.seed()})

    def showiness(record: BattleRecord) -> int:
        return _combo_damage(Fight(*encounters.battle_setup(world, run, record), record.seed))

    return max([rolled, *(another() for _ in range(_BATTLES_TRIED - 1))], key=showiness)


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
        event.amount
        for event in log
        if isinstance(event, DamageEvent) and event.target != "hero"
        if event.turn in first_turns.values()
    )
