"""The screen of a puzzle room: a picture, and a button for each action."""

from functools import cache
from multiprocessing.pool import Pool

from discord import ButtonStyle
from resvg_py import svg_to_bytes

from chronodeck.bot.screen import Button, Screen, lines, safe
from chronodeck.bot.session import Session
from chronodeck.game.rooms import stepped_room
from chronodeck.game.rooms.stepped_room import SteppedRoom
from chronodeck.game.views.room import failure
from chronodeck.lab.runner.workers import start_workers
from chronodeck.pictures import room_sprites, room_svg
from chronodeck.puzzle import room_rules
from chronodeck.puzzle.guide import moves_in
from chronodeck.puzzle.room import ANCHOR, ECHO, GEAR, REWIND, SHIFT
from chronodeck.text import room_words

HINT = "hint"
_LONGEST_PAINTING = 30  # seconds


def room_screen(session: Session, room: SteppedRoom, with_hint: bool = False) -> Screen:
    _, attempt = session.language, room.attempt
    session.hear(room.notices)
    hint = None
    if with_hint and attempt.is_running:
        hint = room.guide().hint(attempt.state)
    text = [
        _.name(room.puzzle.intro),
        _("Moves {moves} · par {par}", moves=moves_in(attempt.actions), par=room.par),
    ]
    if GEAR in room.puzzle.skills:
        text[-1] += f" · {_(room_words.ERA_NAMES[attempt.state.era])}"
    told = session.told()
    told += filter(None, [failure(attempt, session.say), room_words.refusal(attempt.refused, _)])
    told += [f"💡 {room_words.direction(hint, attempt.rules.room, _)}"] if hint else []
    if with_hint and attempt.is_running and hint is None:
        told.append(_("No hint from here. Undo a few moves."))
    onward = [[Button(_("Continue"), "adventure", style=ButtonStyle.primary)]]
    return Screen(
        safe(_.name(room.puzzle.name)),
        "\n".join([lines(text), *(f"**{safe(line)}**" for line in told)]),
        rows=onward if room.is_passed else _controls(session, room),
        stamp=room.serial,
        picture=_picture(room, hint.cell if hint else None),
        in_draft=session.in_draft,
    )


def _controls(session: Session, room: SteppedRoom) -> list[list[Button]]:
    _, attempt, skills = session.language, room.attempt, room.puzzle.skills
    legal = attempt.rules.legal_actions(attempt.state) if attempt.is_running else ()

    def act(label: str, action: str, style: ButtonStyle = ButtonStyle.success) -> Button:
        return Button(label, "room", action, style, action not in legal)

    def skill(name: str) -> str:
        return _(room_words.SKILL_NAMES[name])

    moves = [act(arrow, way, ButtonStyle.primary) for way, arrow in room_words.ARROWS.items()]
    moves.append(act(_("Wait"), room_rules.WAIT, ButtonStyle.secondary))
    shifts = [
        act(f"⚡{arrow}", f"shift_{way}")
        for way, arrow in room_words.ARROWS.items()
        if SHIFT in skills
    ]
    deeds = [act(_("Use"), room_rules.INTERACT, ButtonStyle.secondary)]
    deeds += [act(skill(name), name) for name in (ANCHOR, REWIND, ECHO) if name in skills]
    if GEAR in skills:
        deeds += [
            act(f"⏪ {skill(GEAR)}", room_rules.ERA_BACK),
            act(f"⏩ {skill(GEAR)}", room_rules.ERA_FORWARD),
        ]
    help_ = [
        Button(_("Undo"), "room", stepped_room.UNDO, disabled=not attempt.actions),
        Button(_("Restart"), "room", stepped_room.RESTART, disabled=not attempt.actions),
        Button(f"💡 {_('Hint')}", "room", HINT),
    ]
    help_ += [Button(_("Skip this room"), "room", stepped_room.SKIP)] if room.may_skip else []
    help_.append(Button(_("Back"), "adventure"))
    return [moves, shifts, deeds, help_]


def _picture(room: SteppedRoom, marked: int | None) -> bytes:
    plan, state = room.attempt.rules.room, room.attempt.state
    ground = room_svg.uses(
        room_sprites.terrain_sprites(plan, room.puzzle.theme, state.era), plan.width
    )
    for zone in plan.zones:
        colour = "#ff9d4a" if zone.speed > 1 else "#7fd6ff"
        boxes = (room_svg.box(cell, plan.width) for cell in zone.cells)
        ground += "".join(f'<rect {box} fill="{colour}" opacity=".22"/>' for box in boxes)
    mark = ""
    if marked is not None:
        box = room_svg.box(marked, plan.width)
        mark = f'<rect {box} rx="8" fill="none" stroke="#ffd95a" stroke-width="5"/>'
    size = f'width="{plan.width * room_svg.CELL}" height="{plan.height * room_svg.CELL}"'
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}><defs>{room_svg.symbols()}</defs>'
        f"{ground}{room_svg.objects(room.attempt)}{mark}</svg>"
    )
    return _painter().apply_async(_paint, (svg,)).get(_LONGEST_PAINTING)


@cache
def _painter() -> Pool:
    """Painting holds the interpreter's lock, so in a thread it would still stop the event loop."""
    return start_workers(1)


def _paint(svg: str) -> bytes:
    return bytes(svg_to_bytes(svg_string=svg, skip_system_fonts=True))
