"""From /start in Discord to the same hero in the browser."""

from playwright.sync_api import expect

from chronodeck.game.accounts.service import Accounts
from tests.bot.discord_world import Member, discord_with, in_a_loop, live, new_bot, words
from tests.player import open_game


@in_a_loop
async def play_in_discord(db, link_code):
    game = open_game(db=db)
    async with discord_with(game) as env:
        ada = Member(env, game)
        assert "Welcome" in words(await ada.slash("start"))
        ada.hero.has(books={1, 2, 7})
        await ada.click(await ada.slash("deck load", code="1x2,7,2x7"), "Ultimates: automatic")
        await ada.slash("dungeon", name="Cellar")
        assert "🔥 Reserve ultimate" in live(ada.dm)

        await env.restart_bot(new_bot(open_game(db=db)))

        await ada.click(ada.dm, "Reserve ultimate")
        assert ada.hero.run.battle.inputs[0][1:] == ("reserve", 7)
        while ada.hero.run.outcome is None:
            ahead = ada.hero.run.room_ahead
            await ada.click(
                ada.dm, "Skip to the end" if "Skip to the end" in live(ada.dm) else live(ada.dm)[0]
            )
            if ahead is not None:
                await ada.solve(lambda: ada.dm, game.rooms.guide(ahead.room, ahead.variant).plan)
                assert "Room solved" in words(ada.dm)
                await ada.click(ada.dm, "Continue")
        assert ("Dungeon cleared" in words(ada.dm), len(ada.user.dm_channel.history())) == (True, 1)
        await ada.click(await ada.slash("link", code=link_code), "Keep the Discord hero")
        return ada.hero.profile


@in_a_loop
async def ask_for_a_password(db):
    game = open_game(db=db)
    async with discord_with(game) as env:
        ada = Member(env, game)
        assert "link a web account" in words(await ada.slash("password"))
        accounts = Accounts(game.database, game.clock)
        await ada.click(
            await ada.slash("link", code=accounts.link_code(accounts.named("Ada"))), "Link"
        )
        return words(await ada.slash("password")).split("`")[1]


def test_a_code_from_discord_resets_the_password_which_can_then_be_changed(serve, page, tmp_path):
    site = serve(shared=True)
    site.accounts.register("Ada", "a forgotten password", "")
    page.goto(f"{site.url}/#login/reset")
    page.fill("#code", ask_for_a_password(db=tmp_path / "game.db"))
    page.fill("#password", "a new password")
    page.click("#submit")
    page.click("#nav-account")
    expect(page.locator(".panel")).to_contain_text("Linked.")
    page.click("#change-password")
    page.fill("#old", "a new password")
    page.fill("#password", "a third password")
    page.click("#submit")
    expect(page.locator("#password-outcome")).to_contain_text("Changed.")
    assert site.accounts.log_in("Ada", "a third password", "")


def test_a_hero_from_discord_shows_in_the_browser(serve, page, tmp_path):
    site = serve(shared=True)
    page.goto(f"{site.url}/#login/register")
    page.fill("#name", "Ada")
    page.fill("#password", "a long password")
    page.click("#submit")
    page.click("#nav-account")
    page.click("#link")
    expect(page.locator("#link-code")).to_contain_text("/link")
    code = page.inner_text("#link-code").split("/link ")[1].split()[0]

    hero = play_in_discord(db=tmp_path / "game.db", link_code=code)

    page.goto(f"{site.url}/#leaderboard")
    page.reload()
    assert (hero.gold > 0, "door" in hero.rooms) == (True, True)
    expect(page.locator("#gold")).to_have_text(f"{hero.gold:,} G")
    expect(page.locator("tbody tr")).to_have_text([f"1Ada{hero.level}1"])
    page.click("#nav-deck")
    expect(page.locator("#slot-2")).to_have_text("Nova")
