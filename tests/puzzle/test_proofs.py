import json
import subprocess
from collections import Counter
from xml.etree import ElementTree

import pytest

from chronodeck.content.rooms.folders import read_rooms
from chronodeck.content.rooms.reader import puzzle_from_text
from chronodeck.puzzle.encodings import Rehearsed
from chronodeck.puzzle.room_rules import RoomRules
from chronodeck.puzzle.solver import search
from chronodeck.tables.findings import Findings
from tests.puzzle.rooms import BRIDGE, FAST_DOOR, TWO_PLATES, plates, text

EXAMPLES = "broken-bridge rusty-switch timed-bridge fast-door rotating-platform arrows dual-switch lure gap spike-floor sealed-door sapling statue"
MOTIFS = {
    "decay": "crumbling-floor dead-tree fast-enemy",
    "still": "still-droplets slow-enemy gears-in-step",
    "unstable": "varying-speed random-time boundaries",
}


@pytest.fixture
def verify(cli, tmp_path):
    def run(room, *options):
        (tmp_path / "room.toml").write_text(room)
        ran = cli("puzzle", "verify", tmp_path / "room.toml", "--json", *options)
        return (ran.code, ran.json["rooms"][0]) if ran.out else (ran.code, ran.err)

    return run


def test_a_room_is_proved_with_its_shortest_plan(verify):
    code, room = verify(text("@L....DX", "anchor", FAST_DOOR))
    # Five steps, the anchor, four steps back, the lever, and six to the exit.
    assert (code, room["solvable"], room["ticks"], room["needs"]) == (
        0,
        "yes",
        17,
        {"anchor": "yes"},
    )
    assert (room["shortest"], room["playable"]) == ("yes", "yes")


def test_an_unsolvable_room_or_an_unnecessary_skill_exits_one(verify):
    code, room = verify(text("@__X", "shift"))
    assert (code, room["solvable"], room["ticks"]) == (1, "no", None)
    assert room["needs"] == {"shift": "unknown"}
    code, room = verify(text("@L.DX", "anchor", FAST_DOOR))
    assert (code, room["solvable"], room["needs"]) == (1, "yes", {"anchor": "no"})


def test_a_search_past_its_cap_says_unknown_and_never_no(verify):
    code, room = verify(text("@L....DX", "anchor", FAST_DOOR), "--cap", 3)
    assert (code, room["solvable"], room["needs"]) == (1, "unknown", {"anchor": "unknown"})


@pytest.mark.parametrize(("frames", "playable"), [(4, "no"), (5, "yes")])
def test_a_room_is_playable_by_hand_only_with_two_ticks_to_spare(verify, frames, playable):
    _, room = verify(text("@bbX", "rewind", BRIDGE.replace("repeat = 6", f"repeat = {frames}")))
    assert (room["solvable"], room["playable"]) == ("yes", playable)


def test_plates_too_far_apart_are_proved_impossible(verify):
    assert verify(text("A@" + "." * 9 + "BDX", "echo", TWO_PLATES))[1]["solvable"] == "yes"
    assert verify(text("A@" + "." * 10 + "BDX", "echo", TWO_PLATES))[1]["solvable"] == "no"


def test_a_plan_that_standing_still_cannot_find_is_found_all_the_same(verify):
    flame = '[machine.flame]\nframes = [{ repeat = 4 }, { hazard = "AB" }]\n'
    assert verify(text("A@BDX", "echo", TWO_PLATES + flame))[1]["solvable"] == "yes"


def test_exact_finds_an_echo_plan_shorter_than_standing_still(verify):
    room = text("@A....BDX", "echo", TWO_PLATES)
    still, exact = verify(room)[1], verify(room, "--exact")[1]
    # Cast on tick 2, the echo reaches the first plate on tick 13; two steps then remain.
    assert (exact["ticks"], exact["shortest"]) == (15, "yes")
    assert (still["ticks"], still["shortest"]) == (12 + 1 + 7, "unknown")


def test_a_room_with_seeds_must_hold_for_each(verify):
    door = '[machine.D]\nrandom = { choices = [0, 10], length = 1 }\nframes = [{ solid = "D" }, {}]'
    answers = {
        seed: verify(text("@DX", "", door, top=f"seeds = [{seed}]"))[1]["solvable"]
        for seed in range(8)
    }
    assert set(answers.values()) == {"yes", "no"}
    assert verify(text("@DX", "", door, top=f"seeds = {list(answers)}"))[1]["solvable"] == "no"


