import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from chronodeck.game.rooms.index import RoomIndex
from tests.player import Player, open_game
from tests.web.browsing import fight_through, use_step_mode


@contextmanager
def killed_afterwards(installed):
    command = [installed / "chronodeck", "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(word for word in server.stdout.readline().split() if word.startswith("http"))
        finally:
            server.kill()


def test_a_player_builds_a_deck_clears_a_dungeon_and_finds_it_all_after_a_kill(
    page, installed, bundled, tmp_path
):
    # A new profile with fixed luck, in the default place.
    Player(
        open_game(bundled, tmp_path / "data" / "chronodeck" / "chronodeck.db")
    ).assert_ledger_holds()
    shelf = RoomIndex(bundled)
    use_step_mode(page)
    with killed_afterwards(installed) as url:
        page.goto(f"{url}#deck")
        expect(page.locator("#insights")).to_contain_text("Glass Cannon")
        page.click("#slot-0")
        page.click("#add-2001")
        expect(page.locator("#insights")).to_contain_text("+ Heal → Survivor")
        page.click("#equip")
        expect(page.locator("#toasts")).to_contain_text("Deck equipped")
        page.click("#nav-adventure")
        page.click("#enter-1")
        page.click("#step")
        expect(page.locator(".battle")).to_contain_text("Left in the bag: 9")
        first_turn = page.inner_text(".log")
    with killed_afterwards(installed) as url:
        # On another port, the browser does not know how far it has watched.
        page.goto(url)
        page.click("#step")
        expect(page.locator(".log")).to_have_text(first_turn, use_inner_text=True)
        assert fight_through(page, lambda room: shelf.guide(room, 0).plan) == "Dungeon cleared!"
        gold = page.inner_text("#gold")
    with killed_afterwards(installed) as url:
        page.goto(url)
        page.click("#leave")
        expect(page.locator("main")).to_contain_text("Cleared at depth 1")
        assert page.inner_text("#gold") == gold != "0 G"
        page.click("#nav-deck")
        expect(page.locator(".deck .slot")).to_have_text(
            [
                "First Aid",
                *(bundled.catalogue.skills[id_].name.en for id_ in bundled.world.starter_deck[1:]),
            ]
        )


def test_a_player_buys_crafts_and_claims_and_a_double_click_pays_once(page, serve):
    site = serve()
    site.player.has(gold=5000, materials={"fire": 3, "ice": 1}, quests={1: 12, 2: 0, 3: 0})
    page.goto(f"{site.url}/#shop")
    page.click("#buy-3")
    expect(page.locator("[data-skill='3']")).to_contain_text("Owned")
    page.click("#nav-craft")
    page.click("#craft-4")
    expect(page.locator("#toasts")).to_contain_text("New skill: Blaze")
    page.click("#nav-quests")
    page.click("#claim-1")
    expect(page.locator("#gold")).to_have_text("5,020 G")
    page.click("#nav-mastery")
    page.dblclick("#node-1", delay=120)
    expect(page.locator("#gold")).to_have_text("4,470 G")
    page.click("#nav-deck")
    assert site.player.profile.mastery == {1: 1}


def test_the_mastery_panel_shows_each_nodes_own_maximum_and_promotes(page, serve):
    site = serve()
    site.player.has(gold=10**6, hero_grade=5, mastery={1: 3, 2: 3, 3: 4}, cleared={1: 1})
    page.goto(f"{site.url}/#mastery")
    expect(page.locator("[data-node='3']")).to_contain_text("MAX")
    page.click("#promote")
    expect(page.locator("[data-node='2']")).to_contain_text("Grade 3/5")
    expect(page.locator("[data-node='1']")).to_contain_text("Grade 3/6")
    expect(page.locator("[data-node='2']")).to_contain_text("Attack +21% → +28%")
    expect(page.locator("[data-node='2']")).to_contain_text("70,840 G")


def test_a_player_raids_until_the_boss_falls(page, serve):
    site = serve()
    site.player.has(deck=[1] * 10)
    page.goto(f"{site.url}/#raid")
    for _ in range(2):
        page.click("#raid-3")
        page.click("#finish")
        page.wait_for_selector("#leave")
        told = page.inner_text(".aftermath")
        page.click("#leave")
    assert "New skill: Trophy" in told
    expect(page.locator("main")).to_contain_text("Attempts left today: 1")


def test_in_korean_a_player_reserves_an_ultimate_and_asks_how_a_hit_came_about(page, serve):
    site = serve()
    site.player.has(deck=[1] * 9 + [7], books={1, 7})
    page.goto(f"{site.url}/#deck/tools")
    page.check("#manual")
    expect(page.locator("#manual")).to_have_attribute("checked", "")
    page.click("#nav-raid")
    page.click("#raid-3")
    page.wait_for_selector("#step")
    page.click("#language")
    reserve = page.get_by_role("button", name="🔥 궁극기 예약")
    expect(reserve).to_be_disabled()
    page.click("#auto")
    reserve.click()
    expect(page.locator("#reserve-7")).to_have_text("🔥 예약됨")
    page.click("#step")
    expect(page.locator(".log")).to_contain_text("영웅의 Nova 해방")
    page.locator(".log li:not(.on-hero) button.amount").last.click()
    expect(page.locator("dialog")).to_contain_text("글래스 캐논 +40%")


def test_names_stay_text_and_a_dropped_skill_is_told_of(page, serve, own_pack):
    markup = "<img src=x onerror=alert(1)>"
    skills = own_pack / "skills.csv"
    skills.write_text(skills.read_text().replace("Strike", markup))
    site = serve(own_pack)
    site.player.has(deck=[1] * 9 + [404])
    page.goto(f"{site.url}/#deck")
    expect(page.locator("[data-skill='1'] h2")).to_have_text(markup)
    expect(page.locator(".banner")).to_contain_text("no longer has (404)")
    page.click("#tab-tools")
    page.fill("#deck-name", markup)
    page.keyboard.press("Enter")
    expect(page.locator("#switch-0")).to_have_text(markup)
    assert page.locator("img").count() == 0


def test_a_lot_of_materials_sells_for_the_price_on_its_button(page, serve):
    site = serve()
    site.player.has(deck=[1] * 9 + [10], materials={"fire": 13})
    page.goto(f"{site.url}/#shop")
    lots = page.get_by_role("group", name="Fire").get_by_role("button")
    expect(lots).to_have_text(["Sell 10 for 120 G", "Sell 13 for 156 G"])
    lots.first.click()
    expect(page.locator("#gold")).to_have_text("120 G")
    expect(lots).to_have_text(["Sell 3 for 36 G"])
