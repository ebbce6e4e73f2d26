"""A call of every route of `play` and `serve`. Answers are named `METHOD /path detail`."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.release.call_packs import DECK, OTHER_DECK, write_call_packs
from tests.release.harness import (
    PASSWORD,
    command,
    get,
    load_dump,
    post,
    read_record,
    running,
    send,
)

_IDS = [1, 1, 2, 3, 3, 3, 4, 4, 6, 7]
_PLAY = [
    ("save_deck", {"name": "first"}),
    ("buy", {"skill": 3}),
    ("craft", {"skill": 4}),
    ("sell", {"element": "fire", "count": 2}),
    ("claim_quest", {"quest": 1}),
    ("buy_mastery", {"node": 1}),
    ("promote", {}),
    ("switch_deck", {"name": "first"}),
    ("delete_deck", {"name": "first"}),
    ("set_deck", {"deck": _IDS}),
    ("set_ultimate_mode", {"manual": True}),
    ("set_difficulty", {"difficulty": "story"}),
    ("enter_raid", {"dungeon": 2}),
    ("finish", {}),
    ("enter", {"dungeon": 1, "depth": 1}),
    ("aim", {"position": 1}),
    *[("step", {})] * 5,
    ("reserve", {"skill": 7}),
    ("finish", {}),
    ("choose_way", {"way": 0}),
    ("finish", {}),
    ("walk_past", {}),
    ("retreat", {}),
    ("leave", {}),
]
_ROOM_PLAN = [*["right"] * 5, "anchor", *["left"] * 4, "interact", *["right"] * 6]
_LAB = {"decks": [DECK, OTHER_DECK], "level": 3, "manual": True, "battles": 2, "seed": 1}
_SWEEP = {"cell": "skills:1:damage_percent", "start": 90, "stop": 110, "step": 20}


class _Visit:
    def __init__(self, client):
        self.client = client
        self.answers = {}

    def ask(self, request, detail=""):
        response = send(self.client, request)
        media = response.headers["content-type"].partition(";")[0]
        answer = response.json() if media == "application/json" else {media: response.text[:1]}
        self.answers[f"{request['method']} {request['url']} {detail}".strip()] = answer
        return response

    def refuse(self, request, status):
        self.client.cookies.clear()
        response = self.client.request(**request)
        assert response.status_code == status, (request, response.text)
        self.answers[f"{request['method']} {request['url']} {status}"] = response.json()

    def order(self, type_, fields, changes_only, detail="", session=""):
        version = send(self.client, get("/api/profile", session)).json()["version"]
        request = command(type_, session, f"key-{version}", **fields)
        request["json"] |= {"version": version, "changes_only": changes_only}
        way = "changes" if changes_only else "whole"
        return self.ask(request, f"{type_} {way} {detail}").json()

    def look_around(self, session=""):
        """The routes that both servers have, but for the commands and the replay."""
        for path in ("/", "/static/index.html", "/health", "/api/site"):
            self.ask(get(path))
        for path in ("/api/codex", "/api/profile"):
            self.ask(get(path, session))
        self.ask(get("/api/deck/preview", session, skill=[1, 3, 4]))
        self.ask(get("/api/deck/preview", session, code=DECK), "code")
        put = post("/api/deck", {"deck": [2] * 9 + [1]}, session, "put") | {"method": "PUT"}
        put["json"]["version"] = self.answers["GET /api/profile"]["version"]
        self.ask(put)
        self.refuse(
            post("/api/commands", {"command": {"type": "leave"}, "version": 0}, session), 409
        )
        self.refuse(command("buy", session, skill=999), 422)
        text = self.ask(get("/api/rooms/door", session)).json()["text"]
        self.ask(post("/api/rooms/verify", {"text": text}, session))
        for path in ("/api/deck/test", "/api/deck/swap"):
            self.ask(post(path, {"deck": [1] * 5 + [2] * 5, "dungeon": 3}, session))
        self._play_room(text, get("", session)["headers"])

    def _play_room(self, text, headers):
        address = str(self.client.base_url.copy_with(scheme="ws", path="/api/rooms/play"))

        @contextmanager
        def opened(**opening):
            with connect(address, additional_headers=headers, proxy=None) as socket:
                socket.send(json.dumps(opening))
                yield socket

        def hear(socket, detail, **awaited):
            """The next message, or the next moment that has the awaited values."""
            while True:
                message = json.loads(socket.recv(timeout=30))
                if not awaited or awaited.items() <= message["moment"].items():
                    self.answers[f"WEBSOCKET /api/rooms/play {detail}"] = _untimed(message)
                    return

        def say(socket, do, action=None):
            socket.send(json.dumps({"do": do, "action": action}))

        with opened(room="door", language="ko", real_time=False, visit="tab") as socket:
            hear(socket, "layout")
            for do in ("undo", "restart"):
                say(socket, "press", "right")
                say(socket, "release", "right")
                hear(socket, "press", tick=1)
                say(socket, do)
                hear(socket, do, tick=0)
            for action in _ROOM_PLAN:
                say(socket, "press", action)
            hear(socket, "solved", passed=True)
        with opened(text=text) as socket:
            hear(socket, "draft")
            say(socket, "real_time")
            hear(socket, "real_time", tick=1)
            say(socket, "step_mode")
            # No skip is on offer so soon, and the refusal names it.
            say(socket, "skip")
            refusal = next(each for each in map(json.loads, socket) if "error" in each)
            assert "skip" in refusal["error"]
            assert "Bad message" not in refusal["error"]
            self.answers["WEBSOCKET /api/rooms/play skip"] = refusal


def _untimed(message):
    """What a hint holds depends on how long the room has been open."""
    if "moment" in message:
        message["moment"]["hint"] = {"skip": message["moment"]["hint"]["skip"]}
    return message


def play_answers(cli, stored, scratch):
    db, (pack, *_) = scratch / "game.db", write_call_packs(stored, scratch)

    def start_again():
        code, _, err = cli("import", stored / "veteran.json", "--db", db, "--pack", pack)
        assert code == 0, err

    start_again()
    with running("play", db, pack) as client:
        visit = _Visit(client)
        visit.look_around()
        for changes_only in (False, True):
            start_again()
            for number, (type_, fields) in enumerate(_PLAY):
                answer = visit.order(type_, fields, changes_only, number)
                if type_ == "finish":
                    token = answer["profile"]["run"]["battle"]["replay"]
        visit.ask(get("/api/replay", token=token, turn=3))
        visit.ask(get("/api/pack"))
        visit.ask(get("/plotly.js"))
        visit.ask(
            post("/api/lab", _LAB | {"kind": "compare", "dungeon": "3", "depth": 1}), "compare"
        )
        visit.ask(post("/api/lab", _LAB | _SWEEP | {"kind": "sweep", "vs": "1"}), "sweep")
        for form in ("page", "html", "xlsx"):
            visit.ask(post("/api/lab", _LAB | {"kind": "simulate", "vs": "1", "form": form}), form)
    return visit.answers


def serve_answers(cli, stored, scratch):
    db, (pack, *_) = scratch / "game.db", write_call_packs(stored, scratch)
    load_dump(stored / "sqlite.sql.gz", "sqlite", db)
    ada, bora, cy = read_record(stored / "sqlite.json.gz")["sessions"].values()
    _, out, _ = cli("reset-password", "ada", "--db", db, "--pack", pack)
    with running("serve", db, pack) as client:
        visit = _Visit(client)
        visit.look_around(cy)
        visit.order("claim_raid", {}, False, session=ada)
        visit.order("claim_raid", {}, True, session=bora)
        token = visit.order("finish", {}, False, session=ada)["profile"]["run"]["battle"]["replay"]
        visit.ask(get("/api/replay", token=token, turn=3))
        visit.ask(get("/api/leaderboard", ada))
        visit.ask(post("/api/link-code", session=ada))
        for path, body in {
            "/api/register": {"name": "dee"},
            "/api/login": {"name": "dee"},
            "/api/reset": {"code": out.split()[0]},
        }.items():
            session = visit.ask(post(path, body | {"password": PASSWORD})).cookies["chronodeck"]
            visit.ask(get("/api/account", session))
        visit.ask(post("/api/logout", session=session))
        visit.refuse(get("/api/account", session), 401)
    return visit.answers
