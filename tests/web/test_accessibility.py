from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.browsing import WATCH

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PAGES = (
    "deck",
    "deck/combos",
    "deck/tools",
    "rooms",
    "rooms/door",
    "editor",
    "shop",
    "craft",
    "mastery",
    "quests",
    "raid",
    "codex",
    "codex/keywords",
    "codex/monsters",
)


@pytest.fixture
def audit(page):
    if not AXE.exists():
        pytest.skip("`make test` fetches axe-core, where npm is installed")
    page.add_init_script(path=AXE)
    page.add_init_script(WATCH)
    page.emulate_media(reduced_motion="reduce")
    found = []

    def look(awaited="h1"):
        expect(page.locator(awaited).first).to_be_visible()
        page.wait_for_function("() => unanswered === 0")
        result = page.evaluate("axe.run()")
        assert result["passes"]
        serious = [v for v in result["violations"] if v["impact"] in ("serious", "critical")]
        found.extend(
            (page.url.partition("#")[2][:20], v["id"], v["nodes"][0]["html"][:120]) for v in serious
        )
        moving = page.evaluate(
            """[...document.querySelectorAll("*")].map((e) => getComputedStyle(e).animationName)"""
        )
        found.extend((page.url, "moves", name) for name in set(moving) - {"none"})
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append((page.url, "wider than the screen"))

    yield look
    assert found == []


@pytest.mark.parametrize(
    ("language", "width"), [pytest.param("en", 1280, marks=pytest.mark.slow), ("ko", 380)]
)
def test_axe_finds_nothing_serious_in_the_game(serve, page, audit, language, width):
    site = serve()
    site.player.has(books={1, 2, 3, 4, 6, 7}, deck=[3] * 9 + [7], manual_ultimates=True)
    page.add_init_script(f"localStorage.setItem('language', '{language}')")
    page.set_viewport_size({"width": width, "height": 800})
    for name in (*PAGES, "adventure"):
        page.goto(f"{site.url}/#{name}")
        page.wait_for_function("hash => drawnHash === hash", arg=f"#{name}")
        audit(".room[data-tick]" if name == "rooms/door" else "h1")
    for button, awaited in (
        ("#enter-1", "#step"),
        ("#step", ".turn:has-text('1')"),
        ("#inspect-0", "dialog[open]"),
        ("#close-dialog", "body:not(:has(dialog[open]))"),
        ("#finish", ".aftermath"),
    ):
        page.click(button)
        audit(awaited)
    # A replay draws itself again at every turn, so it is held at its start.
    page.evaluate(
        """async () => {
            const { Ticker } = await import("/static/battle/ticker.js");
            Ticker.prototype.schedule = () => {};
        }"""
    )
    page.click("#replay")
    audit(".replay #auto")


@pytest.mark.parametrize(
    ("language", "width"), [pytest.param("en", 1280, marks=pytest.mark.slow), ("ko", 360)]
)
def test_axe_finds_nothing_serious_in_the_lab(serve, page, audit, language, width):
    page.add_init_script(f"localStorage.setItem('language', '{language}')")
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{serve().url}/#lab/audit")
    audit("#part-worth")
    page.click("#tab-diff")
    audit("#before")
    page.click("#tab-tune")
    page.click("#cell-0-remove")
    page.fill("#battles", "5")
    page.click("#run")
    audit("#save-html")
    page.click("#deck-pick")
    audit("#use-deck")


def test_axe_finds_nothing_serious_in_the_accounts_pages(serve, page, audit):
    page.goto(f"{serve(shared=True).url}/#login/register")
    page.fill("#name", "Ada")
    page.fill("#password", "a long password")
    audit()
    for button, awaited in (
        ("#submit", "#gold"),
        ("#nav-leaderboard", "tbody td"),
        ("#nav-account", "#logout"),
    ):
        page.click(button)
        audit(awaited)
