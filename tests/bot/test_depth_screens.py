"""Choosing among many depths, and meeting a monster's mechanic, in Discord."""

from tests.bot.discord_world import Member, components, discord_with, in_a_loop, live, words
from tests.game.deep import write_deep_pack
from tests.player import open_game


def menu(message, action):
    return next(each for each in components(message) if f":{action}:" in each["custom_id"])


def values(message):
    return [option["value"] for option in menu(message, "enter")["options"]]


@in_a_loop
async def test_every_depth_can_be_chosen_and_a_defeat_teaches_its_mechanic(tmp_path):
    depths = "/".join(map(str, range(1, 41)))
    game = open_game(write_deep_pack(tmp_path / "deep", depths=depths), tmp_path / "game.db")
    async with discord_with(game) as env:
        ada = Member(env, game)
        ada.hero.has(cleared={1: 29})
        chooser = await ada.slash("dungeon")
        assert values(chooser) == ["1/30", "2/1"]
        assert "Clear depth 30 to open depth 31, which pays about 1,550 G." in words(chooser)
        custom_id = menu(chooser, "depths")["custom_id"]
        first = (await ada.actor.select(chooser, ["1"], custom_id=custom_id)).response
        assert values(first) == [f"1/{depth}" for depth in range(30, 5, -1)]
        assert "Strip its ward.\nNothing in your deck answers it." in words(first)
        second = (await ada.click(first, "▶")).response
        assert values(second) == [f"1/{depth}" for depth in range(5, 0, -1)]

        await ada.slash("dungeon", name="Wood")
        assert "Depth 31 is now open" in words(ada.dm)
        assert "On to depth 31" in live(ada.dm)
        await ada.slash("dungeon", name="Tower")
        assert "left out\\: Bash" in words(ada.dm)  # the one book that Moss can drop
