"""The guide, the deck builder, replays, and a pack that is being edited."""

from playwright.sync_api import expect

from chronodeck.game.commands import runs
from chronodeck.lab.runner import engine_status
from chronodeck.web.routes import lab
from tests.waiting import wait_until
from tests.web.browsing import press_through, use_step_mode

MOST_PRESSES_TO_THE_ROOM = 200
COUNT_ANSWERS = """
window.answers = 0;
const { json } = Response.prototype;
Response.prototype.json = function () { return json.call(this).finally(() => { answers += 1; }); };
"""


def test_the_guide_shows_the_bag_a_combo_and_a_time_skill_by_keyboard_alone(serve, page):
    site = serve(None)
    use_step_mode(page)
    page.goto(site.url)
    guide = page.locator("#guide")
    page.press("#begin", "Enter")
    expect(guide).to_contain_text("The bag")
    lessons = set()
    for _ in range(MOST_PRESSES_TO_THE_ROOM):
        if page.locator("#enter-room").count():
            break
        before = page.inner_text(".log")
        if page.locator(".aftermath").count():
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        page.wait_for_function(
            "log => document.querySelector('.log').innerText !== log", arg=before
        )
        if site.player.run.battle.over:
            page.wait_for_selector(".aftermath")
        lessons.update(guide.locator("strong").all_inner_texts())
    assert site.player.run.room_ahead is not None
    assert {"That was a combo!", "Time skills"} <= lessons
    ahead = site.player.run.room_ahead
    assert site.player.game.rooms.find(ahead.room).needs
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    press_through(page, site.player.game.rooms.guide(ahead.room, ahead.variant).plan)
    page.keyboard.press("Enter")
    expect(guide).to_contain_text("You know the game")


def test_a_room_solved_before_the_first_run_skips_no_lesson(serve, page):
    site = serve()
    use_step_mode(page)
    page.goto(f"{site.url}/#rooms/door")
    press_through(page, site.player.game.rooms.guide("door", 0).plan)
    page.goto(f"{site.url}/#adventure")
    page.click("#begin")
    expect(page.locator("#guide")).to_contain_text("The bag")


def test_a_book_is_dragged_in_its_combo_lights_up_and_the_deck_is_tested(serve, page):
    site = serve()
    site.player.has(books={1, 2, 3, 4}, deck=[1] * 9 + [3])
    page.set_viewport_size({"width": 1280, "height": 1600})
    page.goto(f"{site.url}/#deck/combos")
    expect(page.locator(".node.held")).to_have_text(["Burn"])
    expect(page.locator(".edge.lit")).to_have_count(0)
    page.click(".node.held")
    expect(page.locator("#tooltip")).to_contain_text("→ Incinerate")
    page.click("#tab-books")
    page.drag_and_drop("[data-skill='4'] h2", "#slot-0")
    page.hover("[data-skill='3'] .chip")
    expect(page.locator("#tooltip")).to_contain_text(
        "takes Fire damage equal to 15% of the applier"
    )
    page.click("#tab-combos")
    expect(page.locator(".edge.lit")).to_have_count(1)
    page.click("#tab-tools")
    expect(page.locator("#code")).to_have_value("4,1x8,3")
    page.click("#test-deck")
    expect(page.locator("#verdict")).to_contain_text("Clears 100%")
    page.click("#suggest-swap")
    page.click("#take-swap", timeout=90_000)
    expect(page.locator("#insights")).to_contain_text("Mend")


def test_a_lost_battle_says_why_and_its_replay_needs_no_login(serve, page):
    site = serve(shared=True)
    page.request.post(
        f"{site.url}/api/register", data={"name": "Ada", "password": "a long password"}
    )
    page.goto(site.url)
    page.click("#enter-2")
    page.click("#finish")
    expect(page.locator(".aftermath")).to_contain_text(
        "Ogre: Plain strike did 100% of the damage to you."
    )
    log, link = page.inner_text(".log"), page.get_attribute("#replay", "href")
    page.context.clear_cookies()
    page.goto(f"{site.url}/{link}")
    page.reload()
    expect(page.locator(".log")).to_have_text(log, use_inner_text=True)
    page.goto(f"{site.url}/{link[:-9]}")
    expect(page.locator(".banner")).to_have_text("This replay link is broken.")


