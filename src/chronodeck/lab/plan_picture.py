"""A plan as one animated SVG, drawn with the game's own sprites."""

from collections.abc import Iterable, Sequence
from html import escape

from chronodeck.content import room_picture
from chronodeck.content.room_picture import Sprite
from chronodeck.content.rooms import Puzzle
from chronodeck.puzzle.attempt import Attempt
from chronodeck.puzzle.room import ERAS
from chronodeck.puzzle.world import World

_CELL = 48
_CAPTION = 32
_SECONDS_A_TICK = 0.35
_TICKS_ON_THE_END = 4


def plan_picture(puzzle: Puzzle, plan: Sequence[str], sprite_sheet: str) -> str:
    world = World(puzzle.variants[0])
    room, attempt = world.room, Attempt(world)
    width, height = room.width * _CELL, room.height * _CELL
    total = len(plan) + _TICKS_ON_THE_END
    terrains = (room_picture.terrain_sprites(room, puzzle.theme, era) for era in range(len(ERAS)))
    grounds = [
        f'<g id="ground-{n}">{_uses(each, room.width)}</g>' for n, each in enumerate(terrains)
    ]
    frames = []
    for tick, action in enumerate(["start", *plan]):
        if tick:
            attempt.act(action)
        reach = room_picture.markings(world, attempt.state, attempt.anchor)["reach"]
        shading = "".join(
            f'<rect {_box(cell, room.width)} fill="#4aa3ff" opacity=".3"/>' for cell in reach
        )
        sprites = room_picture.object_sprites(world, attempt.state, attempt.anchor)
        until = 1 if tick == len(plan) else (tick + 1) / total
        frames.append(
            f'<g display="{"none" if tick else "inline"}">'
            f'<animate attributeName="display" values="none;inline;none" calcMode="discrete" '
            f'keyTimes="0;{tick / total:.5f};{until:.5f}" dur="{total * _SECONDS_A_TICK:.2f}s" '
            f'repeatCount="indefinite"/><use href="#ground-{attempt.state.era}"/>{shading}'
            f"{_uses(sprites, room.width)}"
            f'<text x="8" y="{height + 22}" fill="#ece8f5">{tick}/{len(plan)} {action}</text></g>'
        )
    symbols = sprite_sheet[sprite_sheet.index("<symbol") : sprite_sheet.rindex("</svg>")]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height + _CAPTION}" '
        f'font-family="sans-serif" font-size="16"><title>{escape(puzzle.name.en)}</title>'
        f"<defs>{symbols}{''.join(grounds)}</defs>"
        f'<rect width="100%" height="100%" fill="#14121f"/>{"".join(frames)}</svg>\n'
    )


def _box(cell: int, room_width: int) -> str:
    y, x = divmod(cell, room_width)
    return f'x="{x * _CELL}" y="{y * _CELL}" width="{_CELL}" height="{_CELL}"'


def _uses(sprites: Iterable[Sprite], room_width: int) -> str:
    uses = []
    for sprite in sprites:
        y, x = divmod(sprite.cell, room_width)
        centre = f"{(x + 0.5) * _CELL:g} {(y + 0.5) * _CELL:g}"
        extras = f' transform="rotate({sprite.turn * 90} {centre})"' if sprite.turn else ""
        extras += f' color="{sprite.tint}"' if sprite.tint else ""
        extras += ' opacity=".55"' if sprite.key == "echo" else ""
        uses.append(f'<use href="#{sprite.look}" {_box(sprite.cell, room_width)}{extras}/>')
    return "".join(uses)
