import shutil
import socket
import threading
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from chronodeck.game.accounts.service import Accounts
from chronodeck.game.live_pack import LivePack
from chronodeck.web.host import Host
from chronodeck.web.servers import create_server
from tests.player import SMALL_PACK, Player, open_game
from tests.web.view_types import check_views

# The shell has no windows or tabs to start, and takes a third less processor time.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")

expect.set_options(timeout=20_000)


@pytest.fixture
def serve(tmp_path):
    """Serves a game in this process, so that a test can set its clock and its profile."""
    stops = []

    def start(pack=SMALL_PACK, shared=False, reload=False, db=None):
        game = open_game(pack, db or tmp_path / "game.db")
        listener = socket.create_server(("127.0.0.1", 0))
        host = f"127.0.0.1:{listener.getsockname()[1]}"
        accounts = Accounts(game.database, game.clock) if shared else None
        server = create_server(Host(game, accounts, LivePack(game, pack) if reload else None))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        stops.append((server, thread))
        return SimpleNamespace(
            host=host,
            url=f"http://{host}",
            player=Player(game),
            clock=game.clock,
            accounts=accounts,
            pack=pack,
        )

    yield start
    for server, thread in stops:
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def browser():
    """Playwright keeps a loop running on this thread, so an async test needs `in_a_loop`."""
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if chromium is None:
        pytest.skip("Chromium is not on the PATH")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]) as it,
    ):
        yield it


@pytest.fixture
def page(browser):
    """In a context of its own, so with no cookies or storage from another test."""
    with browser.new_context(viewport={"width": 1280, "height": 800}, has_touch=True) as context:
        page, faults = context.new_page(), []
        check_views(page)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        yield page
    assert faults == []