@pytest.mark.parametrize(
    ("room", "words"),
    [
        (text("@.X .."), "map, line 2: It is ragged"),
        (text("@.."), "no exit"),
        (text("@@X"), "one start"),
        (
            text("@DX", "", FAST_DOOR.split("\n", 2)[2]),
            "machine.D.inputs: The wire leads to nothing",
        ),
        (
            text("@LDX", "", FAST_DOOR + "imune = true"),
            "machine.D.imune: Unknown key. Did you mean 'immune'?",
        ),
        (text("@.X", "", plates("Q")), "sensor.Q: The map has no cell 'Q'"),
        (text("@.X", "", needs="echo"), "not among the skills"),
        (text("@" + "." * 60 + "X"), "too large"),
        (text("@aX", "", '[machine.m]\nframes = [{ solid = "a", repeat = 400 }, {}]'), "too large"),
        (
            text(
                "@abX",
                "",
                '[machine.m]\nframes = [{ solid = "ab" }]\n[zone.z]\narea = [0, 0, 2, 1]\nrate = 5',
            ),
            "straddles",
        ),
        ("id = ", "Broken TOML"),
    ],
)
def test_a_bad_room_is_refused_with_file_place_and_cause(verify, room, words):
    code, message = verify(room)
    assert (code, "room.toml: " in message) == (2, True)
    assert words in message


def test_solve_draws_the_plan(cli, tmp_path):
    (tmp_path / "room.toml").write_text(text("@_X", "shift", top='name = "<&>"'))
    ran = cli(
        "puzzle", "solve", tmp_path / "room.toml", "--picture", tmp_path / "plan.svg", "--json"
    )
    picture = ElementTree.parse(tmp_path / "plan.svg")
    assert ran.json["plan"] == ["shift_right"]
    assert [each.text for each in picture.findall(".//{*}text")] == ["0/1 start", "1/1 shift_right"]
    symbols = {f"#{each.get('id')}" for each in picture.iter()}
    assert {use.get("href") for use in picture.findall(".//{*}use")} <= symbols


def test_verify_tells_of_blind_patterns_and_of_objects_that_nothing_needs(verify):
    _, room = verify(text("@bbX A###", "rewind", BRIDGE + plates("A"), needs=""))
    assert (room["blind"], room["unneeded"]) == (["rewind", "right"], ["sensor.A"])
    _, room = verify(text("@L....DX", "anchor", FAST_DOOR))
    assert (room["blind"], room["unneeded"], room["moves"]) == ([], [], 17)


def test_one_plan_serves_every_seed_of_a_door_but_not_of_a_bridge(verify):
    def one_plan(frames):
        machine = f"[machine.m]\nrandom = {{ choices = [0, 10], length = 2 }}\nframes = {frames}\n"
        rooms = {s: text("@mX", "", machine, top=f"seeds = [{s}]") for s in range(20)}
        rates = {puzzle_from_text(t).variants[0].machines[0].rates: s for s, t in rooms.items()}
        seeds = [rates[0, 10], rates[10, 10]]
        return verify(text("@mX", "", machine, top=f"seeds = {seeds}"))[1]["one_plan"]

    # At full speed frame 1 of 4 shows on ticks 1, 5, 9…, and at half speed on ticks 2, 3, 10, 11…
    assert one_plan('[{}, { floor = "m" }, { repeat = 2 }]') == "no"
    assert one_plan('[{ solid = "m" }, {}, { solid = "m", repeat = 2 }]') == "yes"


def test_every_bundled_room_is_proved_and_playable_by_hand(installed, bundled):
    ran = subprocess.run(
        [installed / "chronodeck", "puzzle", "verify", "--json"], capture_output=True, check=True
    )
    proofs = {room["id"]: room for room in json.loads(ran.stdout)["rooms"]}
    rooms = read_rooms(bundled.room_folders, Findings())
    assert len(proofs) == len(rooms) == 51
    for room in proofs.values():
        assert room["needs"], room["id"]
        assert {room["solvable"], room["playable"], *room["needs"].values()} == {"yes"}, room["id"]
    assert proofs["fickle-gates"]["one_plan"] == "no"
    challenges = [room for room in rooms.values() if room.optional]
    assert len({room.shows for room in challenges}) == len(challenges) == 12
    for room in challenges:
        proof = proofs[room.id]
        assert (len(room.skills) >= 3, proof["moves"] >= 30, proof["blind"]) == (True, True, [])


@pytest.mark.parametrize("room_id", ["relay", "duet"])
def test_an_echo_that_stands_still_does_not_solve(bundled, room_id):
    rules = RoomRules(read_rooms(bundled.room_folders, Findings())[room_id].variants[0])
    assert search(Rehearsed(rules), rules.start(), 60_000).answer == "no"


def test_the_bundled_rooms_cover_the_design_and_each_theme_teaches_before_it_tests(bundled):
    rooms = list(read_rooms(bundled.room_folders, Findings()).values())
    shown = Counter(tag for room in rooms for tag in room.shows)
    assert [tag for tag in EXAMPLES.split() if not shown[tag]] == []
    assert sum(len(room.needs) > 1 and "combination" in room.shows for room in rooms) >= 14
    for theme, motifs in MOTIFS.items():
        own = [room for room in rooms if room.theme == theme and not room.optional]
        assert set(motifs.split()) <= {tag for room in own for tag in room.shows}
        taught = set()
        for room in own:
            taught |= set(room.needs) if len(room.needs) == 1 else set()
            assert set(room.needs) <= taught, room.id
