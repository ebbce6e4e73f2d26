"""A room's sprites as SVG, for pictures that are made outside the browser."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from chronodeck.pictures import room_sprites
from chronodeck.pictures.room_sprites import Sprite
from chronodeck.puzzle.attempt import Attempt

CELL = 48


@cache
def symbols() -> str:
    sheet = (files("chronodeck") / "web/static/art/room-art.svg").read_text("utf-8")
    return sheet[sheet.index("<symbol") : sheet.rindex("</svg>")]


def box(cell: int, room_width: int) -> str:
    y, x = divmod(cell, room_width)
    return f'x="{x * CELL}" y="{y * CELL}" width="{CELL}" height="{CELL}"'


def uses(sprites: Iterable[Sprite], room_width: int) -> str:
    found = []
    for sprite in sprites:
        y, x = divmod(sprite.cell, room_width)
        centre = f"{(x + 0.5) * CELL:g} {(y + 0.5) * CELL:g}"
        extras = f' transform="rotate({sprite.turn * 90} {centre})"' if sprite.turn else ""
        extras += f' color="{sprite.tint}"' if sprite.tint else ""
        extras += ' opacity=".55"' if sprite.key == "echo" else ""
        found.append(f'<use href="#{sprite.look}" {box(sprite.cell, room_width)}{extras}/>')
    return "".join(found)


def objects(attempt: Attempt) -> str:
    """All that stands on the ground now, over where the anchor works or what it slows."""
    moment, width = (attempt.rules, attempt.state, attempt.anchor), attempt.rules.room.width
    marked = room_sprites.markings(attempt.rules, attempt.state)
    cells, opacity = (marked["slowed"], ".45") if marked["slowed"] else (marked["reach"], ".25")
    shading = "".join(f'<rect {box(c, width)} fill="#4aa3ff" opacity="{opacity}"/>' for c in cells)
    return shading + uses(room_sprites.object_sprites(*moment), width)


def picture(attempt: Attempt, theme: str, marked: int | None) -> str:
    """The whole room at this moment, with a frame round the cell that a hint means."""
    room = attempt.rules.room
    parts = [uses(room_sprites.terrain_sprites(room, theme, attempt.state.era), room.width)]
    for zone in room.zones:
        colour = "#ff9d4a" if zone.speed > 1 else "#7fd6ff"
        parts += [f'<rect {box(c, room.width)} fill="{colour}" opacity=".22"/>' for c in zone.cells]
    parts.append(objects(attempt))
    if marked is not None:
        frame = 'rx="8" fill="none" stroke="#ffd95a" stroke-width="5"'
        parts.append(f"<rect {box(marked, room.width)} {frame}/>")
    size = f'width="{room.width * CELL}" height="{room.height * CELL}"'
    body = f"<defs>{symbols()}</defs>{''.join(parts)}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'
