"""Every screen fits a small phone, upright and on its side, late in the game and with long names."""

from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from chronodeck.game.commands import battles, drafts, raids, runs
from tests.player import Player
from tests.web.browsing import WATCH

SIZES = ({"width": 360, "height": 640}, {"width": 640, "height": 360})
TOWN = (
    *("adventure", "deck", "deck/odds", "deck/combos", "deck/tools", "draft", "rooms", "shop"),
    *("craft", "mastery", "quests", "raid", "codex", "codex/keywords", "codex/monsters"),
    *("editor", "rooms/sidestep", "rooms/standing-on-air"),
)
LONG_NAME = "W" * 20
# What sticks out of the screen or its own card, unless a box that scrolls holds it.
STICKING_OUT = """() => {
    const clips = (e) => getComputedStyle(e).overflowX !== "visible";
    const scrolls = (e) => ["auto", "scroll"].includes(getComputedStyle(e).overflowX);
    const found = [...document.querySelectorAll("#header *, main *, dialog[open] *")].filter((e) => {
        const { left, right, width } = e.getBoundingClientRect();
        const hasText = [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
        if (width === 0 || e.closest("svg, [aria-hidden]") || !(hasText || e.matches("input, select")))
            return false;
        let box = { left: 0, right: innerWidth };
        for (let up = e.parentElement; up !== document.body; up = up.parentElement) {
            if (scrolls(up) && !up.matches("dialog")) return false;
            if (clips(up) || up.matches(".card, .tile, .panel")) {
                box = up.getBoundingClientRect();
                break;
            }
        }
        return left < box.left - 1 || right > Math.min(box.right, innerWidth) + 1;
    });
    const isWide = document.documentElement.scrollWidth > innerWidth;
    return [...(isWide ? ["the page"] : []), ...found.slice(0, 2).map((e) => e.outerHTML.slice(0, 90))];
}"""


@pytest.fixture(params=["en", "ko"])
def look(request, page):
    page.add_init_script(WATCH)
    page.add_init_script(f"localStorage.setItem('language', '{request.param}')")
    page.emulate_media(reduced_motion="reduce")
    found = []

    def at(address=None, awaited="h1"):
        if address:
            page.goto(address)
            page.wait_for_function("() => drawnHash === location.hash")
        expect(page.locator(awaited).first).to_be_visible()
        page.wait_for_function("() => unanswered === 0")
        for size in SIZES:
            page.set_viewport_size(size)
            with suppress(PlaywrightTimeout):  # a chart takes a moment to follow the screen
                page.wait_for_function(f"() => ({STICKING_OUT})().length === 0", timeout=3000)
            place = (page.url.partition("#")[2][:20], awaited, size["width"])
            found.extend((*place, each) for each in page.evaluate(STICKING_OUT))

    yield at
    assert not found, "\n".join(map(str, found))


def veteran(player):
    world = player.game.pack.world
    books = [id_ for id_, book in world.books.items() if book.for_players]
    longest = sorted(books, key=lambda id_: -len(world.books[id_].skill.name.en))[:8]
    return player.has(
        level=100,
        gold=9_876_543,
        hero_grade=6,
        books=set(books[::2] + longest + [1112]),
        deck=[*longest, 1112, 1112],
        uses=dict.fromkeys(longest, 98_765),
        materials=dict.fromkeys(world.materials, 12_345),
        cleared={1: 200, 2: 200, 3: 200},
        saved_decks={LONG_NAME * 2: longest + longest[:2]},
        manual_ultimates=True,
    )


def test_the_games_pages(serve, page, look):
    site = serve(None)
    player = veteran(site.player)
    for name in TOWN:
        look(f"{site.url}/#{name}", ".room[data-tick]" if "rooms/" in name else "h1")
    for part in ("simulate", "compare", "sweep", "tune", "optimise", "diff", "audit"):
        look(f"{site.url}/#lab/{part}", "#run")
    look(f"{site.url}/#lab/compare", "#run")
    page.fill("#other-0", "1001x10")
    page.fill("#battles", "5")
    page.click("#run")
    look(awaited="#save-html")

    def after(*commands, address="adventure", awaited):
        for command in commands:
            player.do(command)
        page.goto(f"{site.url}/#{address}")
        page.reload()
        look(awaited=awaited)

    after(runs.Enter(dungeon=3, depth=100), battles.Step(), battles.Step(), awaited="#step")
    page.click("#inspect-0")
    look(awaited="dialog[open]")
    after(battles.Finish(), awaited=".aftermath")
    page.click("#replay")
    look(awaited=".replay .stage")
    player.has(run=None)
    after(raids.EnterRaid(dungeon=4), battles.Finish(), awaited=".aftermath")
    after(drafts.BeginDraft(), address="draft", awaited="#step")
    after(drafts.InDraft(command=battles.Finish()), address="draft", awaited=".aftermath")


def test_a_servers_pages(serve, page, look):
    site = serve(None, shared=True)
    look(f"{site.url}/#login/register")
    page.fill("#name", LONG_NAME)
    page.fill("#password", "a long password")
    page.click("#submit")
    page.wait_for_selector("#gold")
    veteran(Player(site.player.game, site.accounts.named(LONG_NAME).hero_id))
    page.reload()
    look(f"{site.url}/#leaderboard", "tbody td")
    look(f"{site.url}/#account", "#logout")
