"""Pictures for Discord, which shows no SVG."""

from base64 import b64encode
from functools import cache, lru_cache
from multiprocessing.pool import Pool

from resvg_py import svg_to_bytes

from chronodeck.errors import InputError
from chronodeck.game.service import Game
from chronodeck.lab.runner.workers import start_workers

_LONGEST_PAINTING = 30  # seconds
_THUMBNAIL = 'width="160" height="160"'


def painted(svg: str) -> bytes:
    return _painter().apply_async(_paint, (svg,)).get(_LONGEST_PAINTING)


@lru_cache(256)
def thumbnail(game: Game, kind: str, id_: object) -> bytes | None:
    """The pack's own picture of a thing. It is small, since every edit sends it again."""
    if (name := game.gallery.names[kind].get(str(id_))) is None:
        return None
    try:
        data, media_type = game.gallery.read(name)
    except InputError:
        return None
    image = f'<image {_THUMBNAIL} href="data:{media_type};base64,{b64encode(data).decode()}"/>'
    return painted(f'<svg xmlns="http://www.w3.org/2000/svg" {_THUMBNAIL}>{image}</svg>')


@cache
def _painter() -> Pool:
    """Painting holds the interpreter's lock, so in a thread it would still stop the event loop."""
    return start_workers(1)


def _paint(svg: str) -> bytes:
    return bytes(svg_to_bytes(svg_string=svg, skip_system_fonts=True))
