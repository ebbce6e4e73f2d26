"""The pages say what happened and why, and a stray press changes nothing."""

from datetime import timedelta

from playwright.sync_api import expect

from chronodeck.game.commands import battles, decks, raids, runs
from tests.player import Player


def test_the_codex_finds_a_monster_by_its_drop_and_opens_it_at_the_top(serve, page):
    page.set_viewport_size({"width": 360, "height": 400})
    page.goto(f"{serve().url}/#codex/monsters")
    page.fill("#filter-monsters", "blaze")
    expect(page.locator(".beast")).to_have_count(1)
    page.click("#monster-3")
    expect(page.locator("dialog")).to_contain_text("Cellar, depth 1")
    expect(page.locator("#dialog-title")).to_be_in_viewport()


def test_a_runs_end_shows_its_own_prizes_whatever_was_visited_or_bought(serve, page):
    site = serve()
    site.player.has(gold=100, level=60)
    page.goto(f"{site.url}/#shop")
    page.click("#buy-6")
    expect(page.locator("#buy-6")).to_have_count(0)
    before = site.player.profile.books
    site.player.play_run()
    won = site.player.profile.books - before - {9}  # the room's card is shown in the room
    page.goto(f"{site.url}/#deck")
    page.click("#language")
    page.click("#nav-adventure")
    page.wait_for_selector(".won")
    shown = page.locator(".won .card").evaluate_all("cards => cards.map((c) => +c.dataset.skill)")
    assert set(shown) - {9} == won != set()


def test_the_raid_is_read_afresh_and_says_why_its_button_is_off(serve, page):
    site = serve()
    page.goto(site.url)
    page.wait_for_selector("#gold")
    other = Player(site.player.game, "other")
    for player in (other, *[site.player] * site.player.game.pack.world.economy.raid_attempts):
        for command in (raids.EnterRaid(dungeon=3), battles.Finish(), runs.Leave()):
            player.do(command)
    page.click("#nav-raid")
    expect(page.locator(".raid")).to_contain_text("More come at midnight")
    expect(page.locator(".raid")).to_contain_text("The reward takes")
    site.clock.now += timedelta(days=1)
    page.click("#nav-shop")
    expect(page.locator("[data-skill='3']")).to_contain_text("100 G short")
    page.click("#nav-raid")
    expect(page.locator("#raid-3")).to_be_enabled()


def test_a_saved_deck_is_shown_before_it_is_replaced_or_equipped(serve, page):
    site = serve()
    site.player.do(decks.SaveDeck(name="Old"))
    site.player.do(decks.SetDeck(deck=[1] * 10))
    page.goto(f"{site.url}/#deck/tools")
    page.fill("#deck-name", " Old ")
    page.press("#deck-name", "Enter")
    expect(page.locator("dialog")).to_contain_text("Replace the deck “Old”?")
    page.keyboard.press("Enter")
    page.click("#close-dialog")
    page.click("#slot-0")
    page.click("#switch-0")
    expect(page.locator("dialog .slot", has_text="Mend")).to_have_count(3)
    expect(page.locator("dialog")).to_contain_text("will be lost")
    profile = site.player.profile
    assert (profile.deck, profile.saved_decks["Old"].count(2)) == ([1] * 10, 3)


