"""The battle of a run: stored as its seed and inputs, and replayed for each command."""

from collections.abc import Callable
from typing import Literal

from chronodeck.battle.fight import Fight
from chronodeck.battle.runtime.engine import HERO_WINS
from chronodeck.errors import N_, InputError
from chronodeck.events import ComboEvent
from chronodeck.game.commands import puzzles, raids, runs
from chronodeck.game.commands.play import Command, Play
from chronodeck.progression import encounters, loot
from chronodeck.progression.profile import BattleRecord, Run
from chronodeck.progression.world import BOSS, ELITE, World


def replay(world: World, run: Run, record: BattleRecord) -> Fight:
    fight = Fight(*encounters.battle_setup(world, run, record), record.seed)
    fight.replay(record.inputs, record.turn)
    return fight


def _act(play: Play, act: Callable[[Fight], object]) -> None:
    run = play.profile.active_run
    if run is None or (record := run.open_battle) is None:
        raise InputError(N_("No battle is being fought."))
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
    elif fight.engine.winner == HERO_WINS:
        _win(play, run, record, fight)
    else:
        runs.end_run(play, run, "defeated")


def _win(play: Play, run: Run, record: BattleRecord, fight: Fight) -> None:
    world = play.world
    species = [world.species[id_] for id_ in record.encounter.monsters]
    foes = [(each, encounters.level_met(world, run, each)) for each in species]
    run.won += 1
    run.edge = False
    run.hp = fight.engine.arena.hero.hp
    spoils = loot.battle_spoils(world, foes, play.profile.level, play.perks, play.dice)
    runs.collect(play, run, spoils)
    play.advance_quests("battles", 1)
    play.advance_quests("kills", len(species))
    play.advance_quests("elites", sum(each.kind == ELITE for each in species))
    play.advance_quests("bosses", sum(each.kind == BOSS for each in species))
    if run.won >= encounters.battle_count(world, world.dungeons[run.dungeon]):
        runs.end_run(play, run, "cleared")
    else:
        run.ways = encounters.roll_ways(world, run, play.perks, play.dice)
        if run.won in world.economy.rooms_after:
            run.room_ahead = puzzles.next_room(play, run)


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
