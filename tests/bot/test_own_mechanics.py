"""A pack's own elements, keywords and trigger rows in Discord."""

import shutil
from pathlib import Path

from tests.bot.discord_world import Member, components, discord_with, in_a_loop, words
from tests.game.gale import MORE_ELEMENTS, crowded_gale
from tests.player import open_game


@in_a_loop
async def test_they_are_read_sold_crafted_with_and_fought_with(tmp_path):
    game = open_game(crowded_gale(tmp_path / "pack"), tmp_path / "game.db")
    async with discord_with(game) as env:
        ada = Member(env, game)
        ada.hero.has(materials=dict.fromkeys(game.pack.world.materials, 12))
        splash = words(await ada.slash("skills", skill="Splash"))
        assert ("💧 Wet" in splash, "Wind damage taken +100%" in splash) == (True, True)
        assert r"\*Rust\* \<b\>" in words(await ada.slash("skills", skill="Sandblast"))
        assert f"{MORE_ELEMENTS[-1]} 12" in words(await ada.slash("profile"))

        shop = await ada.slash("shop")
        menus = [each for each in components(shop) if ":sell:" in each["custom_id"]]
        lots = {option["value"]: menu["custom_id"] for menu in menus for option in menu["options"]}
        assert len(lots) == 2 * len(game.pack.world.materials)
        last = f"{MORE_ELEMENTS[-1]}/10"
        await ada.actor.select(shop, [last], custom_id=lots[last])
        assert ada.hero.profile.materials[MORE_ELEMENTS[-1]] == 2
        assert "🌀 Wind 2 · Sand 1" in words(await ada.slash("craft"))
        await ada.slash("craft", skill="Sandblast")
        assert 6 in ada.hero.profile.books

        assert "Jinx" in words(await ada.slash("dungeon"))
        env.http_requests.clear()
        await ada.slash("dungeon", name="Cliff")
        shown = str([request.json for request in env.http_requests])
        awaited = ("🔻💧Wet", "Still time takes effect", "(Drum)", "Wind material")
        assert [text for text in awaited if text not in shown] == []


@in_a_loop
async def test_a_card_comes_with_its_own_picture_and_the_ways_to_it(tmp_path, write_pack):
    pack = write_pack(
        pack="key,value\ncurrency,pearls\naccent,#4fd1c5\n",
        skills="id,name,type,source,price,art\n1,Hit,attack,starter,,\n2,Ink,attack,shop,7,ink.svg\n",
    )
    (pack / "art").mkdir()
    shutil.copy(Path(__file__).parents[2] / "docs" / "kraken.svg", pack / "art" / "ink.svg")
    game = open_game(pack, tmp_path / "game.db")
    async with discord_with(game) as env:
        message = await Member(env, game).slash("skills", skill="Ink")
    (embed,) = message.embeds
    assert "Sold in the shop for 7 pearls" in words(message)
    assert (embed.colour.value, embed.thumbnail.url.endswith(".png")) == (0x4FD1C5, True)
