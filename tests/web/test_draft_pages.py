from playwright.sync_api import expect

from tests.draft.drafter import DRAFT_PACK, EMBER
from tests.web.browsing import press_through, use_step_mode


def test_a_daily_draft_is_played_to_the_board_beside_a_run(page, serve):
    site = serve(DRAFT_PACK)
    use_step_mode(page)
    page.emulate_media(reduced_motion="reduce")
    page.goto(site.url)
    page.click("#enter-1")
    page.wait_for_selector("#step")
    before = site.player.run
    page.click("#nav-draft")
    page.click("#begin-daily")
    page.click("#step")
    page.click("#finish")
    page.click(f".offer [data-skill='{EMBER}'] button")
    page.click("#replace-1")
    expect(page.locator("#drafted-deck")).to_contain_text("Ember")
    page.click(".way-rest")
    page.click("#finish")
    page.reload()
    expect(page.locator(".offer")).to_contain_text("Unlocks Burn → Incinerate")
    page.click("#skip-cards")
    page.click("#enter-room")
    ahead = site.player.profile.draft.room_ahead
    press_through(page, site.player.game.rooms.guide(ahead.room, ahead.variant).plan)
    page.click("#room-onward")
    page.click(".way-rest")
    expect(page.locator("#edge")).to_be_visible()
    page.click("#finish")
    page.click("#skip-cards")
    page.click(".way-rest")
    page.click("#finish")
    expect(page.locator("#score")).to_contain_text("4 of 4 battles won")
    page.click("#leave")
    expect(page.locator("#draft-board tbody")).to_contain_text("You")
    expect(page.locator("#begin-daily")).to_have_count(0)
    assert (site.player.run, site.player.profile.rooms) == (before, {})
