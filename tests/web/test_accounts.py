import json
import socket
import time
from datetime import UTC, datetime

import httpx
import pytest
from websockets.sync.client import connect

from chronodeck.game.accounts.service import SESSION_SECONDS
from chronodeck.web import jobs, traffic
from chronodeck.web.routes import lab
from tests.player import Player, later, query

PASSWORD = "a long password"


@pytest.fixture
def site(serve):
    return serve(shared=True)


def visitor(site, name=None):
    http = httpx.Client(base_url=site.url, trust_env=False, timeout=60)
    if name is not None:
        assert (
            http.post("/api/register", json={"name": name, "password": PASSWORD}).status_code == 200
        )
    return http


def log_in(site, name, password=PASSWORD):
    return visitor(site).post("/api/login", json={"name": name, "password": password})


def test_with_no_login_nothing_of_a_hero_is_open(site):
    http, deck = visitor(site), {"deck": [1] * 10}
    answers = [
        *map(http.get, ("/api/profile", "/api/deck/preview", "/api/account", "/api/leaderboard")),
        http.put("/api/deck", json=deck),
        http.put("/api/deck", json={}),
        http.post("/api/commands", json={"command": {"type": "leave"}}),
        http.post("/api/deck/test", json=deck | {"dungeon": 1}),
        http.post("/api/rooms/verify", json={"text": ""}),
        http.post("/api/link-code"),
    ]
    assert {answer.status_code for answer in answers} == {401}
    assert (http.post("/api/lab").status_code, http.get("/health").json()["status"]) == (404, "ok")
    with connect(f"ws://{site.host}/api/rooms/play", proxy=None) as socket:
        assert "Log in first" in socket.recv(10)


def test_each_player_has_a_hero_of_their_own_and_no_secret_is_stored(site, tmp_path):
    ada, bo = visitor(site, "Ada"), visitor(site, "보라")
    ada.put("/api/deck", json={"deck": [2] * 10})
    assert [http.get("/api/profile").json()["deck"][0] for http in (ada, bo)] == [2, 1]
    stored = (tmp_path / "game.db").read_bytes()
    assert (PASSWORD.encode() in stored, ada.cookies["chronodeck"].encode() in stored) == (
        False,
        False,
    )
    assert b"$argon2id$" in stored


def test_a_session_is_a_guarded_cookie_that_ends(site):
    visitor(site, "Ada")
    cookie = log_in(site, " ＡDA ").headers["set-cookie"]
    assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, "Secure" in cookie) == (
        True,
        True,
        False,
    )
    over_tls = visitor(site).post(
        "/api/login",
        json={"name": "ada", "password": PASSWORD},
        headers={"X-Forwarded-Proto": "https"},
    )
    assert "Secure" in over_tls.headers["set-cookie"]
    left, stayed = visitor(site, "Left"), visitor(site, "Stayed")
    old_cookie = {"Cookie": f"chronodeck={left.cookies['chronodeck']}"}
    left.post("/api/logout")
    assert visitor(site).get("/api/profile", headers=old_cookie).status_code == 401
    later(site.clock, SESSION_SECONDS)
    assert stayed.get("/api/profile").status_code == 401


def test_another_sites_page_cannot_act_for_a_player(site):
    ada = visitor(site, "Ada")
    assert ada.post("/api/logout", headers={"Origin": "https://other.example"}).status_code == 403
    assert ada.get("/api/profile").status_code == 200


@pytest.mark.parametrize(
    ("name", "password"),
    [
        ("ada", "another password"),
        *((name, PASSWORD) for name in ("<b>", "x", "a\0b", "\u0430da", "A\u034fda", "\u0301a")),
        ("Bo", "short"),
    ],
)
def test_a_bad_sign_up_is_refused(site, name, password):
    visitor(site, "Ada")
    assert (
        visitor(site).post("/api/register", json={"name": name, "password": password}).status_code
        == 422
    )


def test_names_in_any_script_are_taken_but_not_one_that_only_looks_like_another(site):
    for name in ("प्रिया", "สมศักดิ์", "Иван", "Coco", "рех"):
        assert visitor(site, name).get("/api/account").json()["name"] == name
    for name in ("Сосо", "pex"):  # the first is in Cyrillic, as "рех" is
        answer = visitor(site).post("/api/register", json={"name": name, "password": PASSWORD})
        assert answer.json() == {"detail": "That name is taken."}


def test_a_sign_up_that_is_sent_again_logs_in(site):
    heroes = [visitor(site, "Ada").get("/api/profile").json()["hero"] for _ in range(2)]
    assert heroes[0] == heroes[1]


def test_changing_the_password_ends_the_other_sessions(site):
    ada, elsewhere = visitor(site, "Ada"), visitor(site, "Ada")
    changes = ({"old": old, "password": "another password"} for old in ("wrong", PASSWORD))
    assert [ada.post("/api/password", json=each).status_code for each in changes] == [422, 200]
    assert [each.get("/api/profile").status_code for each in (ada, elsewhere)] == [200, 401]
    assert log_in(site, "Ada", "another password").status_code == 200


