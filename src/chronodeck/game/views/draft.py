"""A draft: its run, the cards on offer with what each would change, and the daily board."""

from collections.abc import Sequence
from typing import TypedDict

from chronodeck.battle.model.entities import Skill
from chronodeck.game.commands.raids import day_of
from chronodeck.game.service import Game, Result
from chronodeck.game.views.battle import USUAL, Detail
from chronodeck.game.views.run import RunView, run_view
from chronodeck.progression import encounters
from chronodeck.progression.draft import draft_stage, draft_stages
from chronodeck.progression.profile import Draft, Profile
from chronodeck.progression.world import BOSS, World
from chronodeck.text.deck_report import Bonus, bonuses_of, one_card_away
from chronodeck.text.describe import Describer


class SwapView(TypedDict):
    """What comes of giving up one copy of a card of the deck."""

    slot: int
    skill: int
    copies: int
    gains: list[Bonus]
    loses: list[Bonus]


class OfferedCard(TypedDict):
    """`unlocks` and `nears` hold for the first swap, which is the one that keeps the most."""

    id: int
    unlocks: list[Bonus]
    nears: list[Bonus]  # what would then be one card away
    swaps: list[SwapView]


class DraftView(RunView):
    day: str | None  # of a daily draft
    level: int
    turns: int
    next_boss: int | None
    offer: list[OfferedCard]
    bonuses: list[Bonus]


class PlacingView(TypedDict):
    rank: int
    name: str
    is_you: bool
    won: int
    turns: int
    is_over: bool


class DraftLobby(TypedDict):
    battles: int  # 0: the pack has no draft
    dungeons: list[str]
    deck: list[int]
    begun: int
    won: int
    day: str
    has_played_today: bool
    board: list[PlacingView]


def draft_view(
    world: World, result: Result, say: Describer, detail: Detail = USUAL
) -> DraftView | None:
    drafting = result.in_draft(world)
    draft, run = drafting.profile.run, run_view(world, drafting, say, detail)
    if run is None or not isinstance(draft, Draft):
        return None
    return {
        **run,
        "day": draft.day or None,
        "level": draft_stage(world, draft.won).level,
        "turns": draft.turns,
        "next_boss": _next_boss(world, draft),
        "offer": [_offered(world, draft.deck, id_, say) for id_ in draft.offer],
        "bonuses": _beyond(bonuses_of(say.rules, _skills(world, draft.deck), say), ()),
    }


def _next_boss(world: World, draft: Draft) -> int | None:
    for stage in draft_stages(world)[draft.won :]:
        bosses = encounters.dwellers_at(world, stage.dungeon, stage.depth, BOSS)
        if stage.is_boss:
            return bosses[0].monster.id if len(bosses) == 1 else None
    return None


def _skills(world: World, deck: Sequence[int]) -> list[Skill]:
    return [world.catalogue.skills[id_] for id_ in deck if id_ in world.catalogue.skills]


def _beyond(bonuses: Sequence[Bonus], others: Sequence[Bonus]) -> list[Bonus]:
    known = {other["name"] for other in others}
    return [{"name": b["name"], "effect": b["effect"]} for b in bonuses if b["name"] not in known]


def _offered(world: World, deck: list[int], id_: int, say: Describer) -> OfferedCard:
    def swapped(slot: int) -> list[Skill]:
        return _skills(world, [*deck[:slot], id_, *deck[slot + 1 :]])

    rules, held = say.rules, _skills(world, deck)
    now = bonuses_of(rules, held, say)
    swaps: list[SwapView] = []
    for skill in dict.fromkeys(deck):
        if skill != id_:
            slot = deck.index(skill)
            then = bonuses_of(rules, swapped(slot), say)
            gains, loses = _beyond(then, now), _beyond(now, then)
            copies = deck.count(skill)
            swaps.append(SwapView(slot=slot, skill=skill, copies=copies, gains=gains, loses=loses))
    if not swaps:
        return {"id": id_, "unlocks": [], "nears": [], "swaps": []}
    swaps.sort(key=lambda swap: (len(swap["loses"]) - len(swap["gains"]), -swap["copies"]))
    near = one_card_away(rules, swapped(swaps[0]["slot"]), say)
    nears = _beyond(near, one_card_away(rules, held, say))
    return {"id": id_, "unlocks": swaps[0]["gains"], "nears": nears, "swaps": swaps}


def draft_lobby(game: Game, user_id: str, profile: Profile, say: Describer) -> DraftLobby:
    _, world, day = say.language, game.pack.world, day_of(game.clock())
    board: list[PlacingView] = [
        {
            "rank": each.rank,
            "name": each.name or (_("You") if each.hero_id == user_id else "–"),
            "is_you": each.hero_id == user_id,
            "won": each.won,
            "turns": each.turns,
            "is_over": each.is_over,
        }
        for each in game.draft_board(user_id, day)
    ]
    stages = draft_stages(world)
    return {
        "battles": len(stages),
        "dungeons": list(dict.fromkeys(_.name(stage.dungeon.name) for stage in stages)),
        "deck": list(world.draft.deck),
        "begun": profile.drafts_begun,
        "won": profile.drafts_won,
        "day": day,
        "has_played_today": any(each["is_you"] for each in board),
        "board": board,
    }
