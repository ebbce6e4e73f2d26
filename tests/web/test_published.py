"""A published site, on a plain file server and under a sub-path."""

import json
import shutil
import sqlite3
import threading
import zipfile
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from chronodeck.content.loader import load_pack
from chronodeck.errors import InputError
from chronodeck.publish import downloads
from chronodeck.publish.site import publish
from tests.player import SMALL_PACK, query
from tests.release.harness import load_dump

ROOT = Path(__file__).parents[2]
STARTING = 60_000
PUT_SAVE = """async (bytes) => {
    const { Saves } = await import("./saves.js");
    await new Saves("small").write(new Uint8Array(bytes));
}"""


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    if shutil.which("npm") is None:
        pytest.skip("npm is not on the PATH")
    folder = tmp_path_factory.mktemp("published")
    pack = Path(shutil.copytree(SMALL_PACK, folder / "pack"))
    (pack / "art").mkdir()
    shutil.copy(ROOT / "docs" / "kraken.svg", pack / "art")
    for name, text in {
        "pack.csv": 'key,value\nid,small\nstarter_deck,"1x7,2x3"\ntitle,Deep <Sea>\ncurrency,pearls\n',
        "keywords.csv": "id,name,kind,turns,while\nsoaked,Soaked,debuff,3,taken +10%\n",
        "triggers.csv": "owner,on,do\n1,hit,apply target soaked\n",
        "settings.csv": "key,value\nrun_battles,2\nrooms_after,1\n",
        "monsters.csv": "id,name,type,level,hp,attack,dungeon,art\n"
        "1,Squid,common,1,200,10,Cellar,kraken.svg\n3,Kraken,boss,1,120,10,Cellar,kraken.svg\n",
    }.items():
        (pack / name).write_text(text)
    # Each walk ends at a wall or the door, so the test needs no exact timing.
    door = pack / "rooms" / "door.toml"
    door.write_text(door.read_text().replace("@L....DX", "L@...DX").replace("t = 2", "t = 3"))
    made = publish(load_pack(pack), folder / "site")
    assert (made.files < 1000, made.zipped_bytes < 15e6, made.findings) == (True, True, [])
    return SimpleNamespace(pack=pack, site=folder / "site")


@pytest.fixture
def host(published, tmp_path):
    site = Path(shutil.copytree(published.site, tmp_path / "www" / "games" / "sea"))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/games/sea/"
        yield SimpleNamespace(url=url, site=site, server=server)
        server.shutdown()


@pytest.fixture
def tab(browser):
    with browser.new_context(viewport={"width": 390, "height": 780}) as context:
        context.set_default_timeout(STARTING)
        yield context.new_page()


def exported(tab):
    tab.evaluate("location.hash = '#save'")
    with tab.expect_download() as download:
        tab.click("#export")
    tab.evaluate("location.hash = '#adventure'")
    return download.value.path()


def log_of_the_battle(page):
    page.click("#finish")
    page.wait_for_selector(".aftermath")
    return page.locator("#battle-log li").all_inner_texts()


def test_a_run_is_cleared_survives_going_offline_and_moves_to_a_server(
    published, host, tab, page, serve, cli, tmp_path
):
    tab.goto(host.url)
    expect(tab.locator("body")).to_contain_text("Deep <Sea>")
    tab.click("#begin")
    expect(tab.locator("#aim-0 img")).to_have_js_property("complete", True)
    assert tab.locator("#aim-0 img").evaluate("picture => picture.naturalWidth") > 0
    before_the_battle = exported(tab)
    log = log_of_the_battle(tab)
    assert "Squid: Soaked" in "\n".join(log)

    tab.click("#enter-room")
    tab.wait_for_selector(".room[data-tick]")
    for key, moves in [("ArrowRight", 3), ("q", 4), ("ArrowLeft", 8), ("e", 9), ("ArrowRight", 15)]:
        tab.keyboard.down(key)
        expect(tab.locator("#room-figures")).to_contain_text(f"Moves {moves} ")
        tab.keyboard.up(key)
    tab.click("#room-onward")
    tab.click("#way-0")
    log_of_the_battle(tab)
    gold = tab.inner_text("#gold")
    assert (tab.inner_text(".aftermath h2"), "pearls" in gold) == ("Dungeon cleared!", True)

    tab.wait_for_function("navigator.serviceWorker.controller !== null")
    host.server.shutdown()
    host.server.server_close()
    tab.reload()
    assert tab.inner_text("#gold") == gold
    at_the_end = exported(tab)
    tab.click("#replay")
    expect(tab.locator(".replay .turn")).to_be_visible()

    for file, db in ((before_the_battle, "early.db"), (at_the_end, "late.db")):
        assert cli("import", file, "--db", tmp_path / db, "--pack", published.pack).code == 0
    page.goto(serve(published.pack, db=tmp_path / "early.db").url)
    assert log_of_the_battle(page) == log
    late = serve(published.pack, db=tmp_path / "late.db")
    page.goto(late.url)
    expect(page.locator("#gold")).to_have_text(gold)
    assert late.player.profile.rooms == {"door": 15}


