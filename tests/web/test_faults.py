"""The real server, killed again and again while players sell materials and raid."""

import json
import os
import random
import subprocess
import threading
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
from tests.waiting import PATIENCE, wait_until
from tests.web.test_bounds import two_workers
from tools.databases import Postgres, find_program, free_port

KILLS = int(os.environ.get("CHRONODECK_KILLS", "6"))  # `make soak` asks for more
RAIDS_TO_FELL = 11
PLAYERS = 6
STOCK = 1_000_000
ROUND = (
    {"type": "sell", "element": "none", "count": 1},
    {"type": "enter_raid", "dungeon": 3},
    {"type": "finish"},
    {"type": "claim_raid"},
)


# The game drops old cycles, and the test checks them all.
KEEP_ALL_DAMAGE = 'CREATE RULE keep AS ON DELETE TO "Raid_Damage" DO INSTEAD NOTHING'


class Killer:
    """Kills the server as a chosen answer arrives, and so with the other players' commands in flight.

    That answer is then treated as lost: its command is saved, and its player does not know it.
    """

    def __init__(self):
        self.lock = threading.Lock()
        self.server, self.answers_left = None, 0

    def aim(self, server, answers):
        with self.lock:
            self.server, self.answers_left = server, answers

    def loses_answer(self):
        with self.lock:
            self.answers_left -= 1
            if self.answers_left == 0:
                self.server.kill()
            return self.answers_left == 0


class Client:
    """Sends each command under one key until it is answered, for the version that it last saw."""

    def __init__(self, port, session, version, stop, killer):
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            trust_env=False,
            cookies={"chronodeck": session},
            timeout=PATIENCE,
        )
        self.version, self.stop, self.killer = version, stop, killer
        self.keys = count()
        self.done, self.told = Counter(), Counter()
        self.lost = 0

    def attempt(self, command, key):
        body = {"command": command, "version": self.version}
        try:
            answer = self.http.post("/api/commands", json=body, headers=key)
        except httpx.TransportError:
            return None
        if answer.status_code == 200 and self.killer.loses_answer():
            self.lost += 1
            return None
        return None if answer.status_code in (429, 503) else answer

    def send(self, command):
        key = {"Idempotency-Key": str(next(self.keys))}
        answer = wait_until(lambda: self.attempt(command, key), f"{command} is answered")
        assert answer.status_code == 200 or (answer.status_code, command["type"]) == (
            422,
            "claim_raid",
        )
        if answer.status_code == 200:
            self.done[command["type"]] += 1
            self.version = answer.json()["profile"]["version"]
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
        query(url, KEEP_ALL_DAMAGE)
        accounts = Accounts(game.database, game.clock)
        sessions = [accounts.register(f"player{n}", "a long password", "") for n in range(PLAYERS)]
        heroes = [
            Player(game, accounts.holder(each).hero_id).has(materials={"none": STOCK})
            for each in sessions
        ]
        versions = [game.look(hero.name).version for hero in heroes]
        killer = Killer()
        clients = [Client(port, *own, stop, killer) for own in zip(sessions, versions, strict=True)]
        playing = [threads.submit(client.play) for client in clients]

        def play_until(condition, what):
            wait_until(lambda: condition() or any(each.done() for each in playing), what)
            assert [each.result() for each in playing if each.done()] == []

        def play_a_little():
            goal = sum(c.done.total() for c in clients) + 2 * PLAYERS
            play_until(lambda: sum(c.done.total() for c in clients) >= goal, "play goes on")

        def raids_felled():
            return sum(client.told["raid_fell"] for client in clients)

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
                server = subprocess.Popen(command, stderr=file)
                try:
                    play_a_little()
                    if life == KILLS // 2:
                        database.stop()
                        database.start()
                        play_a_little()
                    if life < KILLS:
                        killer.aim(server, dice.randint(1, 2 * PLAYERS))
                        play_until(server.poll, "the server is killed")
                    else:
                        play_until(lambda: raids_felled() >= RAIDS_TO_FELL, "enough raids fall")
                        stop.set()
                        for each in playing:
                            each.result(PATIENCE)
                        for client in clients:
                            client.send({"type": "claim_raid"})
                finally:
                    server.kill()
                    server.wait()
        finally:
            stop.set()

        assert sum(client.lost for client in clients) == KILLS
        cycles = defaultdict(dict)
        for number, hero, damage in query(url, 'SELECT cycle, user_id, damage FROM "Raid_Damage"'):
            cycles[number][hero] = damage
        felled = raids_felled()
        assert query(url, 'SELECT cycle FROM "Raid"') == [(felled,)]
        share = game.pack.world.economy.raid_share
        for hero, client, version in zip(heroes, clients, versions, strict=True):
            assert game.look(hero.name).version == version + client.done.total()
            price = game.pack.world.economy.material_price
            assert game.gold_totals(hero.name) == (price * client.done["sell"], 0)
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


def test_two_workers_share_a_port_and_a_hero(installed, tmp_path, own_pack):
    options = ("--db", tmp_path / "game.db", "--pack", own_pack)
    with two_workers(installed, tmp_path, *options) as (_, url, log):
        # A connection for each request, so that they reach both workers.
        headers = {"Connection": "close"}
        http = httpx.Client(base_url=url, trust_env=False, headers=headers, timeout=PATIENCE)
        http.post("/api/register", json={"name": "ada", "password": "a long password"})
        version = http.get("/api/profile").json()["version"]
        for step in range(version, version + 40):
            body = {"command": {"type": "save_deck", "name": "a"}, "version": step}
            assert http.post("/api/commands", json=body).json()["profile"]["version"] == step + 1
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    assert len({line["pid"] for line in lines if line["message"] == "request"}) == 2
