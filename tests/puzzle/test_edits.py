"""The editor's edits, on a room's text."""

import random
import tomllib
from typing import get_args

import pytest
from pydantic import TypeAdapter

from chronodeck.content.rooms.brushes import Brush
from chronodeck.content.rooms.edits import Edit, edited
from chronodeck.content.rooms.reader import puzzle_from_text
from chronodeck.errors import InputError
from chronodeck.game.views.sketch import sketch_view
from chronodeck.puzzle.room_rules import RoomRules
from chronodeck.puzzle.solver import solve

CORRIDOR = '# Why it is so.\nid = "r"  # short\nmap = """\n@......X"""\n'
as_edit = TypeAdapter(Edit).validate_python


def made(*edits, text=CORRIDOR):
    for edit in edits:
        text, _ = edited(text, as_edit(edit))
    return text


def place(brush, *columns):
    return {"do": "place", "brush": brush, "cells": [(x, 0) for x in columns]}


def wire(source, target):
    return {"do": "wire", "source": source, "target": target}


def plan_of(text):
    return solve(RoomRules(puzzle_from_text(text).variants[0])).plan


def test_a_key_wired_through_a_lock_opens_a_gate_and_the_comments_stay():
    text = made(
        *(place("item", 1), place("socket", 2), place("gate", 3)),
        *(wire("item.a", "socket.b"), wire("socket.b", "machine.gate")),
    )
    assert plan_of(text) == ("right", "interact", "right", "interact", *["right"] * 5)
    assert text.startswith('# Why it is so.\nid = "r"  # short\n')


@pytest.mark.parametrize(
    ("edits", "ticks"),
    [
        ([place("crumbling", 1, 2, 3)], 7),
        ([place("crumbling", 1, 2, 3, 4)], 0),
        ([place("bridge", 2, 3)], 0),
        ([place("bridge", 2), {"do": "change", "key": "skills", "value": ["rewind"]}], 8),
        ([place("lever", 1), place("timed-gate", 6), wire("sensor.a", "machine.timed-gate")], 8),
        ([place("enemy", 4)], 0),
    ],
)
def test_what_a_brush_paints_works_as_its_name_says(edits, ticks):
    assert len(plan_of(made(*edits))) == ticks


def test_an_object_that_is_painted_over_or_removed_takes_its_wires_with_it():
    text = made(place("lever", 1), place("gate", 3), wire("sensor.a", "machine.gate"))
    left = tomllib.loads(made({"do": "paint", "symbol": "#", "cells": [(1, 0)]}, text=text))
    assert (left.get("sensor", {}), "inputs" in left["machine"]["gate"]) == ({}, False)
    left = tomllib.loads(made({"do": "remove", "path": "machine.gate"}, text=text))
    assert (left["map"], left.get("machine", {})) == ("@a.....X", {})


def test_any_edits_of_any_room_leave_one_that_can_be_drawn_or_are_refused(bundled):
    rng, done = random.Random(1), 0
    for file in rng.sample(sorted(bundled.room_folders[0].glob("*.toml")), 12):
        view = sketch_view(file.read_text(), None, 1, 0, "en")
        for _ in range(12):
            width, height = view["ground"]["width"], view["ground"]["height"]
            cells = [(rng.randrange(width), rng.randrange(height)) for _ in range(2)]
            one, other = rng.choices([each["path"] for each in view["objects"]] or [""], k=2)
            edits = [
                {"do": "paint", "symbol": rng.choice("#._@X"), "cells": cells},
                {"do": "place", "brush": rng.choice(get_args(Brush)), "cells": cells},
                {"do": "remove", "path": one},
                {"do": "change", "path": one, "key": "era", "value": ["past"]},
                {"do": "resize", "width": width + rng.choice((-1, 1)), "height": height},
                wire(one, other),
            ]
            try:
                view = sketch_view(view["text"], as_edit(rng.choice(edits)), 1, 0, "en")
            except InputError:
                continue
            done += 1
            assert [f for f in view["faults"] if "no cell" in f or "leads to nothing" in f] == []
    assert done > 100
