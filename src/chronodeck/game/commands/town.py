"""Between runs: the shop, crafting, quests, mastery and promotion."""

from typing import Annotated, Literal

from pydantic import Field

from chronodeck.errors import N_, InputError
from chronodeck.game.commands.decks import require_unlocked
from chronodeck.game.commands.play import Command, Play
from chronodeck.progression import loot
from chronodeck.progression.mastery import Promotion
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import CRAFT, Book, World


def _new_book(play: Play, skill_id: int, offered: list[Book]) -> Book:
    book = next((book for book in offered if book.skill.id == skill_id), None)
    if book is None:
        raise InputError(N_("Skill {id} is not on offer here."), id=skill_id)
    if skill_id in play.profile.books:
        raise InputError(N_("You have that book already; one serves any number of slots."))
    require_unlocked(play, book)
    return book


def _take_materials(play: Play, needed: dict[str, int]) -> None:
    for element, count in needed.items():
        if play.profile.materials.get(element, 0) < count:
            raise InputError(N_("You do not have enough materials."))
        play.add_materials(element, -count)


class Buy(Command):
    type: Literal["buy"] = "buy"
    skill: int

    def apply(self, play: Play) -> None:
        book = _new_book(play, self.skill, loot.shop_stock(play.world, play.perks))
        play.spend(loot.shop_price(play.world, book, play.perks), "shop")
        play.give_book(book)


class Sell(Command):
    type: Literal["sell"] = "sell"
    element: Annotated[str, Field(max_length=50)]
    count: Annotated[int, Field(ge=1, le=10**9)]

    def apply(self, play: Play) -> None:
        _take_materials(play, {self.element: self.count})
        gold = loot.sale_price(play.world, self.count, play.perks)
        play.earn(gold, "sale")
        play.tell("gold", count=gold)


class Craft(Command):
    type: Literal["craft"] = "craft"
    skill: int

    def apply(self, play: Play) -> None:
        book = _new_book(play, self.skill, play.world.books_from(CRAFT))
        _take_materials(play, book.recipe)
        play.give_book(book)
        if play.dice.succeeds(loot.craft_luck(play.world, play.perks)):
            play.tell("lucky")
            for element, count in book.recipe.items():
                play.give_materials(element, count)


def open_quests(world: World, profile: Profile) -> dict[int, int]:
    """The board without the quests that the pack has dropped; their progress is kept."""
    return {id_: progress for id_, progress in profile.quests.items() if id_ in world.quests}


def vacant_quests(world: World, profile: Profile) -> int:
    return min(world.economy.quest_slots, len(world.quests)) - len(open_quests(world, profile))


def fill_quest_board(play: Play, just_done: int | None = None) -> None:
    board = play.profile.quests
    for _ in range(vacant_quests(play.world, play.profile)):
        waiting = [id_ for id_ in play.world.quests if id_ not in board]
        board[play.dice.pick([id_ for id_ in waiting if id_ != just_done] or waiting)] = 0


class ClaimQuest(Command):
    type: Literal["claim_quest"] = "claim_quest"
    quest: int

    def apply(self, play: Play) -> None:
        progress = open_quests(play.world, play.profile).get(self.quest)
        if progress is None or progress < play.world.quests[self.quest].count:
            raise InputError(N_("That quest is not done yet."))
        gold, materials = loot.quest_reward(play.world, self.quest, play.profile, play.perks)
        play.earn(gold, "quest")
        play.tell("gold", count=gold)
        play.give_materials(play.dice.pick(play.world.materials), materials)
        del play.profile.quests[self.quest]
        fill_quest_board(play, self.quest)


class BuyMastery(Command):
    type: Literal["buy_mastery"] = "buy_mastery"
    node: int

    def apply(self, play: Play) -> None:
        profile = play.profile
        series = play.world.mastery.series(profile.hero_grade)
        if self.node not in series.nodes:
            raise InputError(N_("There is no mastery node {node}."), node=self.node)
        step = series.next_step(self.node, profile.mastery.get(self.node, 0))
        if step is None:
            raise InputError(N_("That node is at its maximum."))
        play.spend(step.cost, "mastery")
        profile.mastery[self.node] = step.rank
        play.tell("mastery", count=step.rank)


def offered_promotion(world: World, profile: Profile) -> Promotion | None:
    return world.mastery.next_promotion(profile.hero_grade) if world.economy.promotion else None


def has_earned(profile: Profile, promotion: Promotion) -> bool:
    return max(profile.cleared.values(), default=0) >= promotion.dungeon_level


class Promote(Command):
    type: Literal["promote"] = "promote"

    def apply(self, play: Play) -> None:
        profile = play.profile
        promotion = offered_promotion(play.world, profile)
        if promotion is None:
            raise InputError(N_("There is no higher hero grade."))
        if not has_earned(profile, promotion):
            raise InputError(
                N_("Clear a dungeon at depth {level} or more first."), level=promotion.dungeon_level
            )
        hero_grades = (profile.hero_grade, promotion.hero_grade)
        play.spend(play.world.mastery.promotion_cost(profile.mastery, *hero_grades), "promotion")
        profile.hero_grade = promotion.hero_grade
        play.tell("promoted", count=promotion.hero_grade)
