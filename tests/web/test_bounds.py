"""Nothing that a player or the database does can freeze the server."""

import asyncio
import json
import mimetypes
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from chronodeck.content.loader import load_pack
from chronodeck.game.accounts.service import Accounts
from chronodeck.game.bootstrap import open_game
from chronodeck.game.replays import replay_token
from chronodeck.web import jobs, room_socket, worker
from chronodeck.web.gate import Busy, Gate
from tests.player import Player, query
from tests.puzzle.rooms import text
from tests.waiting import PATIENCE, wait_until
from tests.web.test_accounts import PASSWORD, visitor
from tests.web.test_http import moment_when, press
from tests.web.test_http import room_socket as local_socket
from tools.databases import free_port

LEAVE = {"command": {"type": "leave"}}


@contextmanager
def hung(server):
    family = [psutil.Process(server.process.pid)]
    family[0].suspend()
    family += family[0].children(recursive=True)
    try:
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.suspend()
        yield
    finally:
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.resume()


@pytest.mark.parametrize("kind", ["postgres", "mariadb"])
def test_a_hung_database_is_a_503_and_the_pages_are_still_served(
    serve, new_database, database_servers, kind
):
    site = serve(shared=True, db=new_database(kind))
    ada = visitor(site, "Ada")
    version = ada.get("/api/profile").json()["version"]
    with hung(database_servers(kind)), ThreadPoolExecutor(9) as threads:
        waiting = [threads.submit(ada.post, "/api/commands", json=LEAVE) for _ in range(8)]
        waiting.append(threads.submit(ada.get, "/health"))
        pages = ("/", "/static/main.js", "/api/site", "/api/codex")
        assert {ada.get(path).status_code for path in pages} == {200}
        answers = [each.result() for each in waiting]
    assert {(each.status_code, each.headers["Retry-After"]) for each in answers} == {(503, "1")}
    assert ada.get("/api/profile").json()["version"] == version


def test_an_overwritten_sqlite_file_is_a_503_with_the_reason(serve, tmp_path):
    http = visitor(serve())
    http.get("/api/profile")
    (tmp_path / "game.db").write_bytes(b"not a database" * 1000)
    for path in ("/api/profile", "/health"):
        answer = http.get(path)
        assert (answer.status_code, "not a database" in answer.json()["detail"]) == (503, True)


def test_a_full_queue_refuses_at_once_and_then_takes_work_again():
    async def crowd():
        gate, go = Gate(threads=1, most_waiting=2), threading.Event()
        held = [asyncio.create_task(gate.run(go.wait)) for _ in range(3)]
        await asyncio.sleep(0)
        with pytest.raises(Busy):
            await gate.run(str)
        go.set()
        await asyncio.gather(*held, return_exceptions=True)
        return await gate.run(lambda: "done")

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, crowd()).result() == "done"


def test_the_page_waits_out_a_busy_server_and_says_so(serve, page):
    site, keys = serve(), []
    site.player.has(gold=550)

    def refuse_twice(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) > 2:
            return route.continue_()
        return route.fulfill(status=503, headers={"Retry-After": "1"}, json={"detail": "busy"})

    page.route("**/api/commands", refuse_twice)
    page.goto(f"{site.url}/#mastery")
    page.click("#node-1")
    expect(page.locator("#waiting")).to_have_text("Waiting for the game…")
    expect(page.locator("#gold")).to_have_text("0 G")
    expect(page.locator("#waiting")).to_be_empty()
    assert (len(keys), len(set(keys))) == (3, 1)


@contextmanager
def two_workers(installed, tmp_path, *options):
    port, log = free_port(), tmp_path / "log"
    command = [installed / "chronodeck", "serve", "--workers", "2", "--port", str(port), *options]
    with log.open("wb") as file:
        server = subprocess.Popen(command, stderr=file)
    family = []
    try:
        wait_until(
            lambda: server.poll() is not None or log.read_text().count("startup complete") == 2,
            "both workers have started",
        )
        assert server.poll() is None, log.read_text()
        family = psutil.Process(server.pid).children(recursive=True)
        yield server, f"http://127.0.0.1:{port}", log
    finally:
        server.terminate()
        server.wait(PATIENCE)
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.kill()


