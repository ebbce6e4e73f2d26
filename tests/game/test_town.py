from datetime import timedelta

import pytest

from chronodeck import InputError
from chronodeck.game.commands import battles, decks, raids, town
from tests.player import Player, open_game

HAGGLING = [1] * 9 + [10]


def refused(player, command, words):
    before = player.game.look(player.name)
    with pytest.raises(InputError, match=words):
        player.do(command)
    assert player.game.look(player.name) == before


def test_one_book_fills_any_number_of_slots(player):
    refused(player, decks.SetDeck(deck=[3] * 10), "do not have the book")
    player.has(gold=150).do(town.Buy(skill=3))
    player.do(decks.SetDeck(deck=[3] * 10))
    assert (player.profile.gold, player.profile.deck) == (50, [3] * 10)
    refused(player, town.Buy(skill=3), "already")


def test_a_locked_grade_can_be_neither_bought_nor_equipped(player):
    refused(player.has(gold=99), town.Buy(skill=6), "unlocks at level 51")
    refused(player.has(books={1, 2, 6}), decks.SetDeck(deck=[6] * 10), "unlocks at level 51")
    player.has(level=51).do(decks.SetDeck(deck=[6] * 10))


def test_a_bad_deck_or_a_short_purse_changes_nothing(player):
    refused(player, decks.SetDeck(deck=[1] * 9), "this one has 9")
    refused(player, decks.SetDeck(deck=[1] * 9 + [404]), "no skill")
    refused(player, town.Buy(skill=3), "costs 100, and you have 0")
    refused(player, town.Buy(skill=5), "not on offer")


@pytest.mark.parametrize(("deck", "left"), [(HAGGLING, 30), ([10] * 10, 30), ([10] * 9 + [13], 50)])
def test_discounts_count_once_a_skill_and_stop_at_half(player, deck, left):
    player.has(gold=100, deck=deck).do(town.Buy(skill=3))
    assert player.profile.gold == left


def test_shop_passives_show_rare_stock_and_raise_sales(player):
    refused(player.has(gold=50, materials={"fire": 4}), town.Buy(skill=8), "not on offer")
    assert player.do(town.Sell(element="fire", count=1))["gold"]["count"] == 8
    player.has(deck=HAGGLING).do(town.Buy(skill=8))
    assert player.do(town.Sell(element="fire", count=3))["gold"]["count"] == 36
    refused(player, town.Sell(element="fire", count=1), "enough materials")


def test_crafting_takes_the_recipe_and_a_lucky_craft_gives_it_back(player):
    refused(player.has(materials={"fire": 3}), town.Craft(skill=4), "enough materials")
    player.has(materials={"fire": 4, "ice": 1}).do(town.Craft(skill=4))
    assert (4 in player.profile.books, player.profile.materials) == (True, {"fire": 1, "ice": 0})
    player.has(materials={"fire": 3, "ice": 1}, books={1, 10}, deck=HAGGLING).do(
        town.Craft(skill=4)
    )
    assert player.profile.materials == {"fire": 3, "ice": 1}


def test_a_quest_advances_pays_once_and_is_replaced(player):
    player.has(quests={1: 0, 3: 1, 6: 0}, deck=HAGGLING)
    refused(player, town.ClaimQuest(quest=3), "not done")
    player.play_run()
    assert player.profile.quests == {1: 5, 3: 2, 6: 5}
    told = player.has(level=1).do(town.ClaimQuest(quest=3))
    assert (told["gold"]["count"], told["materials"]["count"]) == (2 * 10 * 20, 2 * 6)
    assert len(player.profile.quests) == 3
    refused(player, town.ClaimQuest(quest=3), "not done")


def test_decks_are_saved_by_name_and_switched(player):
    player.do(decks.SaveDeck(name="  <b>첫 덱</b> "))
    player.do(decks.SetDeck(deck=[1] * 10))
    player.do(decks.SwitchDeck(name="<b>첫 덱</b>"))
    assert player.profile.deck == [1] * 7 + [2] * 3
    player.do(decks.DeleteDeck(name="<b>첫 덱</b>"))
    refused(player, decks.SwitchDeck(name="<b>첫 덱</b>"), "No deck is saved")
    refused(player, decks.SaveDeck(name=" "), "1 to 40 letters")


def buy_all(player):
    series = player.game.pack.world.mastery.series(player.profile.hero_grade)
    for node in series.nodes:
        for _ in range(series.max_rank(node) - player.profile.mastery.get(node, 0)):
            player.do(town.BuyMastery(node=node))


def test_buying_past_a_nodes_own_maximum_or_without_gold_changes_nothing(player):
    refused(player.has(gold=549), town.BuyMastery(node=1), "costs 550,")
    buy_all(player.has(gold=10**6, hero_grade=6))
    assert player.profile.mastery == {1: 6, 2: 5, 3: 5}
    refused(player, town.BuyMastery(node=2), "at its maximum")


@pytest.mark.parametrize("order", ["PPB", "BPBPB", "BPPB", "PBPB"])
def test_full_mastery_costs_the_same_in_any_order(player, order):
    player.has(gold=479_710, cleared={1: 1})
    for step in order:
        buy_all(player) if step == "B" else player.do(town.Promote())
    assert (player.profile.gold, player.profile.mastery) == (0, {1: 6, 2: 5, 3: 5})
    refused(player, town.Promote(), "no higher hero grade")


def test_promotion_needs_a_cleared_dungeon_and_can_be_switched_off(player, own_pack):
    refused(player, town.Promote(), "Clear a dungeon")
    (own_pack / "settings.csv").write_text("key,value\npromotion,no\n")
    refused(Player(open_game(own_pack)).has(cleared={1: 1}), town.Promote(), "no higher")


def attempt(player):
    player.do(raids.EnterRaid(dungeon=3))
    return player.do(battles.Finish())


def test_one_player_wears_the_raid_boss_down_over_days_and_it_returns(player):
    player.has(deck=[1] + [2] * 9)
    told = []
    while not told or "raid_fell" not in told[-1]:
        told.append(attempt(player))
        if len(told) % 3 == 0:
            refused(player, raids.EnterRaid(dungeon=3), "today's raid attempts")
            player.game.clock.now += timedelta(hours=12 if len(told) == 3 else 24)
    assert sum(each["raid_damage"]["count"] for each in told) == 100 * 12
    assert [each["book"]["skill"] for each in told if "book" in each] == [5]
    (state,) = player.game.raid_board(player.name)
    assert (state.cycle, state.dealt, state.rewards_owed) == (1, 0, 0)


def test_each_player_who_did_a_fair_share_is_rewarded_once(player):
    helper, idler = Player(player.game, "helper"), Player(player.game, "idler")
    attempt(helper.has(deck=[1] * 10))
    attempt(idler.has(deck=[1] + [2] * 9))
    assert "book" in attempt(player.has(deck=[1] * 10))
    assert helper.do(raids.ClaimRaid())["book"]["skill"] == 5
    for each in (helper, idler, player):
        refused(each, raids.ClaimRaid(), "No raid reward")
