"""A program written against a release still runs: its names, commands, flags and routes."""

import re
from collections import defaultdict

import pytest

from tests.release import library_calls
from tests.release.command_calls import LINES, command_answers
from tests.release.harness import read_record, server_arguments
from tests.release.route_calls import play_answers, serve_answers
from tests.release.shapes import assert_same_shapes, shape_differences, shape_of


@pytest.fixture(scope="session")
def surface(stored):
    return read_record(stored / "surface.json.gz")


def test_every_signature_takes_what_it_took(surface):
    today = library_calls.signatures()
    assert surface["signatures"].keys() - today.keys() == set()
    for name, was in surface["signatures"].items():
        for part in ("attributes", "bases"):
            assert set(was.get(part, ())) <= set(today[name].get(part, ())), name
        if was["parameters"] is None:
            continue
        now = today[name]["parameters"]
        for key, parameter in was["parameters"].items():
            assert key in now, (name, key)
            for fact in ("position", "default"):
                assert parameter[fact] in (None, now[key][fact]), (name, key, fact)
        required = {key for key, parameter in was["parameters"].items() if parameter["required"]}
        assert {key for key, parameter in now.items() if parameter["required"]} <= required, name


def test_every_public_name_answers_as_it_did(surface, stored, tmp_path):
    answers = library_calls.library_answers(surface["signatures"], stored, tmp_path)
    assert_same_shapes(surface["answers"]["library"], answers)


def test_the_calls_pass_every_argument_and_read_every_class(surface, stored, tmp_path):
    passed = defaultdict(set)
    for name, given in library_calls.calls(stored, tmp_path):
        passed[name] |= given.keys()
    for name, was in surface["signatures"].items():
        if was["parameters"] is not None:
            assert name in passed
            assert was["parameters"].keys() <= passed[name], name
        if "attributes" in was:
            assert f"'kind': '{name}'" in repr(surface["answers"]["library"])


def test_every_command_answers_as_it_did(surface, stored, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    recorded = dict(surface["answers"]["commands"])
    # A seed now gives the lab the game's own route, so a run's events may be any that the release
    # documented: a fighter is "hero" or a position, and a plain strike has no skill.
    others = {"actor": 0, "target": "", "skill": None, "drawn": None}
    for name in recorded:
        if name.startswith("battle ") and "--dungeon" in name and "--json" in name:
            events = recorded[name]
            recorded[name] = events + [{k: others.get(k, v) for k, v in e.items()} for e in events]
    assert_same_shapes(recorded, command_answers(cli, stored))


def test_the_calls_pass_every_flag(surface):
    servers = (" ".join(server_arguments(name, "db", "pack", 0)) for name in ("play", "serve"))
    lines = [*LINES, *servers]
    for name, flags in surface["commands"].items():
        own = [line for line in lines if line.startswith(f"{name} ")]
        assert own, name
        assert set(flags) - set(" ".join(own).split()) == set(), name


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_help_lists_every_command(surface, cli, flag):
    listed = {}
    for name in surface["commands"]:
        *group, word = name.split()
        if tuple(group) not in listed:
            listed[tuple(group)] = cli(*group, flag).out
        assert re.search(rf"^\W*{word}\s", listed[tuple(group)], re.MULTILINE), name


@pytest.mark.parametrize(("server", "call"), [("play", play_answers), ("serve", serve_answers)])
def test_every_route_answers_as_it_did(surface, stored, cli, tmp_path, server, call):
    recorded = dict(surface["answers"][server])
    # `changes_only` now gets the whole view, whose log does not continue an earlier one.
    recorded |= {
        name: recorded[whole]
        for name in recorded
        if server == "play" and (whole := name.replace(" changes", " whole")) in recorded
    }
    assert_same_shapes(recorded, call(cli, stored, tmp_path))


def test_the_calls_reach_every_route_and_every_type_of_command(surface):
    for server, routes in surface["routes"].items():
        called = {" ".join(name.split()[:2]) for name in surface["answers"][server]}
        for route in routes:
            pattern = re.sub(r"{\w+}", ".+", route)
            assert any(re.fullmatch(pattern, each) for each in called), (server, route)
    names = [*surface["answers"]["play"], *surface["answers"]["serve"]]
    sent = {tuple(name.split()[2:4]) for name in names if name.startswith("POST /api/commands")}
    wanted = {(type_, way) for type_ in surface["command_types"] for way in ("whole", "changes")}
    assert wanted - sent == set()


def test_a_shape_allows_new_keys_and_kinds_and_no_other_change():
    log = [{"event": "hit", "amount": 5}, {"event": "miss"}]
    was = shape_of({"gold": 5, "rate": 0.5, "log": log, "ways": ["rest"], "uses": {"1": 3}})
    same = {"gold": 9, "rate": 1, "log": [*log, {"event": "new"}], "ways": ["a"], "uses": {"2": 1}}
    assert not list(shape_differences([was], same | {"title": "new"}))
    changed = {"gold": 9.5, "log": [{"event": "hit"}], "ways": [], "uses": {"1": "3"}}
    assert list(shape_differences([was], changed)) == [
        ".gold was int, and is 9.5",
        ".rate is gone",
        ".log[].amount is gone",
        ".ways has none of the items that it had",
        ".uses[] was int, and is '3'",
    ]
