"""A plan as one animated SVG, drawn with the game's own sprites."""

from collections.abc import Sequence
from html import escape

from chronodeck.content.rooms.reader import Puzzle
from chronodeck.pictures import room_sprites, room_svg
from chronodeck.puzzle.attempt import Attempt
from chronodeck.puzzle.room import ERAS
from chronodeck.puzzle.room_rules import RoomRules

_CAPTION = 32
_SECONDS_A_TICK = 0.35
_TICKS_ON_THE_END = 4


def plan_picture(puzzle: Puzzle, plan: Sequence[str]) -> str:
    rules = RoomRules(puzzle.variants[0])
    room, attempt = rules.room, Attempt(rules)
    width, height = room.width * room_svg.CELL, room.height * room_svg.CELL
    total = len(plan) + _TICKS_ON_THE_END
    terrains = (room_sprites.terrain_sprites(room, puzzle.theme, era) for era in range(len(ERAS)))
    grounds = [
        f'<g id="ground-{n}">{room_svg.uses(each, room.width)}</g>'
        for n, each in enumerate(terrains)
    ]
    frames = []
    for tick, action in enumerate(["start", *plan]):
        if tick:
            attempt.act(action)
        until = 1 if tick == len(plan) else (tick + 1) / total
        frames.append(
            f'<g display="{"none" if tick else "inline"}">'
            f'<animate attributeName="display" values="none;inline;none" calcMode="discrete" '
            f'keyTimes="0;{tick / total:.5f};{until:.5f}" dur="{total * _SECONDS_A_TICK:.2f}s" '
            f'repeatCount="indefinite"/><use href="#ground-{attempt.state.era}"/>'
            f"{room_svg.objects(attempt)}"
            f'<text x="8" y="{height + 22}" fill="#ece8f5">{tick}/{len(plan)} {action}</text></g>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height + _CAPTION}" '
        f'font-family="sans-serif" font-size="16"><title>{escape(puzzle.name.en)}</title>'
        f"<defs>{room_svg.symbols()}{''.join(grounds)}</defs>"
        f'<rect width="100%" height="100%" fill="#14121f"/>{"".join(frames)}</svg>\n'
    )
