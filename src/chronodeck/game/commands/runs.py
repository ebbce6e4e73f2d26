"""A run through a dungeon: entering, the ways between battles, and its end."""

from typing import Literal

from chronodeck.battle.rounding import half_up
from chronodeck.errors import N_, InputError
from chronodeck.game.commands.play import Command, Play
from chronodeck.game.commands.tutorial_battle import tutorial_battle
from chronodeck.game.staleness import stamp_of
from chronodeck.progression import encounters, loot
from chronodeck.progression.encounters import is_enterable
from chronodeck.progression.hero import attack_multiplier, hero_max_hp, proficiency_levels
from chronodeck.progression.profile import BattleRecord, Encounter, Run, Way
from chronodeck.progression.world import Dungeon

Outcome = Literal["cleared", "defeated", "retreated", "raided"]


def admit(play: Play, dungeon_id: int, depth: int | None, raid: bool) -> tuple[Dungeon, Run]:
    play.require_no_run()
    if not is_enterable(play.world, dungeon_id, raid):
        raise InputError(N_("There is no such dungeon."))
    dungeon = play.world.dungeons[dungeon_id]
    depth = dungeon.depths[0] if depth is None else depth
    if depth not in dungeon.depths:
        raise InputError(N_("The dungeon has no depth of level {level}."), level=depth)
    if depth > play.profile.level:
        raise InputError(N_("You need level {level} to enter."), level=depth)
    play.profile.run = Run(dungeon=dungeon.id, depth=depth, deck=list(play.profile.deck), raid=raid)
    return dungeon, play.profile.run


def begin_battle(play: Play, run: Run, encounter: Encounter, boss_hp: int = 0) -> BattleRecord:
    profile = play.profile
    run.ways = []
    run.battle = BattleRecord(
        stamp=stamp_of(play.pack),
        seed=play.dice.seed(),
        encounter=encounter,
        level=profile.level,
        attack_multiplier=attack_multiplier(play.world, profile),
        proficiency=proficiency_levels(play.world, profile, run.deck),
        manual=profile.manual_ultimates,
        hero_hp=run.hp,
        boss_hp=boss_hp,
        edge=run.edge,
    )
    return run.battle


def collect(play: Play, run: Run, spoils: loot.Spoils) -> None:
    run.gold += spoils.gold
    play.tell("gold", count=spoils.gold)
    play.give_experience(spoils.experience)
    play.give_materials(spoils.material, spoils.materials)
    play.give_book(spoils.book)


def end_run(play: Play, run: Run, outcome: Outcome) -> None:
    run.outcome = outcome
    run.room_ahead = None
    run.edge = False
    run.ways = []
    gathered = run.gold
    if outcome == "defeated":
        run.gold = half_up(run.gold * play.world.economy.defeat_keeps)
    elif outcome == "cleared":
        cleared = play.profile.cleared
        cleared[run.dungeon] = max(run.depth, cleared.get(run.dungeon, 0))
    play.earn(run.gold, "run")
    if outcome != "raided":
        play.tell(outcome, count=run.gold, gathered=gathered)


def _between_battles(play: Play) -> Run:
    run = play.profile.active_run
    if run is None or not run.ways:
        raise InputError(N_("You can do that only between the battles of a run."))
    return run


class Enter(Command):
    type: Literal["enter"] = "enter"
    dungeon: int
    depth: int | None = None

    def apply(self, play: Play) -> None:
        _, run = admit(play, self.dungeon, self.depth, raid=False)
        record = begin_battle(play, run, encounters.roll_encounter(play.world, run, play.dice))
        if not play.profile.uses:
            run.battle = tutorial_battle(play.world, run, record)


class ChooseWay(Command):
    type: Literal["choose_way"] = "choose_way"
    way: int

    def apply(self, play: Play) -> None:
        run = _between_battles(play)
        if run.room_ahead is not None:
            raise InputError(N_("A puzzle room stands in the way."))
        if not 0 <= self.way < len(run.ways):
            raise InputError(N_("There is no such way."))
        way = run.ways[self.way]
        _walk(play, run, way)
        begin_battle(play, run, way.encounter)


def _walk(play: Play, run: Run, way: Way) -> None:
    world, perks = play.world, play.perks
    max_hp = hero_max_hp(world, play.profile.level, perks)
    run.hp = min(run.hp or max_hp, max_hp)
    if way.trap and encounters.spots_trap(perks, play.dice):
        play.tell("trap_spotted")
    elif way.trap:
        damage = encounters.trap_damage(world, perks, run.hp, max_hp)
        run.hp -= damage
        play.tell("trap", count=damage)
    if way.secret:
        play.tell("secret")
        play.give_book(loot.roll_book(world, play.profile.level, perks, play.dice))
    if way.kind == "rest":
        healed = encounters.rest_healing(world, run.hp, max_hp)
        run.hp += healed
        play.tell("rest", count=healed)
    elif way.kind == "chest":
        play.tell("chest")
        collect(play, run, loot.chest_spoils(world, run.depth, perks, play.dice))
        play.advance_quests("chests", 1)
    if way.encounter.ambush:
        play.tell("ambush")


class Retreat(Command):
    type: Literal["retreat"] = "retreat"

    def apply(self, play: Play) -> None:
        end_run(play, _between_battles(play), "retreated")


class Leave(Command):
    """Puts away a run that has ended."""

    type: Literal["leave"] = "leave"

    def apply(self, play: Play) -> None:
        play.require_no_run()
        play.profile.run = None
