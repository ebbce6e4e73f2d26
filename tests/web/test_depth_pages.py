"""Choosing a depth, and meeting a monster's mechanic, in the pages."""

from playwright.sync_api import expect

from tests.game.deep import write_deep_pack


def test_a_clear_opens_a_depth_and_a_defeat_teaches_its_mechanic(serve, page, tmp_path):
    site = serve(write_deep_pack(tmp_path / "deep"))
    site.player.has(cleared={1: 5}, books={1, 2})
    page.goto(site.url)
    wood = page.locator(".tile").first
    expect(wood).to_contain_text("about 500 G")
    expect(wood).to_contain_text("Clear depth 10 to open depth 150")
    page.select_option("#depth-1", "5")
    expect(wood).to_contain_text("about 250 G")
    expect(wood.locator(".mechanic")).to_contain_text("Try: Removing buffs")
    page.click("#nav-codex")
    page.click("#nav-adventure")
    expect(page.locator("#depth-1")).to_have_value("5")

    page.select_option("#depth-1", "10")
    page.click("#enter-1")
    page.click("#finish")
    expect(page.locator(".notice-depth")).to_have_text("Depth 150 is now open")
    page.click("#go-deeper")
    expect(page.locator(".run-head")).to_contain_text("Depth 150")
    page.click("#finish")
    page.click("#leave")

    page.click("#enter-2")
    page.click("#step")
    expect(page.locator(".stage .turn")).to_have_text("Turn 1")
    page.click("#step")  # the slower boss first acts now
    expect(page.locator(".chip.at-work")).to_have_text("⚠ Long Spell")
    page.click("#finish")
    expect(page.locator(".aftermath .mechanic")).to_contain_text("own but left out: Bash")