def test_a_hero_whose_grade_has_left_the_tables_can_test_a_deck(site):
    ada = visitor(site, "Ada")
    Player(site.player.game, site.accounts.named("Ada").hero_id).has(hero_grade=77)
    assert ada.post("/api/deck/test", json={"deck": [1] * 10, "dungeon": 1}).status_code == 200


def test_guessing_is_stopped_for_a_while(site):
    visitor(site, "Ada")
    assert [log_in(site, "Ada", "wrong").status_code for _ in range(11)] == [401] * 10 + [429]
    assert log_in(site, "Ada").status_code == 429
    assert log_in(site, "Nobody").json() == {"detail": "The name or the password is wrong."}
    later(site.clock, 15 * 60)
    assert log_in(site, "Ada").status_code == 200


def test_a_flood_is_slowed_and_spares_the_others(serve, monkeypatch):
    monkeypatch.setattr(traffic, "A_SESSION", (5, 0.001))
    site = serve(shared=True)
    ada, bo = visitor(site, "Ada"), visitor(site, "Bo")
    assert [ada.get("/api/account").status_code for _ in range(6)] == [200] * 5 + [429]
    assert bo.get("/api/account").status_code == 200


def test_a_shared_server_has_none_of_the_labs_routes(site):
    ada = visitor(site, "Ada")
    asked = [(method, route.path) for route in lab.router.routes for method in route.methods]
    assert ("POST", "/api/lab/jobs/{job_id}/write") in asked
    assert {ada.request(*each).status_code for each in asked} == {404}


def test_jobs_have_a_quota_for_each_player(serve, monkeypatch):
    monkeypatch.setattr(jobs, "QUOTA", 1)
    site = serve(shared=True)
    ada, bo, question = visitor(site, "Ada"), visitor(site, "Bo"), {"deck": [1] * 10, "dungeon": 2}
    answers = [http.post("/api/deck/test", json=question) for http in (ada, ada, bo)]
    assert [answer.status_code for answer in answers] == [200, 429, 200]
    assert answers[0].json()["lost_to"] == {"4": 1}


def test_the_operators_code_resets_a_password_once_and_ends_the_sessions(site, cli, tmp_path):
    ada = visitor(site, "Ada")
    site.clock.now = datetime.now(UTC)  # the command has the real clock
    code = cli(
        "reset-password", "ada", "--db", tmp_path / "game.db", "--pack", site.pack
    ).out.split()[0]
    reset = {"code": code.lower(), "password": "another password"}
    assert [visitor(site).post("/api/reset", json=reset).status_code for _ in range(2)] == [
        200,
        422,
    ]
    assert ada.get("/api/profile").status_code == 401
    assert [log_in(site, "Ada", each).status_code for each in (PASSWORD, reset["password"])] == [
        401,
        200,
    ]


@pytest.mark.parametrize(("keeps_discord", "level"), [(True, 9), (False, 4)])
def test_linking_keeps_one_hero_and_archives_the_other_whole(
    site, cli, tmp_path, keeps_discord, level
):
    ada, db = visitor(site, "Ada"), tmp_path / "game.db"
    guest = site.accounts.of_discord(7, "ada")
    Player(site.player.game, guest.hero_id).has(level=9)
    Player(site.player.game, site.accounts.named("Ada").hero_id).has(level=4)
    site.accounts.link(ada.post("/api/link-code").json()["code"], guest, keeps_discord)
    assert ada.get("/api/profile").json()["level"] == level
    assert ada.get("/api/leaderboard").json() == [
        {"is_you": True, "rank": 1, "name": "Ada", "level": level, "experience": 0, "deepest": 0}
    ]
    ((archived,),) = query(db, 'SELECT user_id FROM "Archived_Hero"')
    assert (
        cli("export", "--hero", archived, "--db", db, "--pack", site.pack).json["profile"]["level"]
        == 13 - level
    )
    assert ada.post("/api/link-code").status_code == 422


def test_a_room_pays_nothing_once_its_session_has_ended(site):
    ada, game = visitor(site, "Ada"), site.player.game
    cookie = {"Cookie": f"chronodeck={ada.cookies['chronodeck']}"}
    with connect(
        f"ws://{site.host}/api/rooms/play", proxy=None, additional_headers=cookie
    ) as socket:
        socket.send(json.dumps({"room": "door"}))
        socket.recv(30)
        ada.post("/api/logout")
        for action in game.rooms.guide("door", 0).plan:
            socket.send(json.dumps({"do": "press", "action": action}))
        while "Log in first" not in socket.recv(30):
            pass
    assert game.look(site.accounts.named("Ada").hero_id).profile.rooms == {}


def test_a_client_that_leaves_midway_is_no_fault_of_the_server(site, caplog):
    caplog.set_level("INFO", "chronodeck.requests")
    with socket.create_connection(tuple(site.host.split(":"))) as link:
        link.sendall(b"POST /api/commands HTTP/1.1\r\nHost: a\r\nContent-Length: 50\r\n\r\n{")
    deadline = time.monotonic() + 30
    while not (told := [each.facts for each in caplog.records if hasattr(each, "facts")]):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert told[0]["status"] == 400