def test_a_saved_table_is_picked_up_and_a_faulty_one_leaves_the_game_running(serve, page, own_pack):
    page.goto(f"{serve(own_pack, reload=True).url}/#deck")
    skills = own_pack / "skills.csv"
    good = skills.read_text()
    (own_pack / "~$skills.xlsx").write_bytes(b"\x05Excel's mark that a file is open")
    skills.write_text(good.replace("1,Strike,attack", "1,Jab,atack"))
    expect(page.locator("#faults")).to_contain_text("skills.csv, row 2, column type")
    expect(page.locator("#slot-0")).to_have_text("Strike")
    skills.write_text(good.replace("1,Strike", "1,Jab"))
    expect(page.locator("#slot-0")).to_have_text("Jab")
    expect(page.locator("#faults")).to_be_empty()
    skills.write_text(good.replace("keywords", "keywrods"))
    expect(page.locator("#faults")).to_contain_text("column keywrods: The column is not read")


def test_the_deck_page_keeps_the_focus_and_the_draft(serve, page):
    site = serve()
    site.player.has(books={1, 2, 3})
    page.goto(f"{site.url}/#deck/tools")
    page.fill("#code", "3x10")
    page.keyboard.press("Enter")
    expect(page.locator("#slot-9")).to_contain_text("Ember")
    expect(page.locator("#code")).to_be_focused()
    page.reload()
    page.press("#equip", "Enter")
    expect(page.locator("#equip")).to_be_disabled()
    expect(page.locator("#page :focus")).to_have_count(1)
    assert site.player.profile.deck == [3] * 10


def test_on_a_phone_the_bag_is_in_sight_and_auto_pauses_for_the_first_combo(serve, page):
    site = serve(None)
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(site.url)
    page.tap("#begin")
    bag, menu = page.locator(".bag").bounding_box(), page.locator("#header nav").bounding_box()
    assert bag["y"] + bag["height"] <= menu["y"]
    page.tap("#speed")
    page.tap("#auto")
    expect(page.locator("#guide")).to_contain_text("That was a combo!")
    expect(page.locator("#auto")).to_have_text("Auto")
    assert site.player.run.open_battle is not None


def test_on_a_phone_a_new_book_is_marked_swapped_in_and_not_left_unequipped(serve, page):
    site = serve()
    site.player.has(gold=500)
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{site.url}/#shop")
    page.tap("#buy-3")
    expect(page.locator("#nav-deck .badge")).to_have_text("1")
    page.tap("#nav-deck")
    expect(page.locator(".card").first).to_contain_text("New")
    page.tap("#add-3")
    expect(page.locator("#replace-2 .good")).to_have_text("+ Glass Cannon")
    page.tap("#replace-2")
    expect(page.locator("#summary")).to_contain_text("Glass Cannon")
    page.tap("#slot-0")
    expect(page.locator("dialog .card")).to_contain_text("100% Physical damage")
    page.tap("#close-dialog")
    page.tap("#nav-more")
    page.tap("#nav-raid")
    expect(page.locator("#nav-deck .badge")).to_have_count(0)
    page.tap("#draft-reminder #equip")
    expect(page.locator("#draft-reminder")).to_have_count(0)
    assert site.player.profile.deck == [1] * 7 + [2, 2, 3]


