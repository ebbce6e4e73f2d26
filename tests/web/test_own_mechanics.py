"""A pack's own elements, keywords and trigger rows in the pages."""

import httpx
from playwright.sync_api import expect

from tests.game.gale import GALE_PACK, add_rows, gale_copy

WIND = "rgb(95, 224, 176)"


def test_they_are_filtered_fought_with_sold_crafted_with_and_edited(serve, page, tmp_path):
    site = serve(gale_copy(tmp_path / "gale"), reload=True)
    site.player.has(materials={"바람": 3, "sand": 1})
    page.goto(f"{site.url}/#codex")
    page.select_option("#filter-element", label="Wind")
    expect(page.locator(".card h2")).to_have_text(["Gust"])
    expect(page.locator(".card header .icon")).to_have_text("🌀")
    expect(page.locator(".card header .icon")).to_have_css("color", WIND)
    page.select_option("#filter-element", "")
    page.select_option("#filter-keyword", label="*Rust* <b>")
    expect(page.locator(".card .chip")).to_have_text(["**Rust* <b>", "Scorch", "<iJinx"])

    page.goto(f"{site.url}/#codex/keywords")
    expect(page.locator(".graph .node > text")).to_have_text(["Wet", "*Rust* <b>"])
    expect(page.locator("[data-state=wet]")).to_contain_text("Wind damage taken +100%")
    expect(page.locator("[data-state=boost]")).to_be_visible()

    page.click("#nav-adventure")
    expect(page.locator(".tile")).to_contain_text("Jinx")
    page.click("#enter-1")
    unseen = {"💧Wet10t", "Drum", "💧Wet"}  # a badge, and two rows that fire
    for turn in range(1, 20):
        page.click("#step")
        expect(page.locator(".turn")).to_have_text(f"Turn {turn}")
        unseen -= set(page.locator(".foes .chip, .popup:has(.icon)").all_text_contents())
        if not unseen:
            break
    assert unseen == set()
    page.click("#finish")
    expect(page.locator("#recap .dealt")).to_contain_text("Drum")
    expect(page.locator(".log")).to_contain_text("Hero follows up with Cheer")
    expect(page.locator(".log")).to_contain_text("Still time takes effect")
    assert site.player.profile.materials["바람"] > 3

    page.goto(f"{site.url}/#craft")
    page.click("#craft-6")
    expect(page.locator("[data-skill='6']")).to_contain_text("Owned")
    page.goto(f"{site.url}/#shop")
    page.get_by_role("group", name="Wind").get_by_role("button").last.click()
    expect(page.get_by_role("group", name="Wind")).to_have_count(0)

    page.goto(f"{site.url}/#codex/keywords")
    add_rows(
        site.pack,
        keywords=[f"fog,안개,{'Fog' * 16},buff,바람,2,evasion +5%,,"],
        triggers=["5,cast,,apply self fog,"],
    )
    expect(page.locator("[data-state=fog] header .icon")).to_have_css("color", WIND)
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto(f"{site.url}/#shop")
    expect(page.locator("[data-skill='5'] .chip")).to_contain_text("FogFog")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_one_process_serves_two_packs_with_their_own_keywords(serve, tmp_path):
    sites = [serve(GALE_PACK, db=tmp_path / "gale.db"), serve()]
    seen = []
    for site in sites * 2:
        with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as http:
            codex, profile = (http.get(f"/api/{part}").json() for part in ("codex", "profile"))
        seen.append({"wet" in codex["keywords"], "바람" in profile["materials"]})
    assert seen == [{True}, {False}] * 2
