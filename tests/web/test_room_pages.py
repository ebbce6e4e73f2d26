import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.web.browsing import press_through, use_step_mode

TICKING = re.compile("^[1-9]")


@pytest.mark.parametrize(
    ("skill", "card"),
    [("rewind", 7001), ("anchor", 7002), ("echo", 7003), ("shift", 7004), ("gear", 7005)],
)
def test_a_room_of_each_type_is_solved_with_keys_and_gives_its_card(
    page, serve, bundled, skill, card
):
    site = serve(bundled)
    shelf = site.player.game.rooms
    room = next(
        room for room in shelf.by_id.values() if room.needs == (skill,) and len(room.variants) == 1
    )
    use_step_mode(page)
    page.goto(f"{site.url}/#rooms")
    page.click(f"a[href='#rooms/{room.id}']")
    press_through(page, shelf.guide(room.id, 0).plan)
    expect(page.locator("#room-message")).to_contain_text("New skill")
    assert card in site.player.profile.books


def test_a_room_in_real_time_with_held_keys(page, serve, own_pack):
    # Each walk ends at a wall or the door, so the test needs no exact timing.
    door = own_pack / "rooms" / "door.toml"
    door.write_text(
        door.read_text().replace("@L....DX", "L@...DX").replace("repeat = 2", "repeat = 3")
    )
    site = serve(own_pack)
    page.goto(f"{site.url}/#rooms/door")
    room, figures = page.locator(".room"), page.locator("#room-figures")
    expect(room).to_have_attribute("data-tick", TICKING)
    for key, moves in [("ArrowRight", 3), ("q", 4), ("ArrowLeft", 8), ("e", 9), ("ArrowRight", 15)]:
        page.keyboard.down(key)
        expect(figures).to_contain_text(f"Moves {moves} ")
        page.keyboard.up(key)
    expect(room).to_have_attribute("data-status", "passed")
    assert site.player.profile.rooms == {"door": 15}


def test_the_four_stages_of_a_hint(page, serve):
    site = serve()
    page.goto(f"{site.url}/#rooms")
    with page.expect_response("**/api/commands"):
        page.select_option("#difficulty", "story")
    page.click("a[href='#rooms/door']")
    expect(page.locator(".room")).to_have_attribute("data-tick", TICKING)
    stages = [
        (5, page.locator("#pad-anchor.blink")),
        (25, page.get_by_text("Try Time Anchor!")),
        (30, page.get_by_text("Drop the anchor by the door")),
        (30, page.locator("#room-skip")),
    ]
    for seconds, sign in stages:
        expect(sign).to_be_hidden()
        site.clock.now += timedelta(seconds=seconds)
        expect(sign).to_be_visible()
    page.click("#room-skip")
    expect(page.locator("#room-message")).to_contain_text("New skill: Anchor")


def test_touch_undo_and_restart(page, serve):
    use_step_mode(page)
    page.goto(f"{serve().url}/#rooms/door")
    for control, tick in [
        ("pad-right", 1),
        ("pad-right", 2),
        ("pad-anchor", 3),
        ("room-undo", 2),
        ("room-restart", 0),
    ]:
        page.tap(f"#{control}")
        expect(page.locator(".room")).to_have_attribute("data-tick", str(tick))


def test_space_waits_after_a_click_on_restart_and_a_reload_resumes(page, serve):
    use_step_mode(page)
    page.goto(f"{serve().url}/#rooms/door")
    page.click("#room-restart")
    for key in ("Shift+ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".room")).to_have_attribute("data-tick", "2")
    page.reload()
    expect(page.locator("#room-figures")).to_contain_text("Moves 1 ")


def test_on_a_phone_the_room_and_its_controls_are_in_sight_together(page, serve, bundled):
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto(f"{serve(bundled).url}/#rooms/twin-plates")
    for part in ("canvas", "#pad-echo", "#room-undo"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)


def test_by_touch_shifts_are_counted_and_a_refusal_says_why(page, serve):
    use_step_mode(page)
    page.goto(f"{serve(None).url}/#rooms/spike-floor")
    page.tap("#pad-shift_right")
    expect(page.locator("#shifts-left")).to_have_text("×2")
    page.tap("#pad-interact")
    expect(page.locator("#room-message")).to_contain_text("nothing to use here")
    page.tap("#pad-shift_up")
    expect(page.locator("#room-message")).to_contain_text("in the way")


def test_on_a_small_phone_a_rooms_board_and_buttons_are_in_sight_together(page, serve):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{serve(None).url}/#rooms/spike-floor")
    expect(page.locator("#shifts-left")).to_have_text("×3")
    board, buttons, menu = (
        page.locator(s).bounding_box() for s in ("canvas", ".room-controls", "#header nav")
    )
    assert 0 <= board["y"] < buttons["y"] + buttons["height"] <= menu["y"]


def test_space_waits_after_a_click_on_mute(page, serve):
    use_step_mode(page)
    page.goto(f"{serve().url}/#rooms/door")
    expect(page.locator(".room")).to_have_attribute("data-tick", "0")
    page.click("#mute")
    page.keyboard.press("Space")
    expect(page.locator(".room")).to_have_attribute("data-tick", "1")
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")


def test_a_hint_shows_beside_a_refusal_and_moves_nothing_on_a_phone(page, serve):
    use_step_mode(page)
    site = serve()
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{site.url}/#rooms/door")
    page.tap("#pad-interact")
    expect(page.locator("#room-message")).to_contain_text("nothing to use here")
    pad = page.locator("#pad-right").bounding_box()
    site.clock.now += timedelta(seconds=70)
    expect(page.locator("#room-message")).to_contain_text("Drop the anchor by the door")
    expect(page.locator("#bubble")).to_be_in_viewport(ratio=1)
    assert page.locator("#pad-right").bounding_box() == pad


def test_in_landscape_the_whole_room_and_its_controls_are_in_sight(page, serve):
    page.set_viewport_size({"width": 667, "height": 375})
    page.goto(f"{serve(None).url}/#rooms/ravine")
    for part in ("canvas", "#pad-shift_right", "#room-undo"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_an_open_room_follows_its_file(page, serve, own_pack):
    page.goto(f"{serve(own_pack, reload=True).url}/#rooms/door")
    expect(page.locator("canvas")).to_have_attribute("width", str(8 * 96))
    door = own_pack / "rooms" / "door.toml"
    door.write_text(door.read_text().replace("@L....DX", "@L....D.X"))
    expect(page.locator("canvas")).to_have_attribute("width", str(9 * 96))
