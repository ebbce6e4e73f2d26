"""A call of every command with every flag. `harness.running` has those of `play` and `serve`."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

from tests.release.call_packs import DECK, OTHER_DECK, write_call_packs
from tests.release.harness import load_dump

_TOLD = "--lang ko --json"
_HERO = "--level 3 --attack 200 --ultimate manual --mastery 1,1,1 --hero-grade 4 --gacha 0.5"
_FILES = "--xlsx report.xlsx --html report.html"
_DUEL = f"--pack small --vs 5,5 --battles 4 --seed 1 {_HERO} --workers 1 {_TOLD} {_FILES}"
_RUN = f"--pack small --dungeon 3 --depth 1 --battles 2 --seed 1 {_HERO} --cluster CLUSTER --json"
_SWEEP = f"sweep skills:1:damage_percent {DECK} --from 90 --to 110 --step 20"
_SEARCH = "--pool 1,3 --max-grade A --pin 3x7 --element fire --element-slots 7 --effort 0.01"
_DIFF = f"diff small patched --deck {DECK} --deck {OTHER_DECK} --vs 1 --battles 4 --seed 1"
_GAME = "--db game.db --pack small"

LINES = [
    f"deck {DECK} --pack small {_TOLD}",
    f"battle {DECK} --pack small --vs 1,2 --seed 1 --index 1 --turns 9 --steady --order 3,4,2,1 --explain {_HERO} {_TOLD}",
    f"battle {DECK} --pack small --dungeon 3 --depth 1 --seed 1 --json",
    f"check patched {_TOLD}",
    "check --pack small --json",
    "pack new fresh --full --xlsx --lang ko",
    f"simulate {DECK} {_DUEL} --precision 25% --steady",
    f"simulate {DECK} {_RUN}",
    # A long defeat, and a large change, fill the lists that the other calls leave empty.
    f"simulate {DECK} --pack small --dungeon 1 --attack 8 --battles 2 --seed 1 --json",
    f"diff small patched --deck {OTHER_DECK} --vs 3 --battles 20 --seed 1 --json",
    f"compare {DECK} {OTHER_DECK} {_DUEL}",
    f"compare {DECK} {OTHER_DECK} {_RUN}",
    f"{_SWEEP} {_DUEL}",
    f"{_SWEEP} {_RUN}",
    f"optimise {_SEARCH} {_DUEL}",
    f"optimise --collection veteran.json --pin 1x9 --effort 0.01 {_RUN}",
    f"{_DIFF} {_HERO} --workers 1 {_TOLD} {_FILES}",
    f"{_DIFF} --cluster CLUSTER --json",
    f"audit tiny --levels 1 --effort 0.01 --seed 1 --workers 1 {_TOLD} {_FILES}",
    "audit --pack tiny --only spikes --effort 0.01 --seed 1 --cluster CLUSTER --json",
    f"odds {DECK} --pack small --window 2 --turns 4 {_TOLD} {_FILES}",
    "odds --copies 3,3 --turns 4 --pack small --json",
    f"campaign --pack small --seed 1 --max-runs 2 {_TOLD}",
    f"mastery report --hero-grade 4 --pack small {_TOLD}",
    "mastery report patched/mastery.csv --json",
    f"mastery compare @4 patched/mastery.csv --hero-grade 4 --budget shop=9000 --pack small {_TOLD}",
    f"mastery reprice patched/mastery.csv --curve 500,1000 --write --pack small {_TOLD}",
    f"puzzle verify --pack small --cap 9000 --exact {_TOLD}",
    "puzzle verify small/rooms/door.toml --json",
    f"puzzle solve door --pack small --cap 9000 --picture plan.svg {_TOLD}",
    f"export ada.json --player ada {_GAME}",
    f"import ada.json --player cy {_GAME}",
    f"import veteran.json {_GAME}",
    f"export local.json --hero local {_GAME}",
    f"reset-password ada {_GAME}",
    f"backup game.backup.gz {_GAME}",
    "restore game.backup.gz --db restored.db --pack small",
    f"bot {_GAME}",
]
WRITTEN = ["report.xlsx", "report.html", "plan.svg", "fresh/pack.xlsx", "local.json", "restored.db"]


@contextmanager
def _cluster():
    from distributed import LocalCluster

    alone = {"n_workers": 1, "threads_per_worker": 1, "processes": False}
    with LocalCluster(**alone, protocol="tcp", host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster.scheduler_address


def command_answers(cli, stored):
    """Runs in the current folder. With no token in its environment, the bot asks for one."""
    shutil.copy(stored / "veteran.json", ".")
    write_call_packs(stored, ".")
    load_dump(stored / "sqlite.sql.gz", "sqlite", "game.db")
    answers = {}
    with _cluster() as address:
        for line in LINES:
            code, out, err = cli(*line.replace("CLUSTER", address).split())
            if line.startswith("bot"):
                assert (code, "DISCORD_TOKEN" in err) == (2, True), err
            else:
                assert code == 0, (line, out, err)
            answers[line] = list(map(json.loads, out.splitlines())) if "--json" in line else None
    assert [file for file in WRITTEN if not Path(file).is_file()] == []
    return answers
