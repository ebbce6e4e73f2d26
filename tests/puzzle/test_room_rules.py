import pytest

from tests.puzzle.rooms import BRIDGE, CRUMBLING, FAST_DOOR, TWO_PLATES, after, plates, rules


def ticks_open(room, keys):
    door = room.room.machines[0].cells
    return sum(door.isdisjoint(room.scene(after(room, keys + "." * n)).solid) for n in range(40))


def test_the_anchor_makes_a_half_second_door_last_five_seconds():
    room = rules("@LDX", "anchor", FAST_DOOR)
    assert (ticks_open(room, "Ri"), ticks_open(room, "Rai")) == (2, 20)


def test_the_anchor_reaches_three_by_three_moves_when_cast_again_and_spares_the_immune():
    room = rules("@L.DX .....", "anchor", FAST_DOOR)
    assert [after(room, keys).anchored for keys in ("Ra", "RRDa", "RRaLa")] == [0, 1, 0]
    assert after(rules("@LDX", "anchor", FAST_DOOR + "immune = true"), "Ra").anchored == 0


def test_an_illegal_action_is_a_wait():
    room = rules("@LDX", "", FAST_DOOR)
    assert after(room, "RRUare>p") == after(room, "R.......")


def test_a_closing_door_only_blocks_entry():
    assert after(rules("@LDX", "", FAST_DOOR), "RiR....R").status == "solved"


def test_rewind_restores_a_bridge_for_a_while_but_not_from_on_it():
    room = rules("@bbX", "rewind", BRIDGE)
    assert [after(room, keys).status for keys in ("R", "rRRR", "rR.....", "rR..r..")] == [
        "fell",
        "solved",
        "fell",
        "fell",
    ]


def test_a_rusty_switch_works_only_once_rewound():
    rust = '[machine.rust]\ndrive = "once"\nrate = 0\nrewindable = true\nframes = [{ enables = "L" }, {}]'
    room = rules("@LDX", "rewind", FAST_DOOR + rust)
    assert [after(room, keys).status for keys in ("RiRR", "rRiRR")] == ["playing", "solved"]


def test_a_shift_is_exactly_two_cells_over_a_pit_and_never_through_a_solid():
    assert after(rules("@_X", "shift"), ">").status == "solved"
    assert after(rules("@__X", "shift"), ">").status == "fell"
    assert [after(rules(row, "shift", FAST_DOOR), ">").cell for row in ("@DLX", "@#LDX")] == [0, 0]


@pytest.mark.parametrize(
    ("keys", "status"),
    [(">>>", "solved"), (">...>...>", "solved"), (">....", "struck"), (">R", "struck")],
)
def test_a_chain_of_shifts_is_safe_for_three_waits_at_a_time(keys, status):
    assert after(rules("@^^^^^X", "shift"), keys).status == status


def test_three_shifts_chain_and_then_four_ticks_cool_down():
    room = rules("@...........X", "shift")
    assert after(room, ">>>>").cell == 6
    assert [after(room, ">R" + "." * waits + ">").cell for waits in (3, 4)] == [3, 5]


def test_the_echo_replays_three_seconds_oldest_first_and_cools_down_for_six():
    room = rules("@...X", "echo")
    walk = "RRRL" + "." * 8
    assert [after(room, walk + "e" + "." * n).echo[:1] for n in (0, 1, 2, 3, 11, 12)] == [
        (1,),
        (2,),
        (3,),
        (2,),
        (2,),
        (),
    ]
    assert ["echo" in room.legal_actions(after(room, "e" + "." * n)) for n in (22, 23)] == [
        False,
        True,
    ]


def test_two_plates_at_once_open_a_latch_for_good():
    room = rules("A@..BDX", "echo", TWO_PLATES)
    assert after(room, "L" + "." * 11 + "eRRRR" + "." * 30 + "RR").status == "solved"
    assert after(room, "LRRRRRR").status == "playing"


def test_a_hold_machine_runs_back_without_its_signal():
    gate = (
        plates("P")
        + '[machine.D]\ndrive = "hold"\ninputs = ["P"]\nframes = [{ solid = "D", repeat = 3 }, {}]'
    )
    room = rules("@P.DX", "", gate)
    assert [after(room, keys).clocks for keys in ("R", "R.....", "R.....L", "R..L...")] == [
        (10,),
        (30,),
        (20,),
        (0,),
    ]


def test_a_fuse_starts_on_the_first_step_and_never_stops():
    room = rules("@FX", "", CRUMBLING)
    assert [after(room, keys).status for keys in ("." * 20 + "RR", "RL....R")] == ["solved", "fell"]


def test_a_carrier_moves_its_rider_and_throws_it_when_too_fast():
    ferry = '[machine.ferry]\ncarry = true\nrate = {}\nframes = [{{ floor = "a", repeat = 3 }}, {{ floor = "b" }}, {{ floor = "c" }}]'
    assert after(rules("@abcX", "", ferry.format(10)), "R...R").status == "solved"
    assert after(rules("@abcX", "", ferry.format(20)), "R").status == "fell"


def test_a_fast_hazard_strikes_in_the_frames_that_it_passes():
    blade = '[machine.blade]\nrate = 20\nframes = [{}, { hazard = "a" }, {}, {}]'
    assert after(rules("@aX", "", blade), "R").status == "struck"


def test_an_arrow_cannot_be_walked_through():
    arrow = '[machine.arrow]\nframes = [{}, { hazard = "b" }, { hazard = "a" }]'
    assert after(rules("@abX", "", arrow), "RR").status == "struck"


ERAS = """
[item.K]
era = "future"
sets = "shard"
[socket.S]
if = ["shard"]
sets = "whole"
[machine.D]
if = ["!whole"]
frames = [{ solid = "D" }]
"""


def test_items_stay_in_hand_and_a_flag_holds_in_its_era_and_later():
    room = rules("@K*SDX", "gear", ERAS)
    fetch = "RRfLiR"
    assert after(room, fetch + "ppRiLfRRR").status == "solved"
    assert after(room, fetch + "RiLpRRR").status == "playing"
    assert after(room, "RiRRiRR").status == "playing"


def test_the_gear_works_only_on_its_cell_and_not_into_a_solid():
    room = rules("@*X", "gear", '[machine.rock]\nera = "past"\nframes = [{ solid = "*" }]')
    assert [after(room, keys).era for keys in ("f", "Rf", "Rff", "Rp")] == [1, 2, 2, 1]


def test_a_zone_gives_its_rate_and_a_list_of_rates_repeats():
    loop = '[machine.m]\nframes = [{ hazard = "a", repeat = 9 }]\n'
    assert after(
        rules("@.aX", "", loop + "[zone.z]\narea = [2, 0, 1, 1]\nrate = 5"), "..."
    ).clocks == (15,)
    assert after(rules("@.aX", "", loop + "rate = [5, 20]"), "...").clocks == (30,)


def test_an_anchor_holds_what_another_era_has_in_its_reach():
    room = rules("@L*DX", "anchor gear", FAST_DOOR + 'era = "past"')
    assert after(room, "RRap").anchored == after(room, "RRpa").anchored == 1
