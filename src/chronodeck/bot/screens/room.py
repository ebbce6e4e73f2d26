"""The screen of a puzzle room: a picture, and a button for each action."""

from discord import ButtonStyle

from chronodeck.bot.painting import painted
from chronodeck.bot.screen import Button, Screen, lines, safe
from chronodeck.bot.session import Session
from chronodeck.game.rooms.stepped_room import HINT, RESTART, SKIP, UNDO
from chronodeck.play import RoomView
from chronodeck.puzzle import room_rules
from chronodeck.puzzle.room import ANCHOR, ECHO, GEAR, REWIND, SHIFT
from chronodeck.text.room_words import ARROWS


def room_screen(session: Session, room: RoomView) -> Screen:
    _ = session.language
    figures = [_("Moves {moves} · par {par}", moves=room["moves"], par=room["par"]), room["era"]]
    text = lines([room["intro"], " · ".join(filter(None, figures))])
    told = [*(notice["text"] for notice in room["notices"]), *room["remarks"]]
    onward = [[Button(_("Continue"), "adventure", style=ButtonStyle.primary)]]
    return Screen(
        safe(room["name"]),
        "\n".join([text, *(f"**{safe(line)}**" for line in told)]),
        rows=onward if room["passed"] else _controls(session, room),
        stamp=room["serial"],
        picture=painted(room["picture"]),
        in_draft=session.in_draft,
    )


def _controls(session: Session, room: RoomView) -> list[list[Button]]:
    _, skills = session.language, {skill["id"]: skill["name"] for skill in room["skills"]}

    def act(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, "room", action, style, action not in room["actions"])

    def cast(label: str, action: str) -> Button:
        return act(label, action, ButtonStyle.success)

    moves = [act(arrow, way, ButtonStyle.primary) for way, arrow in ARROWS.items()]
    moves.append(act(_("Wait"), room_rules.WAIT))
    shifts = [
        cast(f"⚡{arrow}", f"shift_{way}") for way, arrow in ARROWS.items() if SHIFT in skills
    ]
    deeds = [act(_("Use"), room_rules.INTERACT)]
    deeds += [cast(skills[name], name) for name in (ANCHOR, REWIND, ECHO) if name in skills]
    if GEAR in skills:
        deeds += [
            cast(f"⏪ {skills[GEAR]}", room_rules.ERA_BACK),
            cast(f"⏩ {skills[GEAR]}", room_rules.ERA_FORWARD),
        ]
    help_ = [act(_("Undo"), UNDO), act(_("Restart"), RESTART), act(f"💡 {_('Hint')}", HINT)]
    help_ += [act(_("Skip this room"), SKIP)] if SKIP in room["actions"] else []
    help_.append(Button(_("Back"), "adventure"))
    return [moves, shifts, deeds, help_]