def test_workers_end_when_their_supervisor_is_killed(installed, tmp_path, own_pack):
    options = ("--db", tmp_path / "game.db", "--pack", own_pack)
    with two_workers(installed, tmp_path, *options) as (server, url, log):
        server.kill()
        wait_until(lambda: log.read_text().count("Finished server") == 2, "both workers end")
        with pytest.raises(httpx.ConnectError):
            httpx.get(f"{url}/health", trust_env=False)


def test_of_raiders_who_finish_at_once_on_two_workers_one_fells_the_boss(
    installed, tmp_path, own_pack, new_database
):
    (own_pack / "settings.csv").write_text("key,value\nraid_hp,1\n")
    db = new_database("postgres")
    game = open_game(load_pack(own_pack), db)
    accounts = Accounts(game.database, game.clock)
    sessions = [accounts.register(f"player{n}", PASSWORD, "") for n in range(12)]
    heroes = [Player(game, accounts.holder(each).hero_id).has(level=100) for each in sessions]
    together = threading.Barrier(len(sessions))
    with two_workers(installed, tmp_path, "--db", db, "--pack", own_pack) as (_, url, log):

        def raid(session):
            with httpx.Client(cookies={"chronodeck": session}, trust_env=False, timeout=60) as http:
                for command in ({"type": "enter_raid", "dungeon": 3}, {"type": "finish"}):
                    together.wait(PATIENCE)
                    answer = http.post(f"{url}/api/commands", json={"command": command})
            return {notice["kind"] for notice in answer.json()["notices"]}

        with ThreadPoolExecutor(len(sessions)) as threads:
            told = list(threads.map(raid, sessions))
    assert sorted("raid_fell" in each for each in told) == [False] * 11 + [True]
    assert [each for each in told if "raid_fell" not in each] == [{"raid_late"}] * 11
    assert sum(hero.profile.raid_attempts for hero in heroes) == 1
    assert query(db, 'SELECT cycle, dealt, players FROM "Raid"') == [(1, 0, 0)]
    lines = map(json.loads, log.read_text().splitlines())
    assert len({line["pid"] for line in lines if line["message"] == "request"}) == 2
    game.close()


def shared_socket(site, http):
    cookie = {"Cookie": f"chronodeck={http.cookies['chronodeck']}"}
    return connect(f"ws://{site.host}/api/rooms/play", proxy=None, additional_headers=cookie)


def big_room(frames):
    """The whole map is one machine, and no two of its frames share their cells."""
    rows = ["@X" + "A" * 46, *["A" * 48] * 31]
    frame = '{ floor = "A", hazard = "A" },'
    machines = "".join(f"[machine.m{n}]\nframes = [{frame * frames}]\n" for n in range(4))
    return text(" ".join(rows), "anchor", machines, needs="")


@pytest.mark.parametrize(("frames", "cause"), [(60, "too large to try"), (390, "too much memory")])
def test_a_big_room_is_a_job_that_is_capped_and_freed(serve, monkeypatch, frames, cause):
    monkeypatch.setattr(jobs, "MOST_BYTES", 200 * 1024**2)
    monkeypatch.setattr(worker, "IDLE_SECONDS", 0.1)
    site, server = serve(shared=True), psutil.Process()
    ada = visitor(site, "Ada")
    others, memory = set(server.children()), server.memory_info().rss

    def workers():
        found = (each.as_dict(["cmdline"]) for each in set(server.children()) - others)
        return [each for each in found if "spawn_main" in f"{each['cmdline']}"]

    with shared_socket(site, ada) as socket:
        socket.send(json.dumps({"text": big_room(frames)}))
        assert cause in json.loads(socket.recv(PATIENCE))["error"]
    assert server.memory_info().rss - memory < 30 * 1024**2
    with suppress(psutil.NoSuchProcess):
        wait_until(lambda: not workers(), "the job's process has ended")


