from pathlib import Path

import pytest
from playwright.sync_api import expect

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
    page.emulate_media(reduced_motion="reduce")
    found = []

    def look():
        page.wait_for_load_state("networkidle")
        page.wait_for_timeout(300)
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


@pytest.mark.parametrize(("language", "width"), [("en", 1280), ("ko", 380)])
def test_axe_finds_nothing_serious_in_the_game(serve, page, audit, language, width):
    site = serve()
    site.player.has(books={1, 2, 3, 4, 6, 7}, deck=[3] * 9 + [7], manual_ultimates=True)
    page.add_init_script(f"localStorage.setItem('language', '{language}')")
    page.set_viewport_size({"width": width, "height": 800})
    for name in (*PAGES, "lab", "adventure"):
        page.goto(f"{site.url}/#{name}")
        expect(page.locator("h1")).to_be_visible()
        audit()
    for button in ("#enter-1", "#step", "#inspect-0", "#close-dialog", "#finish", "#replay"):
        page.click(button)
        audit()


def test_axe_finds_nothing_serious_in_the_accounts_pages(serve, page, audit):
    page.goto(f"{serve(shared=True).url}/#login/register")
    page.fill("#name", "Ada")
    page.fill("#password", "a long password")
    audit()
    for button in ("#submit", "#nav-leaderboard", "#nav-account"):
        page.click(button)
        audit()