def test_a_pasted_code_replaces_the_old_one_and_all_that_is_lacking_is_shown(serve, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{serve().url}/#deck/tools")
    expect(page.locator("#code")).to_have_value("1x7,2x3")
    expect(page.locator("label:has(#manual)")).to_contain_text("no ultimate")
    page.evaluate("navigator.clipboard.writeText('1x8,3,4')")
    page.click("#code")
    page.keyboard.press("Control+v")
    page.keyboard.press("Enter")
    expect(page.locator("#lacking strong")).to_have_text(["Ember", "Blaze"])
    expect(page.locator("#lacking")).to_contain_text("Sold in the shop")
    expect(page.locator("#equip")).to_be_disabled()


def test_a_heal_at_full_hp_and_overkill_count_for_nothing(serve, page, own_pack):
    monsters = own_pack / "monsters.csv"
    monsters.write_text(monsters.read_text().replace("common,1,60,10", "common,1,7,10"))
    site = serve(own_pack)
    site.player.has(deck=[1] * 10).do(runs.Enter(dungeon=1))
    page.goto(site.url)
    page.click("#finish")
    expect(page.locator(".dealt .figure-line")).to_have_text("Strike7")
    site.player.has(run=None, deck=[2] * 10).do(runs.Enter(dungeon=1))
    page.reload()
    page.click("#step")
    expect(page.locator(".event-heal").last).to_have_text("Hero is at full HP")


def test_a_finisher_with_nothing_to_consume_gets_no_fanfare(serve, page, own_pack):
    with (own_pack / "skills.csv").open("a") as skills:
        skills.write("20,Boom,attack,fire,D,combust,,starter,,,,\n")
    (own_pack / "density.csv").write_text("keyword,count,modifiers\n")
    site = serve(own_pack)
    site.player.has(books={4, 20}, deck=[4, 20] * 5, level=60).do(runs.Enter(dungeon=2))
    page.goto(site.url)
    page.click("#auto")
    banner = page.wait_for_function("() => document.querySelector('.combo-banner.idle')?.innerText")
    assert "no Burn was there to consume" in banner.json_value()


def test_presses_that_go_on_as_a_battle_ends_choose_nothing(serve, page):
    site = serve()
    page.set_viewport_size({"width": 360, "height": 560})
    page.emulate_media(reduced_motion="reduce")
    page.goto(site.url)
    page.click("#begin")
    page.press("#finish", "Enter")
    expect(page.locator(".aftermath > h2")).to_be_focused()
    expect(page.locator(".aftermath > h2")).to_be_in_viewport()
    version = site.player.game.look("local").version
    page.keyboard.press("Enter")
    # Two taps on one spot, as the outcome takes the place of what was under it.
    page.evaluate(
        """async () => {
            const { ignoreRunningTaps } = await import("/static/core/presses.js");
            const way = document.getElementById("way-0");
            const press = () => way.dispatchEvent(new PointerEvent("pointerdown"));
            press();
            ignoreRunningTaps();
            press();
            way.dispatchEvent(new MouseEvent("click", { detail: 1 }));
        }"""
    )
    page.click("#retreat")
    expect(page.locator("dialog")).to_be_visible()
    assert site.player.game.look("local").version == version


def test_a_replay_that_loses_the_network_says_so_and_goes_on(serve, page):
    site = serve()
    for command in (runs.Enter(dungeon=1), battles.Finish()):
        site.player.do(command)
    page.goto(site.url)
    page.route("**/api/replay*", lambda route: route.abort())
    page.click("#replay")
    expect(page.locator(".banner")).to_contain_text("does not answer")
    page.unroute("**/api/replay*")
    page.click("#replay-again")
    expect(page.locator(".replay .stage")).to_be_visible()


def test_a_pack_shows_its_own_face_and_nothing_that_it_lacks(serve, page, write_pack):
    pack = write_pack(
        pack="key,value\ntitle,Reef\ncurrency,pearls\nhero,Diver\naccent,#4fd1c5\n",
        skills="id,name,type\n1,Hit,attack\n",
        monsters="id,name,hp,attack,dungeon\n1,Crab,90,1,1\n",
        dungeons="id,name,level\n1,Shore,1\n",
    )
    (pack / "rooms").mkdir()
    page.goto(serve(pack).url)
    expect(page.locator("#guide")).to_contain_text("Welcome to Reef")
    assert "time skill" not in page.inner_text("#guide")
    expect(page.locator("#nav-raid, #nav-rooms")).to_have_count(0)
    expect(page.locator("#gold")).to_have_text("0 pearls")
    expect(page.locator("#gold")).to_have_css("color", "rgb(79, 209, 197)")
    page.click("#begin")
    expect(page.locator(".hero strong")).to_have_text("Diver")
