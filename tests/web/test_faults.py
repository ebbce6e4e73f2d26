"""The real server, killed again and again while players sell materials and raid."""

import json
import os
import random
import signal
import subprocess
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, cycle

import httpx
import pytest

from chronodeck.content.loader import load_pack
from chronodeck.game.accounts.service import Accounts
from chronodeck.game.bootstrap import open_game
from tests.player import Player, query
from tools.databases import Postgres, find_program, free_port

KILLS = 50
PLAYERS = 6
STOCK = 1_000_000
ROUND = (
    {"type": "sell", "element": "none", "count": 1},
    {"type": "enter_raid", "dungeon": 3},
    {"type": "finish"},
    {"type": "claim_raid"},
)


class Client:
    """Sends each command under one key until it is answered."""

    def __init__(self, port, session, stop):
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, cookies={"chronodeck": session}
        )
        self.stop = stop
        self.keys = count()
        self.done, self.told = Counter(), Counter()
        self.repeats = 0

    def send(self, command):
        key = {"Idempotency-Key": str(next(self.keys))}
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                answer = self.http.post("/api/commands", json={"command": command}, headers=key)
            except httpx.TransportError as error:
                self.repeats += not isinstance(error, httpx.ConnectError)
            else:
                if answer.status_code not in (429, 503):
                    break
            time.sleep(0.03)
        assert answer.status_code == 200 or (answer.status_code, command["type"]) == (
            422,
            "claim_raid",
        )
        if answer.status_code == 200:
            self.done[command["type"]] += 1
            for notice in answer.json()["notices"]:
                self.told[notice["kind"]] += (
                    notice["count"] if notice["kind"] == "raid_damage" else 1
                )

    def play(self):
        for command in cycle(ROUND):
            if self.stop.is_set() and command is ROUND[0]:
                return
            self.send(command)


def test_every_answered_command_and_every_raid_reward_counts_once(installed, own_pack, tmp_path):
    if find_program("postgres") is None:
        pytest.skip("postgres is not installed")
    (own_pack / "settings.csv").write_text("key,value\nraid_attempts,1000\nraid_hp,15\n")
    dice, port, stop, log = random.Random(1), free_port(), threading.Event(), tmp_path / "log"
    with (
        closing(Postgres()) as database,
        ThreadPoolExecutor(PLAYERS) as threads,
        log.open("wb") as file,
    ):
        url = database.new_database()
        game = open_game(load_pack(own_pack), url)
        accounts = Accounts(game.database, game.clock)
        sessions = [accounts.register(f"player{n}", "a long password", "") for n in range(PLAYERS)]
        heroes = [
            Player(game, accounts.holder(each).hero_id).has(materials={"none": STOCK})
            for each in sessions
        ]
        versions = [game.look(hero.name).version for hero in heroes]
        clients = [Client(port, session, stop) for session in sessions]
        playing = [threads.submit(client.play) for client in clients]

        def await_progress():
            goal, deadline = sum(c.done.total() for c in clients) + PLAYERS, time.monotonic() + 60
            while sum(c.done.total() for c in clients) < goal:
                assert time.monotonic() < deadline, [
                    each.result() for each in playing if each.done()
                ]
                time.sleep(0.01)
            time.sleep(dice.uniform(0, 0.1))

        command = [
            installed / "chronodeck",
            "serve",
            "--db",
            url,
            "--pack",
            own_pack,
            "--port",
            str(port),
        ]
        try:
            for life in range(KILLS + 1):
                server = subprocess.Popen(command, stderr=file, start_new_session=True)
                try:
                    await_progress()
                    if life == KILLS // 2:
                        database.stop()
                        database.start()
                        await_progress()
                    if life == KILLS:
                        stop.set()
                        for each in playing:
                            each.result()
                        for client in clients:
                            client.send({"type": "claim_raid"})
                finally:
                    os.killpg(server.pid, signal.SIGKILL)
                    server.wait()
        finally:
            stop.set()

        assert sum(client.repeats for client in clients) >= KILLS, "the kills cut requests short"
        cycles = defaultdict(dict)
        for number, hero, damage in query(url, 'SELECT cycle, user_id, damage FROM "Raid_Damage"'):
            cycles[number][hero] = damage
        felled = sum(client.told["raid_fell"] for client in clients)
        assert query(url, 'SELECT cycle FROM "Raid"') == [(felled,)]
        assert felled > 10
        share = game.pack.world.economy.raid_share
        for hero, client, version in zip(heroes, clients, versions, strict=True):
            assert game.look(hero.name).version == version + client.done.total()
            sales = query(
                url,
                f"""SELECT COUNT(*) FROM "Gold_Ledger" WHERE user_id = '{hero.name}' AND reason = 'sale'""",
            )
            assert sales == [(client.done["sell"],)]
            assert (
                sum(each.get(hero.name, 0) for each in cycles.values())
                == client.told["raid_damage"]
            )
            earned = sum(
                cycles[n].get(hero.name, 0) >= share * 1500 / len(cycles[n]) for n in range(felled)
            )
            assert client.told["book"] + client.told["duplicate"] == earned
            hero.assert_ledger_holds()
        game.close()
    whole_lines = [json.loads(line) for line in log.read_text().splitlines()]
    assert {"/api/commands"} == {
        line["path"] for line in whole_lines if line["message"] == "request"
    }
    assert [line for line in whole_lines if "traceback" in line] == []


def test_two_workers_share_a_port_and_a_hero(installed, tmp_path):
    port, log = free_port(), tmp_path / "log"
    command = [installed / "chronodeck", "serve", "--db", tmp_path / "game.db", "--workers", "2"]
    # A connection for each request, so that they reach both workers.
    http = httpx.Client(
        base_url=f"http://127.0.0.1:{port}", trust_env=False, headers={"Connection": "close"}
    )
    with log.open("wb") as file:
        server = subprocess.Popen([*command, "--port", str(port)], stderr=file)
    try:
        while log.read_text().count("startup complete") < 2:
            assert server.poll() is None, log.read_text()
            time.sleep(0.1)
        http.post("/api/register", json={"name": "ada", "password": "a long password"})
        version = http.get("/api/profile").json()["version"]
        for step in range(version, version + 40):
            body = {"command": {"type": "save_deck", "name": "a"}, "version": step}
            assert http.post("/api/commands", json=body).json()["profile"]["version"] == step + 1
    finally:
        server.terminate()
        server.wait()
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    assert len({line["pid"] for line in lines if line["message"] == "request"}) == 2
