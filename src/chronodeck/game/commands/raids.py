"""Raids: a boss whose HP all players wear down together."""

from datetime import UTC, datetime
from typing import Literal

from chronodeck.battle.fight import Fight
from chronodeck.errors import N_, InputError
from chronodeck.events import DeathEvent
from chronodeck.game.commands import runs
from chronodeck.game.commands.play import Command, Play
from chronodeck.progression import encounters, loot
from chronodeck.progression.profile import BattleRecord, Encounter, Profile, Run
from chronodeck.progression.run_loop import Begin
from chronodeck.progression.world import Species, World
from chronodeck.storage.raids import RaidState


def day_of(now: datetime) -> str:
    return now.astimezone(UTC).date().isoformat()


def attempts_left(world: World, profile: Profile, now: datetime) -> int:
    used = profile.raid_attempts if profile.raid_day == day_of(now) else 0
    return max(0, world.economy.raid_attempts - used)


def boss_and_hp(world: World, state: RaidState) -> tuple[Species, int]:
    """At least 1 HP, should the pack have cut the pool below the damage already done."""
    boss = encounters.raid_boss(world, world.dungeons[state.dungeon], state.cycle)
    return boss, max(1, encounters.raid_pool(world, boss) - state.dealt)


def face_boss(play: Play, run: Run) -> None:
    state = play.raids.state(run.dungeon)
    boss, hp = boss_and_hp(play.world, state)
    runs.advance(play, run, Begin(Encounter(monsters=[boss.monster.id])))
    assert run.battle is not None
    run.battle.boss_hp, run.battle.raid_cycle = hp, state.cycle


class EnterRaid(Command):
    type: Literal["enter_raid"] = "enter_raid"
    dungeon: int

    def apply(self, play: Play) -> None:
        run = runs.admit(play, self.dungeon, None, raid=True)
        left = attempts_left(play.world, play.profile, play.now)
        if left == 0:
            raise InputError(N_("You have used today's raid attempts. More come at midnight UTC."))
        play.profile.raid_day = day_of(play.now)
        play.profile.raid_attempts = play.world.economy.raid_attempts - left + 1
        face_boss(play, run)


def conclude_attempt(play: Play, run: Run, record: BattleRecord, fight: Fight) -> None:
    state = play.raids.state(run.dungeon, lock=True)
    if record.raid_cycle in (None, state.cycle):
        has_fallen = any(isinstance(e, DeathEvent) and e.target == 0 for e in fight.events)
        hp_left = 0 if has_fallen else fight.engine.arena.monsters[0].hp
        _wound(play, state, record.boss_hp - hp_left)
    else:
        play.profile.raid_attempts = max(0, play.profile.raid_attempts - 1)
        play.tell("raid_late")
        _pay_rewards(play)
    runs.end_run(play, run, "raided")


def _wound(play: Play, state: RaidState, damage: int) -> None:
    _, hp = boss_and_hp(play.world, state)
    dealt = max(0, min(damage, hp))
    play.tell("raid_damage", count=dealt)
    if dealt > 0:
        state = play.raids.add_damage(state, play.user_id, dealt)
    if dealt == hp:
        play.raids.fell(state, loot.fair_share(play.world, state.dealt, state.players))
        play.tell("raid_fell")
        _pay_rewards(play)


def _pay_rewards(play: Play) -> int:
    rewards = play.raids.settle(play.user_id)
    for _ in range(rewards):
        play.give_book(loot.raid_book(play.world, play.profile.books, play.dice))
    return rewards


class ClaimRaid(Command):
    """Takes the rewards for bosses that another player finished."""

    type: Literal["claim_raid"] = "claim_raid"

    def apply(self, play: Play) -> None:
        if _pay_rewards(play) == 0:
            raise InputError(N_("No raid reward is waiting."))
