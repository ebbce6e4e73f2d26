"""How far a hero has come: with each book, with the quests, and in mastery."""

from functools import lru_cache
from typing import NotRequired, TypedDict

from chronodeck.errors import N_
from chronodeck.game.commands import town
from chronodeck.progression import loot
from chronodeck.progression.hero import Perks, attack_multiplier
from chronodeck.progression.levels import proficiency_at
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import World
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language

_GOALS = {
    "kills": N_("Defeat {count} monsters"),
    "elites": N_("Defeat {count} elites"),
    "bosses": N_("Defeat {count} bosses"),
    "combos": N_("Land {count} combos"),
    "chests": N_("Open {count} chests"),
    "battles": N_("Win {count} battles"),
}


class BookView(TypedDict):
    id: int
    uses: int
    level: int
    rank: str
    level_from: int  # uses
    next_at: int | None
    description: NotRequired[str]  # above level 1, where the codex's no longer holds


class QuestView(TypedDict):
    id: int
    name: str
    goal: str
    progress: int
    count: int
    is_done: bool
    gold: int
    materials: int


class MasteryNodeView(TypedDict):
    """At its maximum, a node has no `next_value` and no `price`."""

    node: int
    name: str
    grade: int
    max_grade: int
    value: float
    next_value: float | None
    price: int | None


class PromotionView(TypedDict):
    hero_grade: int
    bonus: float
    dungeon_level: int
    earned: bool
    price: int


class MasteryView(TypedDict):
    hero_grade: int
    nodes: list[MasteryNodeView]
    ratio: float
    promotion_bonus: float
    multiplier: float
    promotion: PromotionView | None


def book_views(world: World, profile: Profile, say: Describer) -> list[BookView]:
    return [_book(world, profile, id_, say) for id_ in sorted(profile.books & world.books.keys())]


def _book(world: World, profile: Profile, skill_id: int, say: Describer) -> BookView:
    steps = say.rules.proficiency
    uses = profile.uses.get(skill_id, 0)
    step = proficiency_at(say.rules, uses)
    book: BookView = {
        "id": skill_id,
        "uses": uses,
        "level": step.level,
        "rank": say.language.name(step.name),
        "level_from": step.uses,
        "next_at": steps[step.level].uses if step.level < len(steps) else None,
    }
    if step.level > 1:
        book["description"] = _described(world, skill_id, step.level, say.language.code)
    return book


@lru_cache(4096)
def _described(world: World, skill_id: int, level: int, language: str) -> str:
    return Describer(world.catalogue, Language(language)).skill(world.books[skill_id].skill, level)


def quest_views(world: World, profile: Profile, perks: Perks, say: Describer) -> list[QuestView]:
    board: list[QuestView] = []
    for id_, progress in sorted(town.open_quests(world, profile).items()):
        quest = world.quests[id_]
        gold, materials = loot.quest_reward(world, id_, profile, perks)
        board.append(
            {
                "id": id_,
                "name": say.language.name(quest.name),
                "goal": say.language(_GOALS[quest.goal], count=quest.count),
                "progress": progress,
                "count": quest.count,
                "is_done": progress >= quest.count,
                "gold": gold,
                "materials": materials,
            }
        )
    return board


def mastery_view(world: World, profile: Profile, say: Describer) -> MasteryView:
    mastery = world.mastery
    series = mastery.series(profile.hero_grade)
    nodes: list[MasteryNodeView] = []
    for node in series.nodes:
        rank = min(profile.mastery.get(node, 0), series.max_rank(node))
        step = series.next_step(node, rank)
        nodes.append(
            {
                "node": node,
                "name": say.language.name(series.name(node)),
                "grade": rank,
                "max_grade": series.max_rank(node),
                "value": series.value(node, rank),
                "next_value": step.value if step else None,
                "price": step.cost if step else None,
            }
        )
    return {
        "hero_grade": profile.hero_grade,
        "nodes": nodes,
        "ratio": series.ratio(profile.mastery),
        "promotion_bonus": mastery.promotion_bonus(profile.hero_grade),
        "multiplier": attack_multiplier(world, profile),
        "promotion": _promotion(world, profile),
    }


def _promotion(world: World, profile: Profile) -> PromotionView | None:
    offer = town.offered_promotion(world, profile)
    if offer is None:
        return None
    price = world.mastery.promotion_cost(profile.mastery, profile.hero_grade, offer.hero_grade)
    return {
        "hero_grade": offer.hero_grade,
        "bonus": offer.bonus,
        "dungeon_level": offer.dungeon_level,
        "earned": town.has_earned(profile, offer),
        "price": price,
    }
