"""New profiles, and stored ones under a pack or rules that have changed."""

from chronodeck.content.pack import LoadedPack
from chronodeck.errors import InputError
from chronodeck.game.commands import drafts, raids, runs, town
from chronodeck.game.commands.play import Play
from chronodeck.game.rooms.index import RoomIndex
from chronodeck.game.staleness import is_known, is_stale
from chronodeck.progression.encounters import is_enterable
from chronodeck.progression.profile import Draft, Encounter, Profile, Run
from chronodeck.progression.run_loop import Begin, RerollWays
from chronodeck.progression.world import STARTER, World


def require_playable(world: World) -> None:
    if not world.starter_deck:
        raise InputError(
            "The pack has no skill that a new hero could equip, so it cannot be played."
        )


def new_profile(world: World, seed: int) -> Profile:
    books = {*world.starter_deck, *(book.skill.id for book in world.books_from(STARTER))}
    deck = list(world.starter_deck)
    return Profile(hero_grade=world.mastery.first_hero_grade, seed=seed, deck=deck, books=books)


def is_out_of_date(pack: LoadedPack, rooms: RoomIndex, profile: Profile) -> bool:
    draft = drafts.draft_of(pack.world, profile)
    held = [run for run in (profile.run, draft) if run is not None]
    return (
        town.vacant_quests(pack.world, profile) > 0
        or any(_lost_its_room(rooms, run) or is_stale(pack, run) for run in held)
        or (draft is not None and draft.offer != _still_offered(pack.world, draft))
    )


def _still_offered(world: World, draft: Draft) -> list[int]:
    return [id_ for id_ in draft.offer if id_ in world.books]


def _lost_its_room(rooms: RoomIndex, run: Run) -> bool:
    return run.room_ahead is not None and run.room_ahead.room not in rooms.by_id


def reconcile(play: Play) -> None:
    town.fill_quest_board(play)
    _reconcile_run(play)
    if (draft := drafts.draft_of(play.world, play.profile)) is not None:
        draft.offer = _still_offered(play.world, draft)
        if not is_enterable(play.world, draft.dungeon, raid=False):
            _leave_lost_dungeon(play, draft)
        with drafts.drafting(play) as inner:
            _reconcile_run(inner)


def _leave_lost_dungeon(play: Play, draft: Draft) -> None:
    """Where a run would end, a draft goes on in the dungeon that its table now names."""
    record = draft.open_battle
    drafts.move_on(play.world, draft)
    if record is not None:
        with drafts.drafting(play) as inner:
            _restart_battle(inner, draft, record.encounter)


def _reconcile_run(play: Play) -> None:
    run = play.profile.run
    if run is not None and _lost_its_room(play.rooms, run):
        run.room_ahead = None
    if run is None or not is_stale(play.pack, run):
        return
    if run.outcome is not None:
        play.profile.run = None
    elif not is_enterable(play.world, run.dungeon, run.raid):
        runs.end_run(play, run, "retreated")
        play.profile.run = None
    elif run.open_battle is not None:
        _restart_battle(play, run, run.open_battle.encounter)
    else:
        run.battle = None
        if not all(is_known(play.world, way.encounter) for way in run.ways):
            runs.advance(play, run, RerollWays())


def _restart_battle(play: Play, run: Run, encounter: Encounter) -> None:
    if run.raid:
        raids.face_boss(play, run)
    else:
        runs.advance(play, run, Begin(encounter if is_known(play.world, encounter) else None))
    assert run.battle is not None
    run.battle.restarted = True
