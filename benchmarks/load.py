"""500 players on one server with two workers and PostgreSQL, all on loopback: `make load`."""

import argparse
import asyncio
import gc
import random
import re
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

from chronodeck.content.loader import load_pack
from chronodeck.game.accounts.service import Accounts
from chronodeck.game.bootstrap import open_game
from tools.databases import Postgres, free_port

SECONDS_A_COMMAND = 2.0
WARM_UP_SECONDS = 30  # players arrive during the first half
IN_ROOMS = 0.1  # of the players
MOVES = ("up", "down", "left", "right")


@dataclass
class Record:
    counted_from: float
    until: float
    latencies: list[float] = field(default_factory=list)
    errors: Counter = field(default_factory=Counter)
    commands: Counter = field(default_factory=Counter)
    moments: int = 0
    memory: int = 0
    machine: dict[str, float] = field(default_factory=dict)  # percent of its time, by use


class Browser:
    """One kept-alive connection. A full HTTP client would take a tenth of the machine itself."""

    def __init__(self, port: int, headers: dict[str, str]) -> None:
        self._port = port
        self._headers = headers | {"Host": f"127.0.0.1:{port}", "Content-Type": "application/json"}

    async def connect(self) -> None:
        self._reader, self.writer = await asyncio.open_connection("127.0.0.1", self._port)

    async def ask(self, request: str, body: bytes = b"", **more: str) -> tuple[int, bytes]:
        headers = self._headers | more | {"Content-Length": len(body)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.writer.write(f"{request} HTTP/1.1\r\n{lines}\r\n".encode() + body)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = int(re.search(rb"content-length: (\d+)", head)[1])
        return int(head.split()[1]), await self._reader.readexactly(length)


def next_command(profile: dict, dice: random.Random) -> dict:
    """Turn by turn through runs, which is the dearest way to play."""
    run = profile["run"]
    if run is None:
        return {"type": "enter", "dungeon": dice.choice(profile["dungeons"])["id"]}
    if run["outcome"] is not None:
        return {"type": "leave"}
    if not run["battle"]["over"]:
        return {"type": "finish" if dice.random() < 0.1 else "step"}
    return {"type": "retreat"} if run["room_ahead"] else {"type": "choose_way", "way": 0}


async def play(browser: Browser, number: int, record: Record) -> None:
    dice = random.Random(number)
    await asyncio.sleep(dice.uniform(0, WARM_UP_SECONDS / 2))
    await browser.connect()
    profile = from_json((await browser.ask("GET /api/profile"))[1])
    due = time.monotonic() + dice.uniform(0, SECONDS_A_COMMAND)
    while due < record.until:
        await asyncio.sleep(due - time.monotonic())
        command = next_command(profile, dice)
        body = {"command": command, "version": profile["version"], "changes_only": True}
        key = {"Idempotency-Key": f"{dice.getrandbits(64)}"}
        status, text = await browser.ask("POST /api/commands", to_json(body), **key)
        if due >= record.counted_from:
            # From when it was due, so that a server that falls behind cannot hide it.
            record.latencies.append(time.monotonic() - due)
            record.commands[command["type"]] += 1
        if status == 200:
            news = from_json(text)["profile"]
            profile |= news | {"run": news["run"] and (profile["run"] or {}) | news["run"]}
        else:
            record.errors[status] += 1
        due += SECONDS_A_COMMAND
    browser.writer.close()


async def wander(http: aiohttp.ClientSession, number: int, room: str, record: Record) -> None:
    """In a real-time room, with a key pressed twice a second."""
    dice = random.Random(number)
    await asyncio.sleep(dice.uniform(0, WARM_UP_SECONDS / 2))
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


async def watch_machine(record: Record) -> None:
    await asyncio.sleep(record.counted_from - time.monotonic())
    psutil.cpu_times_percent()
    await asyncio.sleep(record.until - time.monotonic())
    record.machine = psutil.cpu_times_percent()._asdict()


async def drive(port: int, sessions: list[str], rooms: list[str], seconds: int, pid: int) -> Record:
    begins = time.monotonic() + WARM_UP_SECONDS
    record = Record(begins, begins + seconds)
    clients, tasks = [], [watch_memory(psutil.Process(pid), record), watch_machine(record)]
    for number, session in enumerate(sessions):
        # As a proxy would pass them on, each from an address of its own.
        headers = {"Cookie": f"chronodeck={session}", "X-Forwarded-For": f"2001:db8::{number:x}"}
        tasks.append(play(Browser(port, headers), number, record))
        if number < len(sessions) * IN_ROOMS:
            clients.append(aiohttp.ClientSession(f"http://127.0.0.1:{port}", headers=headers))
            tasks.append(wander(clients[-1], number, rooms[number % len(rooms)], record))
    for result in await asyncio.gather(*tasks, return_exceptions=True):
        record.errors[repr(result)] += result is not None
    await asyncio.gather(*(client.close() for client in clients))
    return record


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=500, choices=range(1, 2001), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(1, 601), metavar="N")
    options = parser.parse_args()
    with closing(Postgres()) as database:
        url, port = database.new_database(), free_port()
        with closing(open_game(load_pack(), url)) as game:
            accounts, rooms = Accounts(game.database, game.clock), list(game.rooms.by_id)
            names = (f"player{number}" for number in range(options.players))
            sessions = [accounts.register(name, "a long password", name) for name in names]
        serve = ["serve", "--db", url, "--port", str(port), "--workers", "2"]
        log = database.folder / "server.log"
        with log.open("wb") as file:
            server = subprocess.Popen([sys.executable, "-m", "chronodeck", *serve], stderr=file)
        try:
            while log.read_text().count("startup complete") < 2 and server.poll() is None:
                time.sleep(0.2)
            gc.freeze()  # a pause of this process would be counted against the server
            record = uvloop.run(drive(port, sessions, rooms, options.seconds, server.pid))
        finally:
            server.terminate()
            server.wait()
    print(f"errors: {dict(+record.errors) or 'none'}")
    cuts = [1000 * cut for cut in statistics.quantiles(record.latencies, n=100)]
    print(
        f"{len(record.latencies) / options.seconds:.0f} commands a second: {dict(record.commands)}"
    )
    print(f"{record.moments / options.seconds:.0f} room updates a second")
    print(f"median {cuts[49]:.0f} ms, 95% under {cuts[94]:.0f} ms, 99% under {cuts[98]:.0f} ms")
    print(f"the server's peak memory: {record.memory >> 20} MB")
    shares = (f"{use} {record.machine.get(use, 0):.0f}%" for use in ("idle", "iowait", "steal"))
    print(f"the machine's time: {', '.join(shares)}")


if __name__ == "__main__":
    main()
