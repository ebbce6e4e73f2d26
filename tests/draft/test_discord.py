from chronodeck.game.commands import runs
from tests.bot.discord_world import Member, components, discord_with, in_a_loop, live, words
from tests.draft.drafter import EMBER
from tests.player import open_game


@in_a_loop
async def test_a_draft_is_played_in_discord_beside_a_run(draft_pack):
    game = open_game(draft_pack)
    async with discord_with(game) as env:
        ada = Member(env, game)
        ada.hero.do(runs.Enter(dungeon=1))
        before = ada.hero.run
        await ada.click(await ada.slash("draft"), "Play today's draft")
        assert "Ember" in words(ada.dm)
        (menu,) = [c for c in components(ada.dm) if "Take Ember" in c.get("placeholder", "")]
        await ada.user.select(ada.dm, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
        assert ada.hero.profile.draft.deck == [EMBER, *[1] * 8, 2]
        await ada.click(ada.dm, "A place to rest")
        assert "Unlocks Burn → Incinerate" in words(ada.dm)
        await ada.click(ada.dm, "Keep the deck")
        ahead = ada.hero.profile.draft.room_ahead
        await ada.click(ada.dm, "🧩")
        await ada.solve(lambda: ada.dm, game.rooms.guide(ahead.room, ahead.variant).plan)
        await ada.click(ada.dm, "Continue")
        assert ada.hero.profile.draft.edge
        await ada.click(ada.dm, "Give up")
        assert "no second attempt" in words(ada.dm)
        await ada.click(ada.dm, "Give up")
        await ada.click(ada.dm, "Continue")
        assert live(ada.dm) == ["Play a free draft"]
        assert "**ada** · 2 of 4 battles won" in words(await ada.slash("leaderboard", draft=True))
        assert (ada.hero.run, ada.hero.profile.rooms) == (before, {})
