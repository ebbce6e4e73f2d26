"""How each element and keyword is drawn: as its pack says, as the bundled art has it, or plain."""

import re
from functools import cache
from importlib.resources import files
from typing import TypedDict

from chronodeck.battle.model.elements import Look
from chronodeck.text.describe import Describer

_NEUTRAL = "#b7aede"
# The colours of the bundled paintings.
_PAINTED = {
    "physical": "#cdbfa8",
    "fire": "#ff8a5c",
    "ice": "#93dcf5",
    "lightning": "#f5d94f",
    "water": "#62a8ff",
    "holy": "#ffe9b8",
    "dark": "#bb8cf5",
}
_ICON_GROUPS = ("kw", "el", "type", "ui")
_LEAST_LUMINANCE = 0.29  # this has a contrast of 4.5 or more on the pages' lightest panel


class LookView(TypedDict):
    element: str  # a keyword's, or the element itself
    colour: str  # empty for a keyword that takes the colour of where it stands
    symbol: str  # of the bundled icons; where it is empty, `letters` are drawn
    letters: str  # an emoji or a letter or two
    painting: str  # of the bundled card art, or empty


def look_views(say: Describer) -> dict[str, LookView]:
    vocabulary = say.rules.vocabulary
    views: dict[str, LookView] = {}
    for element in vocabulary.elements:
        name, own = element.name, f"el-{element.name}"
        views[name] = _view(name, element.look, own, say.term(name))
        views[name]["colour"] = views[name]["colour"] or _PAINTED.get(name, _NEUTRAL)
        views[name]["painting"] = own if own in _symbols("card-art") else ""
    for keyword in vocabulary.keywords:
        name, of = keyword.name, vocabulary.element_names[keyword.element]
        views[name] = _view(of, keyword.look, f"kw-{name}", say.term(name))
    return views


def _view(element: str, look: Look, own_symbol: str, title: str) -> LookView:
    wanted = [f"{group}-{look.icon.lower()}" for group in _ICON_GROUPS]
    symbol = next((s for s in (wanted if look.icon else [own_symbol]) if s in _symbols("art")), "")
    return {
        "element": element,
        "colour": look.colour and legible(look.colour),
        "symbol": symbol,
        "letters": "" if symbol else look.icon or title[:1].upper(),
        "painting": "",
    }


@cache
def _symbols(sheet: str) -> frozenset[str]:
    text = (files("chronodeck") / f"web/static/art/{sheet}.svg").read_text("utf-8")
    return frozenset(re.findall(r'<symbol id="([^"]+)"', text))


def legible(colour: str) -> str:
    """The pages are dark, so a dark colour is mixed with white until it can be seen."""
    channels = list(bytes.fromhex(colour[1:]))
    while _luminance(channels) < _LEAST_LUMINANCE:
        channels = [each + (255 - each) // 16 for each in channels]
    return "#" + bytes(channels).hex()


def _luminance(channels: list[int]) -> float:
    weights = (0.2126, 0.7152, 0.0722)
    return float(sum(w * (each / 255) ** 2.2 for w, each in zip(weights, channels, strict=True)))
