import json
import time
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from chronodeck.game.commands import puzzles
from tests.puzzle.rooms import text

DECK = {"deck": [1] * 10}


@pytest.fixture
def site(serve):
    site = serve()
    with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as site.http:
        yield site


def test_the_profile_and_the_deck(site):
    assert site.http.put("/api/deck", json=DECK).status_code == 200
    profile = site.http.get("/api/profile").json()
    assert (profile["deck"], profile["level"], profile["gold"]) == ([1] * 10, 1, 0)
    assert "seed" not in json.dumps(profile)


@pytest.mark.parametrize(
    "deck", [[1] * 9, [1] * 9 + [3], [1] * 9 + [10**30], [True] * 10, "1x10", None]
)
def test_a_broken_rule_is_422_and_changes_nothing(site, deck):
    before = site.http.get("/api/profile").json()
    assert site.http.put("/api/deck", json={"deck": deck}).status_code == 422
    assert site.http.get("/api/profile").json() == before


def test_a_refusal_comes_in_the_players_language(site):
    answer = site.http.put("/api/deck", json={"deck": [1]}, headers={"Accept-Language": "ko-KR,ko"})
    assert answer.json()["detail"] == "덱은 10칸이어야 하는데 이 덱은 1칸입니다."


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "other.example"},
        {"Host": "localhost.other.example", "Origin": "http://localhost.other.example"},
    ],
)
def test_a_change_from_another_site_or_under_a_foreign_host_is_refused(site, headers):
    assert site.http.put("/api/deck", json=DECK, headers=headers).status_code == 403
    assert site.player.profile.deck != DECK["deck"]


def test_an_oversized_request_is_refused(site):
    assert site.http.put("/api/deck", json={"deck": [1] * 140_000}).status_code == 413


def test_a_retry_gets_the_first_answer_and_a_stale_version_a_conflict(site):
    version = site.player.has(gold=5000).game.look("local").version
    body = {"command": {"type": "buy_mastery", "node": 1}, "version": version}
    answers = [
        site.http.post("/api/commands", json=body, headers={"Idempotency-Key": key})
        for key in "aab"
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 409]
    assert site.player.profile.gold == 4450


def test_a_client_cannot_declare_a_room_solved(site):
    command = {"type": "solve_room", "room": "door", "variant": 0, "actions": []}
    assert site.http.post("/api/commands", json={"command": command}).status_code == 422


@contextmanager
def room_socket(site, **opening):
    with connect(f"ws://{site.host}/api/rooms/play", proxy=None, max_queue=None) as socket:
        socket.send(json.dumps(opening))
        yield socket


def moment_when(socket, holds):
    while not holds(moment := json.loads(socket.recv(30)).get("moment", {})):
        pass
    return moment


def press(socket, action):
    socket.send(json.dumps({"do": "press", "action": action}))


def test_a_room_socket_from_another_site_is_refused(site):
    with pytest.raises(InvalidStatus):
        connect(f"ws://{site.host}/api/rooms/play", origin="https://other.example", proxy=None)


def test_a_dropped_connection_pauses_the_room(site):
    site.player.do(puzzles.SetDifficulty(difficulty="hard"))
    with room_socket(site, room="door", real_time=True, visit="tab") as socket:
        moment_when(socket, lambda moment: moment.get("tick", 0) >= 1)

    def tick_on_return():
        with room_socket(site, room="door", real_time=True, visit="tab") as socket:
            return moment_when(socket, lambda moment: moment.get("paused"))["tick"]

    first = tick_on_return()
    time.sleep(0.6)
    assert tick_on_return() == first >= 1


def test_a_flood_of_presses_does_not_speed_up_the_clock(site):
    site.player.do(puzzles.SetDifficulty(difficulty="hard"))
    began = time.monotonic()
    with room_socket(site, room="door", real_time=True) as socket:
        for _ in range(300):
            press(socket, "anchor")
        assert site.http.get("/api/profile").status_code == 200
        moment = moment_when(socket, lambda moment: moment.get("tick", 0) >= 4)
    assert moment["tick"] <= (time.monotonic() - began) / 0.25


def test_a_room_of_the_editors_earns_nothing_even_under_a_real_rooms_id(site):
    with room_socket(site, text=text("@X", "anchor").replace('"test"', '"door"')) as socket:
        press(socket, "right")
        assert moment_when(socket, lambda moment: moment.get("passed"))["notices"] == []
    assert site.player.profile.rooms == {}


def test_a_bad_message_is_answered_with_its_cause(site):
    with room_socket(site, room="nowhere") as socket:
        assert json.loads(socket.recv(30)) == {"error": "There is no such room."}


def test_two_tabs_play_apart_and_a_fresh_entry_starts_afresh(site):
    with room_socket(site, room="door", visit="a") as first:
        press(first, "right")
        moment_when(first, lambda moment: moment.get("tick") == 1)
        with room_socket(site, room="door", visit="b") as second:
            assert moment_when(second, bool)["tick"] == 0
        press(first, "right")
        assert moment_when(first, bool)["tick"] == 2


@pytest.mark.parametrize(
    ("body", "key", "named"),
    [
        (b"", "a", "body"),
        (b"\xff{", "a", "body"),
        (b"[" * 5000, "a", "body"),
        (b'{"command": {"type": "aim", "position": "1"}}', "a", "body.command.aim.position"),
        (b'{"command": {"type": "save_deck", "name": "\\ud800"}}', "a", "body"),
        (b'{"command": {"type": "leave"}}', "two words", "Idempotency-Key"),
    ],
    ids=range(6),
)
def test_a_malformed_command_is_refused_by_its_part(site, body, key, named):
    answer = site.http.post("/api/commands", content=body, headers={"Idempotency-Key": key})
    assert (answer.status_code, answer.json()["detail"].split(":")[0]) == (422, named)


def test_saved_decks_are_listed_by_name(site):
    for name in "bca":
        site.http.post("/api/commands", json={"command": {"type": "save_deck", "name": name}})
    listed = site.http.get("/api/profile").json()["saved_decks"]
    assert [each["name"] for each in listed] == ["a", "b", "c"]
