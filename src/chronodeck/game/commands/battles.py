"""The battle of a run: stored as its seed and inputs, and replayed for each command."""

from collections.abc import Callable
from typing import Literal

from chronodeck.battle.fight import Fight
from chronodeck.battle.runtime.engine import HERO_WINS
from chronodeck.errors import InputError
from chronodeck.events import ComboEvent
from chronodeck.game.commands import raids, runs
from chronodeck.game.commands.play import Command, Play
from chronodeck.progression import encounters
from chronodeck.progression.profile import BattleRecord, Run
from chronodeck.progression.run_loop import NO_BATTLE, Fought
from chronodeck.progression.world import World


def replay(world: World, run: Run, record: BattleRecord) -> Fight:
    fight = Fight(*encounters.battle_setup(world, run, record), record.seed)
    fight.replay(record.inputs, record.turn)
    return fight


def _act(play: Play, act: Callable[[Fight], object]) -> None:
    run = play.profile.active_run
    if run is None or (record := run.open_battle) is None:
        raise InputError(NO_BATTLE)
    play.fight = fight = replay(play.world, run, record)
    counted = fight.engine.uses()
    act(fight)
    record.turn, record.inputs, record.over = fight.turn, fight.inputs, fight.engine.over
    for skill_id, uses in fight.engine.uses().items():
        if gained := uses - counted.get(skill_id, 0):
            play.practise(skill_id, gained)
    if not record.over:
        return
    combos = [e for e in fight.events if isinstance(e, ComboEvent) and e.actor == "hero"]
    play.advance_quests("combos", len(combos))
    if run.raid:
        raids.conclude_attempt(play, run, record, fight)
    else:
        engine = fight.engine
        runs.advance(play, run, Fought(engine.winner == HERO_WINS, engine.arena.hero.hp))


class Step(Command):
    type: Literal["step"] = "step"

    def apply(self, play: Play) -> None:
        _act(play, Fight.step)


class Finish(Command):
    """Fights the battle to its end, reserving ultimates as soon as they are ready."""

    type: Literal["finish"] = "finish"

    def apply(self, play: Play) -> None:
        _act(play, Fight.finish)


class Reserve(Command):
    type: Literal["reserve"] = "reserve"
    skill: int

    def apply(self, play: Play) -> None:
        _act(play, lambda fight: fight.reserve(self.skill))


class Aim(Command):
    type: Literal["aim"] = "aim"
    position: int

    def apply(self, play: Play) -> None:
        _act(play, lambda fight: fight.aim(self.position))
