"""How depths open, and what follows from a clear past the hero's level."""

import pytest

import chronodeck
from chronodeck import InputError
from chronodeck.content.loader import load_pack
from chronodeck.game.accounts.service import Accounts
from chronodeck.game.commands import battles, runs, town
from chronodeck.progression.depths import clear_that_opens, open_depths
from tests.game.deep import write_deep_pack
from tests.player import Player, open_game


@pytest.fixture
def deep(tmp_path):
    return lambda **changes: load_pack(write_deep_pack(tmp_path / "deep", **changes))


def clear(player, depth, dungeon=1):
    player.do(runs.Enter(dungeon=dungeon, depth=depth))
    return player.do(battles.Finish())


@pytest.mark.parametrize(
    ("opens", "level", "cleared", "expected"),
    [
        (0, 4, 6, (2, 4)),
        (1, 1, None, ()),
        (1, 5, None, (2, 4)),
        (1, 2, 4, (2, 4, 6)),
        (1, 2, 5, (2, 4, 6)),  # a depth that the pack has since dropped
        (1, 8, 2, (2, 4, 6, 8)),
        (1, 2, 10, (2, 4, 6, 8, 10)),
        (2, 2, 2, (2, 4, 6)),
    ],
)
def test_the_level_and_the_deepest_clear_open_depths(deep, opens, level, cleared, expected):
    world = deep(clear_opens=opens, depths="2/4/6/8/10").world
    assert open_depths(world, world.dungeons[1], level, cleared) == expected


def test_a_locked_depth_names_the_shallowest_clear_that_opens_it(deep):
    world = deep(clear_opens=2, depths="2/4/6/8").world
    keys = [clear_that_opens(world, world.dungeons[1], depth) for depth in (2, 4, 6, 8)]
    assert keys == [None, 2, 2, 4]


def test_a_clear_opens_the_next_depth_of_that_dungeon_and_it_pays_more(deep):
    player = Player(open_game(deep()))
    with pytest.raises(InputError, match="Clear depth 1 of this dungeon first"):
        clear(player, 5)
    first = clear(player, 1)
    assert first["depth"]["level"] == 5
    assert "depth" not in clear(player, 1)
    with pytest.raises(InputError, match="Clear depth 1 of this dungeon first"):
        clear(player, 5, dungeon=2)
    second = clear(player, 5)
    assert (player.profile.level, second["depth"]["level"]) == (1, 10)
    # A boss pays five times the scaling table, whose gold is ten a level.
    assert (first["cleared"]["count"], second["cleared"]["count"]) == (50, 250)


def test_neither_a_defeat_nor_the_last_depth_opens_anything(deep):
    player = Player(open_game(deep(depths="1")))
    assert "depth" not in clear(player, 1)
    assert "defeated" in clear(player, 1, dungeon=2)
    assert player.profile.cleared == {1: 1}


def test_under_the_borrowed_rule_only_the_level_opens_a_depth(deep):
    player = Player(open_game(deep(clear_opens="")))
    assert "depth" not in clear(player, 1)
    with pytest.raises(InputError, match="You need level 5"):
        clear(player, 5)


@pytest.mark.parametrize(("opens", "gold"), [(1, 6 * 100), (0, 6 * 10)])
def test_a_quest_pays_by_the_deepest_clear(deep, opens, gold):
    player = Player(open_game(deep(clear_opens=opens))).has(cleared={1: 10}, quests={1: 12})
    player.do(town.ClaimQuest(quest=1))
    assert player.profile.gold == gold


@pytest.mark.parametrize(("opens", "order"), [(1, ["deep", "old"]), (0, ["old", "deep"])])
def test_the_leaderboard_ranks_by_depth_where_clears_open_depths(deep, opens, order):
    game = open_game(deep(clear_opens=opens))
    accounts = Accounts(game.database, game.clock)
    for number, (name, level, depth) in enumerate([("old", 9, 5), ("deep", 2, 10)]):
        Player(game, accounts.of_discord(number, name).hero_id).has(level=level, cleared={1: depth})
    assert [each.name for each in accounts.leaders(game.pack.world, "")] == order


def test_a_depth_past_the_scaling_table_is_told_of(tmp_path):
    findings = chronodeck.check_pack(write_deep_pack(tmp_path / "deep", depths="1/201"))
    assert {each.message for each in findings} == {
        "The scaling table ends at level 200, so depth 201 is no harder and pays no more."
    }
