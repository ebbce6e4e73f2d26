"""The Lab page, as a designer uses it."""

from playwright.sync_api import expect


def run(page, awaited):
    page.click("#run")
    expect(page.locator("#report")).to_contain_text(awaited)


def test_a_question_is_picked_from_cards_and_lists_and_answered_by_name(serve, page):
    page.goto(f"{serve().url}/#lab")
    page.fill("#deck", "Strike x9@3, Mend")
    expect(page.locator("#deck-meaning")).to_have_text("Strike ×9 Lv.3Mend")
    page.click("#deck-pick")
    page.click("#slot-9")
    expect(page.locator("#use-deck")).to_be_disabled()
    page.click("#add-6")  # which this hero neither owns nor may equip
    page.click("#use-deck")
    expect(page.locator("#deck")).to_have_value("1x9@3,6")
    page.select_option("#foes", "vs 3")
    page.click("#foes-add")
    page.select_option("#foes-with-1", "vs 1")
    page.click("#modifiers-pick")
    page.select_option("#stat", "defence")
    page.fill("#amount", "+25%")
    page.click("#add-stat")
    page.fill("#depth", "7")
    page.fill("#battles", "10")
    run(page, "Strike ×9, Relic · Rat King, Rat at level 7, with Defence +25%")
    expect(page.locator("#report .main-svg").first).to_be_visible()

    page.click("#tab-compare")
    page.fill("#other-0", "1x9")
    page.click("#run")
    expect(page.locator("#refusal")).to_contain_text("this one has 9")
    page.fill("#other-0", "3x10")
    run(page, "Deck 2Ember ×10")
    page.click("#tab-sweep")
    expect(page.locator("#stop")).to_have_attribute("placeholder", "144")
    run(page, "Rat King · hp")
    page.click("#tab-weights")
    page.fill("#stats", "speed +5%")
    run(page, "Speed +5%")
    page.click("#tab-audit")
    expect(page.locator("#part-grades")).to_be_checked()  # `all` does not wait for the form
    for box in page.locator(".checks input:not(#part-grades)").all():
        box.uncheck()
    run(page, "Audit of small")


def test_a_job_and_its_form_outlast_a_reload_and_cancel_brings_back_the_last_report(serve, page):
    page.goto(f"{serve().url}/#lab/weights")
    page.select_option("#foes", "vs dummy")
    page.fill("#battles", "2")
    run(page, "Damage a turn")
    page.fill("#battles", "200000")
    page.click("#run")
    expect(page.locator("#cancel")).to_be_visible()
    page.click("#language")
    expect(page.locator("#cancel")).to_have_text("취소")
    expect(page.locator("#battles")).to_have_value("200000")
    page.click("#cancel")
    expect(page.locator("#report")).to_contain_text("턴당 피해")
    expect(page.locator("#run")).to_be_visible()


def test_a_tuned_value_is_tried_in_a_diff_saved_and_written(serve, page, own_pack):
    page.goto(f"{serve(own_pack, reload=True).url}/#lab/tune")
    page.select_option("#foes", "vs 3")
    page.select_option("#target-0-measure", "mean_turns")
    page.select_option("#target-0-relation", ">=")
    page.fill("#target-0-value", "12")
    page.fill("#cell-0-step", "500")
    page.fill("#battles", "10")
    run(page, "Every target is met")
    page.click("#try-in-diff")
    expect(page.locator("#cell-0-value")).to_have_value("500")
    page.fill("#battles", "2")
    run(page, "120500")

    page.click("#tab-tune")
    page.click("#write")
    expect(page.locator("#written")).to_contain_text("monsters.csv.bak")
    assert "Rat King,boss,1,500,10" in (own_pack / "monsters.csv").read_text()
    expect(page.locator("#cell-0-column option:checked")).to_have_text("hp: 500")
    expect(page.locator("#write")).to_be_hidden()

    page.click("#tab-diff")
    expect(page.locator("#outdated")).to_be_visible()
    for _ in range(2):
        with page.expect_download() as saved:
            page.click("#save-html")
        assert ">120</td>" in saved.value.path().read_text("utf-8")
    expect(page.locator("#report")).to_contain_text("120500")
