"""The parts of a profile's view that a command can have changed, for a page that has the rest."""

from typing import TypedDict

from chronodeck.game.service import Game, Result
from chronodeck.game.views.battle import BattleView
from chronodeck.game.views.draft import DraftView, draft_view
from chronodeck.game.views.dungeons import DungeonView, RaidsView, dungeon_views, raids_view
from chronodeck.game.views.profile import HeroView, hero_view
from chronodeck.game.views.progress import (
    BookView,
    MasteryView,
    QuestView,
    book_views,
    mastery_view,
    quest_views,
)
from chronodeck.game.views.run import RunSummary, RunView, latest_battle, run_summary
from chronodeck.game.views.trade import CraftView, SaleLot, ShopView, offer_views, sale_lots
from chronodeck.progression.hero import perks_of
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import World
from chronodeck.text.describe import Describer


class BattleOnly(TypedDict):
    battle: BattleView | None


class BattleChanges(TypedDict):
    """After a turn that changed nothing outside its battle."""

    version: int
    run: BattleOnly


class DraftChanges(TypedDict):
    """A command of the draft changes nothing else."""

    version: int
    draft: DraftView | None


class ChangedParts(TypedDict, total=False):
    books: list[BookView]
    dungeons: list[DungeonView]
    shop: ShopView
    craft: CraftView
    sale_lots: list[SaleLot]
    quests: list[QuestView]
    mastery: MasteryView
    raids: RaidsView


class ProfileChanges(HeroView, ChangedParts):
    version: int
    run: RunView | RunSummary | None


def profile_changes(
    game: Game, user_id: str, result: Result, say: Describer, before: Profile
) -> ProfileChanges | BattleChanges | DraftChanges:
    world, profile, run = game.pack.world, result.profile, result.profile.run
    if before.draft != profile.draft:
        draft = draft_view(world, result, say, continues=result.draft_fight is not None)
        return DraftChanges(version=result.version, draft=draft)
    was_fighting = _is_fighting(before)
    if was_fighting and result.fight is not None and _is_fighting(profile) and not result.notices:
        # The uses that skills have gained wait for the battle's end.
        battle = latest_battle(world, result, say, continues=True)
        return BattleChanges(version=result.version, run={"battle": battle})

    def changed(*fields: str) -> bool:
        return any(getattr(before, field) != getattr(profile, field) for field in fields)

    perks = perks_of(world, profile)
    has_new_perks = perks is not perks_of(world, before)
    parts: ChangedParts = {}
    if was_fighting or changed("books", "uses"):
        parts["books"] = book_views(world, profile, say)
    if changed("level", "cleared"):
        parts["dungeons"] = dungeon_views(world, profile, say)
    if has_new_perks:
        parts["shop"], parts["craft"] = offer_views(world, perks)
    if has_new_perks or changed("materials"):
        parts["sale_lots"] = sale_lots(world, profile, perks)
    if has_new_perks or changed("level", "quests", "cleared"):
        parts["quests"] = quest_views(world, profile, perks, say)
    if changed("hero_grade", "mastery", "cleared"):
        parts["mastery"] = mastery_view(world, profile, say)
    # Other players change the raids; a hero on the way through a dungeon hears of it afterwards.
    if run is None or run.raid or changed("level") or not changed("run"):
        parts["raids"] = raids_view(game, user_id, profile, say)
    view: ProfileChanges = {
        "version": result.version,
        "run": _run_changes(world, result, say, before),
        **hero_view(world, profile, perks),
        **parts,
    }
    return view


def _is_fighting(profile: Profile) -> bool:
    return profile.run is not None and profile.run.open_battle is not None


def _run_changes(
    world: World, result: Result, say: Describer, before: Profile
) -> RunView | RunSummary | None:
    run = result.profile.run
    if run is None:
        return None
    summary = run_summary(world, result.profile, run, say)
    if before.run is not None and before.run.battle == run.battle:
        return summary
    battle = latest_battle(world, result, say, continues=result.fight is not None)
    view: RunView = {**summary, "battle": battle}
    return view
