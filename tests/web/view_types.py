"""Holds the views, and the pages that read them, to the views' Python types."""

import json
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from chronodeck.game.views.codex import CodexView
from chronodeck.game.views.draft import DraftLobby
from chronodeck.game.views.notices import NoticeView
from chronodeck.game.views.profile import ProfileView
from chronodeck.game.views.room import LayoutView, MomentView
from chronodeck.game.views.run import ReplayView
from chronodeck.play.players import DeckPreview

_fields_of = cache(get_type_hints)


def is_of_type(value, hint):
    origin, arguments = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        fields = _fields_of(hint)
        has_its_keys = (
            isinstance(value, dict) and hint.__required_keys__ <= value.keys() <= fields.keys()
        )
        return has_its_keys and all(is_of_type(value[key], fields[key]) for key in value)
    if origin in (Union, UnionType):
        return any(is_of_type(value, each) for each in arguments)
    if origin is Literal:
        return value in arguments
    if origin is list:
        return isinstance(value, list) and all(is_of_type(each, arguments[0]) for each in value)
    if origin is dict:
        return isinstance(value, dict) and is_of_type(list(value.values()), list[arguments[1]])
    if origin is tuple:
        return len(value) == len(arguments) and all(map(is_of_type, value, arguments))
    return isinstance(value, int | float if hint is float else hint)


def _shape(hint):
    """`{fields}` for a view, `{each}` for a list or a mapping, and None for a plain value."""
    origin, arguments = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        return {"fields": {key: _shape(each) for key, each in _fields_of(hint).items()}}
    if origin in (list, dict):
        return {"each": _shape(arguments[-1])}
    shapes = list(filter(None, map(_shape, arguments))) if origin in (Union, UnionType) else []
    if len(shapes) > 1:
        return {"fields": {key: each for shape in shapes for key, each in shape["fields"].items()}}
    return shapes[0] if shapes else None


def check_views(page):
    """From now on, a misread view is an error of the page."""
    command = {"notices": _shape(list[NoticeView]), "profile": _shape(ProfileView)}
    shapes = {
        "/api/codex": _shape(CodexView),
        "/api/commands": {"fields": command},
        "/api/deck/preview": _shape(DeckPreview),
        "/api/draft": _shape(DraftLobby),
        "/api/profile": _shape(ProfileView),
        "/api/replay": _shape(ReplayView),
        "layout": _shape(LayoutView),
        "moment": _shape(MomentView),
    }
    script = Path(__file__).with_suffix(".js").read_text("utf-8")
    page.add_init_script(f"{{ const SHAPES = {json.dumps(shapes)};\n{script} }}")