def test_a_defeat_at_the_boss_stays_there_on_the_map_and_tells_what_was_lost(serve, page):
    site = serve()
    site.player.do(runs.Enter(dungeon=2))
    site.player.has(run=site.player.run.model_copy(update={"won": 4, "gold": 90}))
    site.player.has(run=site.player.run.model_copy(update={"dungeon": 1}))
    page.goto(site.url)
    page.click("#finish")
    expect(page.locator(".aftermath")).to_contain_text("you keep 45 G of 90 G")
    expect(page.locator(".route [aria-current]")).to_have_attribute("aria-label", "Boss")


def test_a_turn_is_heard_until_the_sound_is_muted(serve, page):
    page.add_init_script(
        "window.notes = 0; const { start } = AudioScheduledSourceNode.prototype;"
        "OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };"
    )
    site = serve()
    site.player.has(deck=[2] * 10).do(runs.Enter(dungeon=1))
    page.goto(site.url)
    page.click("#step")
    expect(page.locator(".turn")).to_have_text("Turn 1")
    assert page.evaluate("notes") > 0
    page.click("#mute")
    page.reload()
    page.click("#step")
    expect(page.locator(".turn")).to_have_text("Turn 2")
    assert page.evaluate("notes") == 0


def test_a_slow_press_counts_though_a_turn_is_drawn_meanwhile(serve, page):
    site = serve(None)
    page.goto(site.url)
    page.click("#begin")
    page.hover("#speed")
    page.evaluate(
        """async () => {
            const { changes } = await import("/static/core/game.js");
            addEventListener("mousedown", () => changes.dispatchEvent(new Event("change")));
        }"""
    )
    page.click("#speed")
    expect(page.locator("#speed")).to_have_text("Speed ×2")


def test_the_last_blow_is_seen_and_a_retreat_is_asked_about(serve, page):
    site = serve()
    page.clock.install()
    page.goto(site.url)
    page.click("#enter-1")
    page.wait_for_selector("#finish")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    page.locator("#finish").dispatch_event("click")
    page.clock.run_for(1)
    expect(page.locator(".foes .fallen")).to_be_visible()
    expect(page.locator(".aftermath")).to_have_count(0)
    page.clock.resume()
    expect(page.locator(".notice-experience")).to_be_visible()
    page.click("#language")
    expect(page.locator("#retreat")).to_contain_text("후퇴")
    expect(page.locator(".notice-experience")).to_contain_text("경험치")
    page.click("#retreat")
    assert site.player.run.outcome is None
    page.click("#confirm-retreat")
    page.wait_for_selector("#leave")
    assert site.player.run.outcome == "retreated"


def test_a_slow_press_counts_in_a_replay_too(serve, page):
    page.clock.install()
    page.add_init_script(COUNT_ANSWERS)
    held = []
    page.route("**/api/replay?*turn=1", lambda route, _request: held.append(route))
    page.goto(serve(None).url)
    for button in ("#begin", "#finish", "#replay"):
        page.click(button)
    expect(page.locator(".replay #auto")).to_have_text("Pause")
    # Playwright runs a route's handler only while it is itself waiting.
    wait_until(lambda: held, "a turn is asked for", lambda s: page.wait_for_timeout(s * 1000))
    page.hover("#speed")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    # The press outlasts the answer to that turn.
    answers = page.evaluate("answers")
    page.mouse.down()
    held[0].continue_()
    wait_until(lambda: page.evaluate("answers") > answers, "the page has read the turn")
    page.mouse.up()
    page.clock.resume()
    expect(page.locator("#speed")).to_have_text("Speed ×2")


def test_the_lab_says_why_it_is_slow_until_the_engine_arrives(serve, page, tmp_path, monkeypatch):
    status = tmp_path / "build.json"
    monkeypatch.setattr(engine_status, "STATUS_FILE", status)
    status.write_text('{"engine": "failed", "log": "<b>/logs/engine</b>"}')
    page.goto(f"{serve().url}/#lab")
    expect(page.locator("#slow")).to_contain_text("engine failed. See <b>/logs/engine</b>")
    monkeypatch.setattr(lab, "why_slow", lambda: None)
    expect(page.locator("#slow")).to_be_hidden()
