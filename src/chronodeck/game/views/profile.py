"""A profile, with all that it can do next."""

from typing import TypedDict

from chronodeck.content.lookup import deck_code
from chronodeck.game.service import Game, Result
from chronodeck.game.views.battle import USUAL, Detail
from chronodeck.game.views.draft import DraftView, draft_view
from chronodeck.game.views.dungeons import DungeonView, RaidsView, dungeon_views, raids_view
from chronodeck.game.views.progress import (
    BookView,
    MasteryView,
    QuestView,
    book_views,
    mastery_view,
    quest_views,
)
from chronodeck.game.views.run import RunView, run_view
from chronodeck.game.views.trade import CraftView, SaleLot, ShopView, offer_views, sale_lots
from chronodeck.progression.hero import (
    attack_multiplier,
    hero_max_hp,
    perks_of,
    proficiency_levels,
    slots_of,
)
from chronodeck.progression.levels import experience_to_leave, hero_body
from chronodeck.progression.profile import Difficulty
from chronodeck.text.describe import Describer


class SavedDeck(TypedDict):
    name: str
    deck: list[int]


class ProfileView(TypedDict):
    hero: str  # its id
    version: int
    deck: list[int]
    deck_code: str
    level: int
    gold: int
    experience: int
    experience_needed: int | None  # None at the top level
    attack: float
    max_hp: int
    defence: float
    manual_ultimates: bool
    difficulty: Difficulty
    rooms: dict[str, int]  # the fewest moves that solved each; 0: only skipped
    missing_skills: list[int]
    saved_decks: list[SavedDeck]
    materials: dict[str, int]
    run: RunView | None
    draft: DraftView | None
    books: list[BookView]
    dungeons: list[DungeonView]
    shop: ShopView
    craft: CraftView
    sale_lots: list[SaleLot]
    quests: list[QuestView]
    mastery: MasteryView
    raids: RaidsView


def profile_view(
    game: Game, user_id: str, result: Result, say: Describer, detail: Detail = USUAL
) -> ProfileView:
    world, profile = game.pack.world, result.profile
    perks = perks_of(world, profile)
    shop, craft = offer_views(world, perks)
    body = hero_body(
        world.hero, profile.level, world.hero_evasion, attack_multiplier(world, profile)
    )
    levels = proficiency_levels(world, profile, profile.deck)
    is_top = profile.level >= world.hero.top_level
    return {
        "hero": user_id,
        "version": result.version,
        "deck": profile.deck,
        "deck_code": deck_code(slots_of(world, profile.deck, levels)),
        "level": profile.level,
        "gold": profile.gold,
        "experience": profile.experience,
        "experience_needed": None if is_top else experience_to_leave(world.hero, profile.level),
        "attack": round(body.attack, 1),
        "max_hp": hero_max_hp(world, profile.level, perks),
        "defence": body.defence,
        "manual_ultimates": profile.manual_ultimates,
        "difficulty": profile.difficulty,
        "rooms": profile.rooms,
        "missing_skills": sorted(set(profile.deck) - world.books.keys()),
        "saved_decks": [
            {"name": name, "deck": deck} for name, deck in sorted(profile.saved_decks.items())
        ],
        "materials": {element: profile.materials.get(element, 0) for element in world.materials},
        "run": run_view(world, result, say, detail),
        "draft": draft_view(world, result, say, detail),
        "books": book_views(world, profile, say),
        "dungeons": dungeon_views(world, profile, say),
        "shop": shop,
        "craft": craft,
        "sale_lots": sale_lots(world, profile, perks),
        "quests": quest_views(world, profile, perks, say),
        "mastery": mastery_view(world, profile, say),
        "raids": raids_view(game, user_id, result, say),
    }
