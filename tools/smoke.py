"""Plays a battle and runs a simulation with the Chronodeck that is installed beside this Python."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

COMMAND = Path(sys.executable).with_name("chronodeck")


def main(engine: str) -> None:
    simulate = ["simulate", "1001x10", "--vs", "1", "--battles", "200", "--json"]
    summary = json.loads(subprocess.check_output([COMMAND, *simulate]))
    assert (summary["battles"], summary["compiled"]) == (200, engine == "compiled"), summary

    play = [COMMAND, "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(play, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            fetch = build_opener(ProxyHandler({})).open
            for path in (
                "",
                "static/main.js",
                "static/art/monster-art.svg",
                "api/codex",
                "plotly.js",
            ):
                fetch(url + path).read()
            for command in ({"type": "enter", "dungeon": 1}, {"type": "finish"}):
                body = json.dumps({"command": command}).encode()
                headers = {"Content-Type": "application/json", "Accept-Language": "ko"}
                answer = json.load(fetch(Request(f"{url}api/commands", body, headers)))
            assert not answer["profile"]["run"]["battle"]["log"][-1]["text"].isascii(), answer
        finally:
            server.terminate()
    print(f"An install with the engine {engine} plays and simulates.")


if __name__ == "__main__":
    main(sys.argv[1])