def test_an_account_has_few_sockets_and_a_silent_one_is_closed(serve, monkeypatch):
    site = serve(shared=True)
    ada, bo = visitor(site, "Ada"), visitor(site, "Bo")
    with ExitStack() as sockets:
        for _ in range(room_socket.SOCKETS_A_PLAYER):
            socket = sockets.enter_context(shared_socket(site, ada))
            socket.send(json.dumps({"room": "door"}))
            assert "layout" in socket.recv(PATIENCE)
        assert "4 rooms open" in sockets.enter_context(shared_socket(site, ada)).recv(PATIENCE)
    for limit, opens in (("IDLE_SECONDS", True), ("OPENING_SECONDS", False)):
        monkeypatch.setattr(room_socket, limit, 0.2)
        with shared_socket(site, bo) as socket:
            if opens:
                socket.send(json.dumps({"room": "door"}))
            with suppress(ConnectionClosed):
                list(socket)
            assert socket.close_code == 4408


def test_an_attempt_goes_on_from_the_progress_that_the_page_kept(serve):
    site = serve()
    with local_socket(site, room="door") as socket:
        layout = json.loads(socket.recv(PATIENCE))["layout"]
        press(socket, "right")
        moment = moment_when(socket, lambda moment: moment.get("tick") == 1)
    assert (moment["kept"], moment["played"]) == (0, ["right"])
    kept = {"stamp": layout["stamp"], "variant": 0, "actions": ["right", "wait", "right"]}
    for progress, moves in ((kept, 2), (kept | {"stamp": "of the room before an edit"}, 0)):
        with local_socket(site, room="door", progress=progress) as socket:
            assert moment_when(socket, bool)["moves"] == moves


def test_a_number_out_of_range_is_refused(serve):
    http = visitor(serve())
    http.post("/api/commands", json={"command": {"type": "enter", "dungeon": 1}})
    for fields in ({"position": 10**30}, {"position": 0, "turn": 10**30}):
        command = {"command": {"type": "aim", **fields}}
        assert http.post("/api/commands", json=command).status_code == 422
    assert http.post("/api/rooms/verify", json={"text": f"id = {'9' * 5000}"}).status_code == 422


def test_a_number_out_of_range_in_a_replay_link_is_refused(serve):
    site = serve()
    site.player.play_run()
    run = site.player.run
    run.battle.inputs.append((0, "aim", 10**30))
    link = {"token": replay_token(run), "turn": 1}
    assert visitor(site).get("/api/replay", params=link).status_code == 422


def test_a_command_for_another_hero_is_refused(serve):
    site = serve(shared=True)
    ada, bo = visitor(site, "Ada"), visitor(site, "Bo")
    meant, own = (http.get("/api/profile").json() for http in (ada, bo))
    guards = {"hero": meant["hero"], "version": meant["version"]}
    assert meant["version"] == own["version"]
    assert bo.post("/api/commands", json=LEAVE | guards).status_code == 409
    assert bo.put("/api/deck", json={"deck": [1] * 10} | guards).status_code == 409
    assert bo.get("/api/profile").json() == own


def test_the_types_of_the_pages_files_do_not_come_from_the_system(serve):
    for suffix in (".css", ".js", ".svg", ".html"):
        mimetypes.add_type("text/plain", suffix)
    http = visitor(serve())
    paths = ("/", "/static/css/base.css", "/static/main.js", "/static/art/art.svg")
    types = [http.get(path).headers["content-type"].partition(";")[0] for path in paths]
    assert types == ["text/html", "text/css", "text/javascript", "image/svg+xml"]
