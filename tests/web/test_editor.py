"""The room editor, worked with the pointer."""

import shutil

from playwright.sync_api import expect

from tests.web.browsing import press_through, use_step_mode


def settle(page):
    expect(page.locator(".editor")).to_have_attribute("aria-busy", "false")


def drag(page, tool, *cells):
    settle(page)
    page.click(f"#tool-{tool}")
    for place, (x, y) in enumerate(cells):
        page.hover(f"#cell-{x}-{y}")
        if place == 0:
            page.mouse.down()
    page.mouse.up()
    settle(page)


def room_map(page):
    settle(page)
    return page.input_value("#room-text").split('"""')[1].split()


def wall_off(page, column):
    drag(page, "wall", (column, 0), (column, 2))
    drag(page, "gate", (column, 1))


def test_two_rooms_are_painted_proved_and_saved_and_one_is_met_in_a_run(page, serve, own_pack):
    shutil.rmtree(own_pack / "rooms")
    (own_pack / "rooms").mkdir()
    use_step_mode(page)
    site, result = serve(own_pack), page.locator("#editor-result")
    page.goto(f"{site.url}/#editor")
    wall_off(page, 6)
    drag(page, "lever", (2, 0))
    expect(page.locator("#editor-faults")).to_contain_text("needs a sensor")
    drag(page, "wire", (2, 0), (6, 1))
    expect(page.locator(".wires path")).to_have_count(1)
    page.click("#editor-verify")
    expect(result).to_contain_text("Solvable: yes")
    # Three steps to the lever, the lever, and seven steps on.
    expect(result).to_contain_text("11 ticks")
    page.click("#editor-watch")
    expect(page.locator("#scrubber-tick")).to_contain_text("Tick 11")
    page.fill("#scrubber", "4")
    expect(page.locator("#scrubber-tick")).to_contain_text("Tick 4 · Use")
    page.click("#editor-save")
    expect(page.locator("#toasts")).to_contain_text("rooms/my-room.toml")

    page.select_option("#editor-examples", "/")
    wall_off(page, 6)
    for plate in ((2, 0), (5, 1)):
        drag(page, "plate", plate)
        drag(page, "wire", plate, (6, 1))
    page.click("#editor-room")
    for box in ("skills-echo", "needs-echo", "optional"):
        page.click(f"#room-{box}")
        settle(page)
    page.click("#editor-verify")
    expect(result).to_contain_text("Echo Clone is necessary: yes")
    page.click("#editor-save")
    expect(page.locator("#toasts")).to_contain_text("rooms/my-room-2.toml")

    page.click("#nav-adventure")
    page.click("#enter-1")
    while not page.locator("#enter-room").count():
        page.click("#finish")
        page.wait_for_selector("#way-0, #enter-room")
        if page.locator("#way-0").count():
            page.click("#way-0")
            page.wait_for_selector("#finish, #enter-room")
    page.click("#enter-room")
    press_through(page, ["up", "right", "right", "interact", "down", *["right"] * 6])


def test_a_change_clears_the_proof_and_everything_can_be_undone(page, serve):
    page.goto(f"{serve().url}/#editor")
    first = room_map(page)
    page.click("#editor-verify")
    expect(page.locator("#editor-result")).to_contain_text("Solvable: yes")
    drag(page, "wall", (7, 0), (7, 2))
    expect(page.locator("#editor-result")).to_be_empty()
    page.click("summary")
    page.fill("#room-text", f"# mine\n{page.input_value('#room-text')}")
    drag(page, "start", (3, 2))
    assert room_map(page) == [".......#.", ".......#X", "...@...#."]
    assert page.input_value("#room-text").startswith("# mine\n")
    for _ in range(3):
        page.keyboard.press("Control+z")
    assert (room_map(page), "mine" in page.input_value("#room-text")) == (first, False)
    page.click("#editor-redo")
    assert room_map(page)[1] == "@......#X"
    for step in ("narrower", "narrower", "wider", "wider"):
        page.click(f"#{step}")
    assert room_map(page)[1] == "@......#X"
    expect(page.locator("#editor-save")).to_be_visible()


def test_an_objects_timing_and_era_are_set_and_seen_at_any_tick(page, serve):
    page.goto(f"{serve().url}/#editor")
    drag(page, "blade", (4, 0), (4, 2))
    page.fill("#object-rate", "10")
    page.click("#object-era-past")
    settle(page)
    text = page.input_value("#room-text")
    assert ("rate = 10" in text, 'era = ["present", "future"]' in text) == (True, True)
    with page.expect_response("**/sketch") as asked:
        page.fill("#scrubber", "102")
    # There and back takes four ticks, so it is at the far end: column 4 of row 2.
    assert ["blade", 2 * 9 + 4] in [s[:2] for s in asked.value.json()["scenes"][0]["sprites"]]


def test_a_painted_room_is_played_and_downloaded(page, serve):
    use_step_mode(page)
    page.goto(f"{serve(None).url}/#editor")
    drag(page, "exit", (2, 1))
    expect(page.locator("#editor-save")).to_have_count(0)
    page.click("#editor-play")
    press_through(page, ["right", "right"])
    with page.expect_download() as download:
        page.click("#editor-download")
    assert download.value.suggested_filename == "my-room.toml"
    assert "@.X.....X" in download.value.path().read_text()


def test_a_swipe_scrolls_and_a_tap_paints(page, serve):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{serve().url}/#editor")
    first = room_map(page)
    page.locator("#cell-4-1").scroll_into_view_if_needed()
    box, top = page.locator("#cell-4-1").bounding_box(), page.evaluate("scrollY")
    finger = page.context.new_cdp_session(page)
    for step in range(8):
        point = {"x": box["x"] + 9, "y": box["y"] + 9 - 15 * step}
        kind = "touchMove" if step else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert (room_map(page), page.evaluate("scrollY") > top) == (first, True)
    page.tap("#cell-4-1")
    assert room_map(page)[1] == "@...#...X"
