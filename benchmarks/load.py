"""Many players on one server with two workers and PostgreSQL, all on loopback: `make load`."""

import argparse
import asyncio
import gc
import random
import re
import resource
import secrets
import statistics
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field

import aiohttp
import psutil
import uvloop
from pydantic_core import from_json, to_json

from benchmarks.battles import cal, seconds
from chronodeck.content.loader import load_pack
from chronodeck.game.accounts.service import SESSION_SECONDS
from chronodeck.game.bootstrap import open_game
from chronodeck.game.reconcile import new_profile
from chronodeck.storage.accounts import Account, AccountRows
from chronodeck.storage.changes import Changes
from chronodeck.storage.profiles import Profiles
from tools.databases import Postgres, free_port

PLAYERS, AT_CAL_SECONDS = 2000, 0.35  # in proportion fewer on a slower machine
SECONDS_A_TURN = 2.0
WARM_UP_SECONDS = 30  # players arrive evenly, so that their battles are out of step
IN_ROOMS = 0.05  # of the players, beside their runs
WITH_AN_INPUT = 0.2  # of the battles
MOVES = ("up", "down", "left", "right")


@dataclass
class Record:
    counted_from: float
    until: float
    latencies: list[float] = field(default_factory=list)
    errors: Counter = field(default_factory=Counter)
    commands: Counter = field(default_factory=Counter)
    turns: int = 0
    battles: int = 0
    moments: int = 0
    memory: int = 0
    machine: dict[str, float] = field(default_factory=dict)  # percent of its time, by use


