"""Hints and refusals in words: places and skills, never keys."""

from collections.abc import Iterator

from chronodeck.errors import N_
from chronodeck.puzzle.critique import Critique
from chronodeck.puzzle.guide import Hint
from chronodeck.puzzle.room import Room
from chronodeck.puzzle.room_rules import SHIFTS, skill_of
from chronodeck.text.language import Language

SKILL_NAMES = {
    "anchor": N_("Time Anchor"),
    "rewind": N_("Rewind"),
    "shift": N_("Chrono Shift"),
    "echo": N_("Echo Clone"),
    "gear": N_("Gear Slot"),
}
ERA_NAMES = (N_("past"), N_("present"), N_("future"))

_DEEDS = {
    "anchor": N_("Drop the anchor by the {thing}, {where}."),
    "rewind": N_("Rewind the {thing} from beside it, {where}."),
    "shift": N_("From the spot {where}, shift {way}."),
    "echo": N_("Stand on the {thing} {where} for a while, then leave your echo to hold it."),
    "tour": N_(
        "Stand on the plate {where}, walk to the plate {then}, and have your echo repeat that."
    ),
    "taunt": N_("Taunt the enemy from the spot {where}, and get out of its way."),
    "lure": N_(
        "Taunt the enemy from the spot {where} and get away. Then let your echo repeat the taunt."
    ),
    "gear": N_("Turn the gear {where} to the {era}."),
    "interact": N_("Use the {thing} {where}."),
    "plate": N_("Step on the {thing} {where}."),
    "exit": N_("The way is ready: time your steps to the exit {where}."),
    "undo": N_("There is no way on from here. Undo, or restart the room."),
}
_LIFT_ANCHOR = N_("Drop the anchor on the open floor {where}, to let go of what it holds.")
_FIXTURE_DEEDS = dict.fromkeys(("key", "shard", "seed"), N_("Pick up the {thing} {where}."))
_FIXTURE_DEEDS |= dict.fromkeys(
    ("lock", "pedestal", "soil"), N_("Bring what you carry to the {thing} {where}.")
)
_WAYS = {
    "shift_up": N_("upwards"),
    "shift_down": N_("downwards"),
    "shift_left": N_("leftwards"),
    "shift_right": N_("rightwards"),
}
_THINGS = {
    "door": N_("door"),
    "wall": N_("rubble"),
    "seal": N_("seal"),
    "statue": N_("statue"),
    "tree": N_("tree"),
    "bramble": N_("brambles"),
    "guard": N_("guard"),
    "enemy": N_("beast"),
    "arrow": N_("arrows"),
    "blade": N_("blade"),
    "flame": N_("flames"),
    "bridge": N_("bridge"),
    "platform": N_("platform"),
    "foothold": N_("foothold"),
    "droplet": N_("droplets"),
    "gear": N_("gears"),
    "rust": N_("rusty switch"),
    "plate": N_("plate"),
    "lever": N_("lever"),
    "taunt": N_("taunting spot"),
    "key": N_("key"),
    "shard": N_("shard"),
    "seed": N_("seed"),
    "lock": N_("lock"),
    "pedestal": N_("pedestal"),
    "soil": N_("soil"),
}
ARROWS = {"left": "←", "up": "↑", "down": "↓", "right": "→"}
_ACTIONS = SKILL_NAMES | {
    "wait": N_("Wait"),
    "interact": N_("Use"),
    "era_back": N_("To the past"),
    "era_forward": N_("To the future"),
}
_REFUSALS = {
    "interact": N_("There is nothing to use here. Stand on it first."),
    "rewind": N_("Nothing within a cell of you can be rewound."),
    "shift": N_("Chrono Shift is recharging, or something solid is in the way."),
    "echo": N_("Echo Clone is still recharging."),
    "gear": N_("Stand on a gear, where that era is open to you."),
}
_PLACES = (
    (N_("at the top left"), N_("at the top"), N_("at the top right")),
    (N_("on the left"), N_("in the middle"), N_("on the right")),
    (N_("at the bottom left"), N_("at the bottom"), N_("at the bottom right")),
)


_LURE_AND_PRESS = N_(
    "Taunt the enemy {where}, run to the plate {then}, and have your echo repeat both."
)


def _place(cell: int | None, room: Room) -> str:
    y, x = divmod(cell or 0, room.width)
    return _PLACES[int(3 * (y + 0.5) / room.height)][int(3 * (x + 0.5) / room.width)]


def direction(hint: Hint, room: Room, _: Language) -> str:
    where, then = (_(_place(cell, room)) for cell in (hint.cell, hint.then))
    if hint.deed == "lure" and hint.then is not None:
        return _(_LURE_AND_PRESS, where=where, then=then)
    wording = _LIFT_ANCHOR if hint.deed == "anchor" and not hint.look else _DEEDS[hint.deed]
    wording = _FIXTURE_DEEDS.get(hint.look, wording)
    way = _(_WAYS[hint.action]) if hint.action in _WAYS else ""
    thing = _(_THINGS[hint.look]) if hint.look else ""
    return _(wording, thing=thing, where=where, then=then, way=way, era=_(ERA_NAMES[hint.era]))


def refusal(action: str | None, _: Language) -> str | None:
    """Why an action did nothing. A step into a wall explains itself."""
    wording = action and _REFUSALS.get(skill_of(action) or action)
    return _(wording) if wording else None


def action_name(action: str, _: Language) -> str:
    if action in SHIFTS:
        return ARROWS[SHIFTS[action]] * 2
    return ARROWS.get(action) or _(_ACTIONS[action])


def critique_lines(critique: Critique | None, _: Language) -> Iterator[str]:
    """What a designer may want to change."""
    if critique is None:
        return
    if critique.blind:
        keys = ", ".join(action_name(action, _) for action in critique.blind)
        yield _("It is solved by pressing these keys over and over: {keys}.", keys=keys)
    if critique.one_plan == "yes":
        yield _("One plan solves every seed, so a player can learn it by heart.")
    if critique.unneeded:
        yield _("No solution needs {objects}.", objects=", ".join(critique.unneeded))
