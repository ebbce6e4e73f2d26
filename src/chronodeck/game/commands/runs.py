"""A stored run on the run loop: its commands, and what its events do to the profile."""

from typing import Literal

from chronodeck.errors import N_, InputError
from chronodeck.game.commands.play import Command, Play
from chronodeck.game.commands.tutorial_battle import tutorial_battle
from chronodeck.game.staleness import stamp_of
from chronodeck.progression import depths, run_loop
from chronodeck.progression import run_events as events
from chronodeck.progression.course import Battle, Course, RoomOnOffer
from chronodeck.progression.draft import DraftCourse
from chronodeck.progression.encounters import battle_record, is_enterable, stages_of
from chronodeck.progression.hero import run_max_hp, run_perks
from chronodeck.progression.loot import Spoils
from chronodeck.progression.profile import Draft, Outcome, Run
from chronodeck.progression.run_loop import RunState
from chronodeck.progression.world import BOSS, ELITE


def admit(play: Play, dungeon_id: int, depth: int | None, raid: bool) -> Run:
    play.require_no_run()
    if not is_enterable(play.world, dungeon_id, raid):
        raise InputError(N_("There is no such dungeon."))
    dungeon = play.world.dungeons[dungeon_id]
    depth = dungeon.depths[0] if depth is None else depth
    if depth not in dungeon.depths:
        raise InputError(N_("The dungeon has no depth of level {level}."), level=depth)
    if depth not in depths.open_to(play.world, dungeon, play.profile):
        if before := depths.clear_that_opens(play.world, dungeon, depth):
            raise InputError(N_("Clear depth {before} of this dungeon first."), before=before)
        raise InputError(N_("You need level {level} to enter."), level=depth)
    play.profile.run = Run(dungeon=dungeon.id, depth=depth, deck=list(play.profile.deck), raid=raid)
    return play.profile.run


def advance(play: Play, run: Run, choice: run_loop.Choice) -> None:
    """One step of the run loop, for the hero as it now stands."""
    world, profile = play.world, play.profile
    rooms = [
        RoomOnOffer(room.id, room.theme, len(room.variants), room.id in profile.rooms)
        for room in play.rooms.by_id.values()
        if not room.optional
    ]
    perks = run_perks(world, profile, run)
    if isinstance(run, Draft):
        course: Course = DraftCourse(world, run.deck, perks, rooms)
    else:
        stages = stages_of(world, world.dungeons[run.dungeon], run.depth)
        course = Course(world, stages, profile.level, perks, rooms)
    before = _state_of(play, run)
    _store(play, run, before, *run_loop.advance(course, before, choice))


def end_run(play: Play, run: Run, outcome: Outcome) -> None:
    before = _state_of(play, run)
    _store(play, run, before, *run_loop.end(play.world, before, outcome))


def _state_of(play: Play, run: Run) -> RunState:
    # The last battle's record stays while the ways are offered, so that it can be shown.
    record = None if run.ways else run.battle
    return RunState(
        seed=play.profile.seed,
        rolls=play.profile.rolls,
        max_hp=run_max_hp(play.world, play.profile, run),
        hp=run.hp,
        won=run.won,
        gold=run.gold,
        edge=run.edge,
        battle=None if record is None else Battle(record.encounter, record.seed),
        ways=tuple(run.ways),
        room=run.room_ahead,
        offer=tuple(run.offer) if isinstance(run, Draft) else (),
        outcome=run.outcome,
    )


def _store(
    play: Play, run: Run, before: RunState, after: RunState, happened: list[events.RunEvent]
) -> None:
    play.profile.rolls = after.rolls
    run.hp, run.won, run.gold, run.edge = after.hp, after.won, after.gold, after.edge
    run.ways, run.room_ahead, run.outcome = list(after.ways), after.room, after.outcome
    if isinstance(run, Draft):
        run.rolls, run.offer = after.rolls, list(after.offer)
    if after.battle is not None and after.battle is not before.battle:
        stamp = stamp_of(play.pack)
        run.battle = battle_record(play.world, play.profile, run, stamp, *after.battle)
    for event in happened:
        _apply(play, run, event)


def _apply(play: Play, run: Run, event: events.RunEvent) -> None:
    match event:
        case events.TrapSpotted():
            play.tell("trap_spotted")
        case events.TrapSprung(damage):
            play.tell("trap", count=damage)
        case events.SecretFound(book):
            play.tell("secret")
            play.give_book(book)
        case events.Rested(healed):
            play.tell("rest", count=healed)
        case events.ChestOpened(spoils):
            play.tell("chest")
            _collect(play, spoils)
            play.advance_quests("chests", 1)
        case events.Ambushed():
            play.tell("ambush")
        case events.BattleWon(encounter, spoils):
            _collect(play, spoils)
            kinds = [play.world.species[id_].kind for id_ in encounter.monsters]
            play.advance_quests("battles", 1)
            play.advance_quests("kills", len(kinds))
            play.advance_quests("elites", kinds.count(ELITE))
            play.advance_quests("bosses", kinds.count(BOSS))
        case events.EdgeEarned():
            play.tell("edge")
        case events.CardTaken(skill, slot):
            run.deck[slot] = skill
            play.tell("drafted", skill=skill)
        case events.RunEnded(outcome, gathered, kept):
            play.earn(kept, "run")
            if outcome != "raided":
                play.tell(outcome, count=kept, gathered=gathered)
            if outcome == "cleared":
                _record_clear(play, run)


def _record_clear(play: Play, run: Run) -> None:
    world, profile, dungeon = play.world, play.profile, play.world.dungeons[run.dungeon]
    before = profile.cleared.get(dungeon.id, 0)
    profile.cleared[dungeon.id] = max(run.depth, before)
    deepest = depths.deepest_open(world, dungeon, profile)
    key = depths.clear_that_opens(world, dungeon, deepest)
    if key is not None and before < key <= run.depth < deepest:
        play.tell("depth", level=deepest)


def _collect(play: Play, spoils: Spoils) -> None:
    """All but the gold, which the run carries until it ends."""
    play.tell("gold", count=spoils.gold)
    play.give_experience(spoils.experience)
    play.give_materials(spoils.material, spoils.materials)
    play.give_book(spoils.book)


def active_run(play: Play) -> Run:
    if play.profile.active_run is None:
        raise InputError(run_loop.NOT_BETWEEN_BATTLES)
    return play.profile.active_run


class Enter(Command):
    type: Literal["enter"] = "enter"
    dungeon: int
    depth: int | None = None

    def apply(self, play: Play) -> None:
        run = admit(play, self.dungeon, self.depth, raid=False)
        advance(play, run, run_loop.Begin())
        if not play.profile.uses:
            run.battle = tutorial_battle(play.world, run)


class ChooseWay(Command):
    type: Literal["choose_way"] = "choose_way"
    way: int

    def apply(self, play: Play) -> None:
        advance(play, active_run(play), run_loop.TakeWay(self.way))


class Retreat(Command):
    type: Literal["retreat"] = "retreat"

    def apply(self, play: Play) -> None:
        advance(play, active_run(play), run_loop.Retreat())


class Leave(Command):
    """Puts away a run that has ended."""

    type: Literal["leave"] = "leave"

    def apply(self, play: Play) -> None:
        play.require_no_run()
        play.profile.run = None