def test_two_tabs_share_one_hero_and_a_new_version_keeps_it(published, host, tab, tmp_path):
    tab.goto(host.url)
    (host.site.parent / "frame.html").write_text(
        '<iframe src="sea/" width=390 height=700></iframe>'
    )
    other = tab.context.new_page()
    other.goto(f"{host.url}../frame.html")
    framed = other.frame_locator("iframe")
    framed.locator("#begin").wait_for()
    tab.click("#begin")
    log = log_of_the_battle(tab)
    framed.locator("#begin").click()
    # The stale tab is refused, and catches up.
    framed.locator(".aftermath").wait_for()
    assert framed.locator("#battle-log li").all_inner_texts() == log
    other.close()

    tab.wait_for_function("navigator.serviceWorker.controller !== null")
    pack = Path(shutil.copytree(published.pack, tmp_path / "newer"))
    (pack / "pack.csv").write_text((pack / "pack.csv").read_text().replace("Deep", "Deeper"))
    (host.site / "CNAME").write_text("kept")
    publish(load_pack(pack), host.site)
    tab.reload()
    expect(tab.locator(".brand")).to_contain_text("Deeper", timeout=STARTING)
    assert tab.locator("#battle-log li").all_inner_texts() == log
    assert (host.site / "CNAME").read_text() == "kept"


def test_a_save_of_an_older_release_is_migrated_in_the_browser(host, tab, tmp_path):
    db = tmp_path / "old.db"
    load_dump(ROOT / "tests/release/stored/8e5075e/sqlite.sql.gz", "sqlite", str(db))
    ((hero, gold),) = query(db, 'SELECT id, gold FROM "UserSpec" ORDER BY gold DESC LIMIT 1')
    with closing(sqlite3.connect(db)) as old:
        script = "\n".join(old.iterdump()).replace(hero, "local")
    with closing(sqlite3.connect(db := tmp_path / "local.db")) as own:
        own.executescript(script)
    tab.goto(f"{host.url}licences.txt")
    assert "sqlalchemy" in tab.inner_text("body")
    tab.evaluate(PUT_SAVE, list(db.read_bytes()))
    tab.goto(host.url)
    assert tab.locator("#gold, .banner").first.inner_text() == f"{gold:,} pearls"
    assert json.loads(exported(tab).read_text())["profile"]["gold"] == gold


def test_where_storage_is_refused_the_game_plays_and_says_so(host, tab):
    saves = host.site / "saves.js"
    refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };\n"
    saves.write_text(refusal + saves.read_text())
    tab.goto(host.url)
    tab.click("#begin")
    expect(tab.locator("#step")).to_be_visible()
    expect(tab.locator("#storage-warning")).to_contain_text("refuses to save")


def test_without_npm_the_site_takes_its_runtime_from_the_cdn(
    published, host, tab, cli, monkeypatch
):
    runtime = downloads.runtime()
    monkeypatch.setattr(downloads, "runtime", lambda: None)
    ran = cli("publish", host.site.parent / "cdn.zip", "--pack", published.pack)
    assert (ran.code, "CDN" in ran.err) == (0, True)
    zipfile.ZipFile(host.site.parent / "cdn.zip").extractall(host.site.parent / "cdn")
    tab.context.route(
        f"{downloads.CDN}*",
        lambda route: route.fulfill(
            path=runtime / route.request.url.rpartition("/")[2],
            headers={"Access-Control-Allow-Origin": "*"},
        ),
    )
    # The service worker would ask the real CDN.
    (host.site.parent / "cdn" / "offline.js").write_text("")
    tab.goto(f"{host.url}../cdn/")
    tab.click("#begin")
    expect(tab.locator("#step")).to_be_visible()


def test_a_folder_that_is_no_site_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="no published site"):
        publish(load_pack(SMALL_PACK), tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]
