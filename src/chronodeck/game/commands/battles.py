"""The battle of a run: stored as its seed and inputs, and replayed for each command."""

from typing import Literal

from pydantic import Field

from chronodeck.battle.fight import Fight
from chronodeck.battle.runtime.engine import HERO_WINS
from chronodeck.errors import N_, InputError
from chronodeck.events import ComboEvent
from chronodeck.game.commands import raids, runs
from chronodeck.game.commands.play import Command, Conflict, Play
from chronodeck.progression import encounters
from chronodeck.progression.profile import BattleRecord, Id, Run, Turn
from chronodeck.progression.run_loop import NO_BATTLE, Fought
from chronodeck.progression.world import World


def replay(world: World, run: Run, record: BattleRecord, explains: bool = False) -> Fight:
    fight = Fight(*encounters.battle_setup(world, run, record), record.seed, explains)
    fight.replay(record.inputs, record.turn)
    return fight


class _InBattle(Command):
    """A player who has watched turns ahead says in `turn` how far, and those are played first."""

    turn: Turn | None = Field(default=None, repr=False)  # stored keys are checked by the repr

    def act(self, fight: Fight) -> None:
        raise NotImplementedError

    def apply(self, play: Play) -> None:
        run = play.profile.active_run
        if run is None or (record := run.open_battle) is None:
            raise InputError(NO_BATTLE)
        play.fight = fight = replay(play.world, run, record)
        counted = fight.engine.uses()
        if self.turn is not None:
            if self.turn < record.turn:
                raise Conflict(N_("That turn is over, and cannot be taken back."))
            fight.replay([], self.turn)
            play.is_watched = True
        if not fight.engine.over:
            self.act(fight)
        record.turn, record.inputs, record.over = fight.turn, fight.inputs, fight.engine.over
        for skill_id, uses in fight.engine.uses().items():
            if gained := uses - counted.get(skill_id, 0):
                play.practise(skill_id, gained)
        if record.over:
            _conclude(play, run, record, fight)


def _conclude(play: Play, run: Run, record: BattleRecord, fight: Fight) -> None:
    combos = [e for e in fight.events if isinstance(e, ComboEvent) and e.actor == "hero"]
    play.advance_quests("combos", len(combos))
    if run.raid:
        raids.conclude_attempt(play, run, record, fight)
    else:
        engine = fight.engine
        runs.advance(play, run, Fought(engine.winner == HERO_WINS, engine.arena.hero.hp))


class Step(_InBattle):
    """Plays the next turn."""

    type: Literal["step"] = "step"

    def act(self, fight: Fight) -> None:
        fight.step()


class Finish(_InBattle):
    """Fights the battle to its end, reserving ultimates as soon as they are ready."""

    type: Literal["finish"] = "finish"

    def act(self, fight: Fight) -> None:
        fight.finish()


class Reserve(_InBattle):
    type: Literal["reserve"] = "reserve"
    skill: Id

    def act(self, fight: Fight) -> None:
        fight.reserve(self.skill)


class Aim(_InBattle):
    type: Literal["aim"] = "aim"
    position: Id

    def act(self, fight: Fight) -> None:
        fight.aim(self.position)