class Browser:
    """One connection at a time. A full HTTP client would take a tenth of the machine itself."""

    def __init__(self, port: int, headers: dict[str, str], reconnects: bool) -> None:
        self._port, self._reconnects = port, reconnects
        self._headers = headers | {"Host": f"127.0.0.1:{port}", "Content-Type": "application/json"}

    async def connect(self) -> None:
        self._reader, self.writer = await asyncio.open_connection("127.0.0.1", self._port)

    async def ask(self, request: str, body: bytes = b"", **more: str) -> tuple[int, bytes]:
        headers = self._headers | more | {"Content-Length": len(body)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.writer.write(f"{request} HTTP/1.1\r\n{lines}\r\n".encode() + body)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = int(re.search(rb"content-length: (\d+)", head)[1])
        text = await self._reader.readexactly(length)
        if self._reconnects:
            self.writer.close()
            await self.connect()
        return int(head.split()[1]), text


class Watcher:
    """Goes through runs as the page does: it watches the turns that came ahead, one by one."""

    def __init__(self, profile: dict, dice: random.Random, record: Record) -> None:
        self._dice, self._record = dice, record
        self._battle, self._owed_inputs = None, dice.random()
        self.take(profile)

    def take(self, profile: dict) -> None:
        """It keeps little, since two thousand views would slow this process down."""
        run = profile["run"]
        self.guards = {"hero": profile["hero"], "version": profile["version"]}
        self._between, self._turns = None, []
        if run is None or run["outcome"] is not None:
            dungeon = self._dice.choice(profile["dungeons"])
            enter = {"type": "enter", "dungeon": dungeon["id"], "depth": dungeon["open_depths"][-1]}
            self._between = enter if run is None else {"type": "leave"}
        elif run["battle"]["over"]:
            way = {"type": "choose_way", "way": self._dice.randrange(len(run["ways"]))}
            self._between = {"type": "walk_past"} if run["room_ahead"] else way
        else:
            battle = run["battle"]
            if battle["id"] != self._battle:
                self._battle = battle["id"]
                self._owed_inputs += WITH_AN_INPUT
                self._record.battles += time.monotonic() >= self._record.counted_from
            self._turns = [
                (each["turn"], [at for at, foe in enumerate(each["monsters"]) if foe["hp"]])
                for each in (battle, *battle["ahead"])
            ]

    def next_command(self, due: float) -> dict | None:
        """None while there is a turn to watch."""
        if self._between is not None:
            return self._between
        turn, standing = self._turns[0]
        if self._owed_inputs >= 1 and turn > 0:
            self._owed_inputs -= 1
            return {"type": "aim", "position": standing[-1], "turn": turn}
        self._record.turns += due >= self._record.counted_from
        if len(self._turns) == 1:
            return {"type": "step", "turn": turn}
        del self._turns[0]
        return None


async def play(browser: Browser, number: int, record: Record) -> None:
    dice = random.Random(number)
    await asyncio.sleep(dice.uniform(0, WARM_UP_SECONDS))
    await browser.connect()
    status, text = await browser.ask("GET /api/profile?ahead=true&working=false")
    if status != 200:
        record.errors[status] += 1
        return
    watcher = Watcher(from_json(text), dice, record)
    due = time.monotonic() + dice.uniform(0, SECONDS_A_TURN)
    while due < record.until:
        if (command := watcher.next_command(due)) is not None:
            await asyncio.sleep(due - time.monotonic())
            body = {"command": command, "ahead": True, "working": False} | watcher.guards
            key = {"Idempotency-Key": f"{dice.getrandbits(64)}"}
            status, text = await browser.ask("POST /api/commands", to_json(body), **key)
            if due >= record.counted_from:
                # From when it was due, so that a server that falls behind cannot hide it.
                record.latencies.append(time.monotonic() - due)
                record.commands[command["type"]] += 1
            if status == 200:
                watcher.take(from_json(text)["profile"])
            else:
                record.errors[status] += 1
        due += SECONDS_A_TURN
    await asyncio.sleep(record.until - time.monotonic())
    browser.writer.close()


async def wander(http: aiohttp.ClientSession, number: int, room: str, record: Record) -> None:
    """In a real-time room, with a key pressed twice a second."""
    dice = random.Random(number)
    await asyncio.sleep(dice.uniform(0, WARM_UP_SECONDS))
    async with http.ws_connect("/api/rooms/play") as socket:
        await socket.send_json({"room": room, "real_time": True})
        status, press_at = "playing", 0.0
        while (now := time.monotonic()) < record.until:
            if now >= press_at:
                press_at = now + 0.5
                if status != "playing":
                    await socket.send_json({"do": "restart"})
                await socket.send_json({"do": "press", "action": dice.choice(MOVES)})
                await socket.send_json({"do": "release"})
            with suppress(TimeoutError):
                message = await socket.receive_json(timeout=max(0.01, press_at - now))
                record.errors["room"] += "error" in message
                record.moments += now >= record.counted_from
                status = message.get("moment", {}).get("status", status)


async def watch_memory(server: psutil.Process, record: Record) -> None:
    while time.monotonic() < record.until:
        family = (server, *server.children(recursive=True))
        record.memory = max(record.memory, sum(each.memory_info().rss for each in family))
        await asyncio.sleep(2)


def busy_seconds(parent: psutil.Process, with_children: bool) -> float:
    family = [parent, *(parent.children(recursive=True) if with_children else ())]
    return sum(sum(each.cpu_times()[:2]) for each in family)


async def watch_machine(record: Record, server: psutil.Process, database: psutil.Process) -> None:
    def busy() -> dict[str, float]:
        parts = {"server": server, "database": database, "players": psutil.Process()}
        return {name: busy_seconds(part, name != "players") for name, part in parts.items()}

    await asyncio.sleep(record.counted_from - time.monotonic())
    psutil.cpu_times_percent()
    before = busy()
    await asyncio.sleep(record.until - time.monotonic())
    whole = (record.until - record.counted_from) * psutil.cpu_count()
    rest = psutil.cpu_times_percent()._asdict()
    record.machine = {name: 100 * (now - before[name]) / whole for name, now in busy().items()}
    record.machine |= {use: rest.get(use, 0) for use in ("idle", "iowait", "steal")}


async def drive(
    port: int,
    sessions: list[str],
    rooms: list[str],
    options: argparse.Namespace,
    pids: tuple[int, int],
) -> Record:
    begins = time.monotonic() + WARM_UP_SECONDS
    record = Record(begins, begins + options.seconds)
    server, database = map(psutil.Process, pids)
    clients, tasks = [], [watch_memory(server, record), watch_machine(record, server, database)]
    for number, session in enumerate(sessions):
        # As a proxy would pass them on, each from an address of its own.
        headers = {"Cookie": f"chronodeck={session}", "X-Forwarded-For": f"2001:db8::{number:x}"}
        tasks.append(play(Browser(port, headers, options.reconnect), number, record))
        if number < len(sessions) * IN_ROOMS:
            clients.append(aiohttp.ClientSession(f"http://127.0.0.1:{port}", headers=headers))
            tasks.append(wander(clients[-1], number, rooms[number % len(rooms)], record))
    for result in await asyncio.gather(*tasks, return_exceptions=True):
        record.errors[repr(result)] += result is not None
    await asyncio.gather(*(client.close() for client in clients))
    return record


def make_players(game, count: int) -> list[str]:
    """Their sessions. Each hero has passed every room, and so walks past them in a run."""
    sessions = [secrets.token_urlsafe(32) for _ in range(count)]
    hero = new_profile(game.pack.world, 0)
    hero.rooms = dict.fromkeys(game.rooms.by_id, 0)
    hero.quests = dict.fromkeys(
        list(game.pack.world.quests)[: game.pack.world.economy.quest_slots], 0
    )

    def fill(connection) -> None:
        rows = AccountRows(connection, int(time.time()))
        for number, session in enumerate(sessions):
            name = f"player{number}"
            rows.issue(session, "session", rows.add(Account(name, name, name)).id, SESSION_SECONDS)
            hero.seed, hero.level = number, 1 + number % 30
            hero.uses = dict.fromkeys(hero.deck, 10 * (hero.level - 1)) if hero.level > 1 else {}
            Profiles(connection, name).save(Changes(None, hero, game.pack.rules))

    game.database.write(fill)
    return sessions


def usual_cal_seconds() -> float:
    """A run lasts minutes, so it meets the machine's usual speed, and not its quickest moment."""
    return statistics.median(seconds(cal) for _ in range(21))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=range(1, 10_001), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(1, 601), metavar="N")
    parser.add_argument("--reconnect", action="store_true", help="to any worker, for each command")
    options = parser.parse_args()
    yardstick = usual_cal_seconds()
    players = options.players or round(PLAYERS * min(1, AT_CAL_SECONDS / yardstick))
    print(f"cal() takes {yardstick:.2f} s; {players} players, {players * IN_ROOMS:.0f} in rooms")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    with closing(Postgres()) as database:
        url, port = database.new_database(), free_port()
        with closing(open_game(load_pack(), url)) as game:
            sessions, rooms = make_players(game, players), list(game.rooms.by_id)
        serve = ["serve", "--db", url, "--port", str(port), "--workers", "2"]
        log = database.folder / "server.log"
        with log.open("wb") as file:
            server = subprocess.Popen([sys.executable, "-m", "chronodeck", *serve], stderr=file)
        try:
            while log.read_text().count("startup complete") < 2 and server.poll() is None:
                time.sleep(0.2)
            if server.poll() is not None:
                sys.exit(log.read_text())
            gc.disable()  # a pause of this process would be counted against the server
            pids = server.pid, database.process.pid
            record = uvloop.run(drive(port, sessions, rooms, options, pids))
        finally:
            server.terminate()
            server.wait()
    print(f"errors: {dict(+record.errors) or 'none'}")
    cuts = [1000 * cut for cut in statistics.quantiles(record.latencies, n=100)]
    print(
        f"{len(record.latencies) / options.seconds:.0f} commands a second: {dict(record.commands)}"
    )
    print(
        f"{record.turns / options.seconds:.0f} turns watched a second, in {record.battles} battles"
    )
    print(f"{record.moments / options.seconds:.0f} room updates a second")
    print(f"median {cuts[49]:.0f} ms, 95% under {cuts[94]:.0f} ms, 99% under {cuts[98]:.0f} ms")
    print(f"the server's peak memory: {record.memory >> 20} MB")
    shares = (f"{use} {share:.0f}%" for use, share in record.machine.items())
    print(f"the machine's time: {', '.join(shares)}")
    print(f"afterwards, cal() takes {usual_cal_seconds():.2f} s")


if __name__ == "__main__":
    main()
