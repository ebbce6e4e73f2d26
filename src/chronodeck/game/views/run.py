"""A run through a dungeon, and the replay of one of its battles."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from chronodeck.battle.model.quantities import FORESIGHT
from chronodeck.errors import N_
from chronodeck.game.commands import battles
from chronodeck.game.replays import replay_token
from chronodeck.game.service import Result
from chronodeck.game.views.battle import USUAL, BattleView, Detail, battle_view
from chronodeck.game.views.dungeons import TimeView, time_view
from chronodeck.game.views.mechanics import MechanicView, mechanic_view, mechanics_of
from chronodeck.game.views.notices import NoticeView, notice_views
from chronodeck.progression import encounters
from chronodeck.progression.draft import draft_stages
from chronodeck.progression.encounters import Stage
from chronodeck.progression.hero import run_max_hp, run_perks
from chronodeck.progression.profile import BattleRecord, Draft, Run, Way, WayKind
from chronodeck.progression.world import World
from chronodeck.text.describe import Describer

_WAY_NAMES = {
    "path": N_("Straight on"),
    "elite": N_("An elite's lair"),
    "rest": N_("A place to rest"),
    "chest": N_("A chest"),
}


class WayView(TypedDict):
    """Only a drafter, or a hero with foresight, is told of `foes` and `ambush`."""

    kind: WayKind
    name: str
    mechanics: list[MechanicView]  # of the monsters at its end
    foes: NotRequired[list[str]]
    ambush: NotRequired[bool]


class RunView(TypedDict):
    dungeon: int
    name: str
    theme: str
    depth: int
    raid: bool
    drafted: bool
    deck: list[int]
    won: int
    battles: int
    bosses_at: list[int]  # battles, from 1
    gold: int
    hp: int
    max_hp: int
    outcome: Literal["cleared", "defeated", "retreated", "raided"] | None
    ways: list[WayView]
    room_ahead: str | None
    can_walk_past: bool
    time: TimeView | None
    edge: str | None
    rooms_after: list[int]
    rest_heal: float
    restarted: bool
    news: list[NoticeView]  # what its latest step brought
    prizes: list[int]  # the new books of the whole run
    battle: BattleView | None


class ReplayView(TypedDict):
    dungeon: int
    name: str
    theme: str
    depth: int
    raid: bool
    deck: list[int]
    turns: int
    battle: BattleView


def _battle(
    world: World, result: Result, run: Run, say: Describer, detail: Detail
) -> BattleView | None:
    if (record := run.battle) is None:
        return None
    owner = None if isinstance(run, Draft) else result.profile  # a draft has no books or shop
    fight = None if detail.working else result.fight  # a command's own has no working
    unseen = fight.new_events if fight is not None and result.is_watched else None
    fight = fight or battles.replay(world, run, record, detail.working)
    view = battle_view(world, run, record, fight, say, unseen, owner, detail.ahead)
    if record.over:
        view["replay"] = replay_token(run)
    return view


def run_view(
    world: World, result: Result, say: Describer, detail: Detail = USUAL
) -> RunView | None:
    profile, run = result.profile, result.profile.run
    if run is None:
        return None
    dungeon, record = world.dungeons[run.dungeon], run.battle
    max_hp, perks = run_max_hp(world, profile, run), run_perks(world, profile, run)
    room = run.room_ahead.room if run.room_ahead else None
    if isinstance(run, Draft):
        stages: Sequence[Stage] = draft_stages(world)
        rooms_after = [at for at, stage in enumerate(stages, 1) if stage.room_after]
    else:
        stages = encounters.stages_of(world, dungeon, run.depth)
        rooms_after = list(world.economy.rooms_after)
    foresees = isinstance(run, Draft) or perks[FORESIGHT] > 0
    return {
        "dungeon": dungeon.id,
        "name": say.language.name(dungeon.name),
        "theme": dungeon.theme,
        "depth": run.depth,
        "raid": run.raid,
        "drafted": isinstance(run, Draft),
        "deck": run.deck,
        "won": run.won,
        "battles": len(stages),
        "bosses_at": [at for at, stage in enumerate(stages, 1) if stage.is_boss],
        "gold": run.gold,
        "hp": min(run.hp or max_hp, max_hp),
        "max_hp": max_hp,
        "outcome": run.outcome,
        "ways": [_way(world, way, foresees, say) for way in run.ways],
        "room_ahead": room,
        "can_walk_past": room in profile.rooms,
        "time": time_view(world, dungeon.theme, say),
        "edge": say.modifiers(world.economy.edge_modifiers) if run.edge else None,
        "rooms_after": rooms_after,
        "rest_heal": world.economy.rest_heal,
        "restarted": record is not None and record.restarted and not record.over,
        "news": notice_views(run.news, world, say),
        "prizes": [id_ for id_ in run.prizes if id_ in world.books],
        "battle": _battle(world, result, run, say, detail),
    }


def replay_view(
    world: World, run: Run, record: BattleRecord, turn: int, say: Describer
) -> ReplayView:
    """A recorded battle as it stood after so many turns."""
    turn = min(max(0, turn), record.turn)
    inputs = [each for each in record.inputs if each[0] < turn]
    so_far = record.model_copy(update={"turn": turn, "inputs": inputs})
    fight = battles.replay(world, run, so_far, explains=True)
    dungeon = world.dungeons[run.dungeon]
    return {
        "dungeon": dungeon.id,
        "name": say.language.name(dungeon.name),
        "theme": dungeon.theme,
        "depth": run.depth,
        "raid": run.raid,
        "deck": run.deck,
        "turns": record.turn,
        "battle": battle_view(world, run, so_far, fight, say),
    }


def _way(world: World, way: Way, foresight: bool, say: Describer) -> WayView:
    _ = say.language
    mechanics = [mechanic_view(world, m, say) for m in mechanics_of(world, way.encounter.monsters)]
    view: WayView = {"kind": way.kind, "name": _(_WAY_NAMES[way.kind]), "mechanics": mechanics}
    if foresight:
        view["foes"] = [_.name(world.species[id_].monster.name) for id_ in way.encounter.monsters]
        view["ambush"] = way.encounter.ambush
    return view
