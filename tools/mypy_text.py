"""A mypy plugin that refuses to put a None, or a whole view, into text that a player reads.

Python formats anything, so mypy alone passes `f"{turns}t"` where `turns` may be None.
"""

from collections.abc import Callable

from mypy.plugin import MethodContext, Plugin
from mypy.types import NoneType, Type, TypedDictType, flatten_nested_unions, get_proper_types

# To mypy, an f-string is calls of `str.format`.
_FORMATTERS = ("builtins.str.format", "chronodeck.text.language.Language.__call__")
_CHECKED = ("chronodeck.bot", "chronodeck.game.views", "chronodeck.text")


def _check_values(context: MethodContext) -> Type:
    if not context.api.tree.fullname.startswith(_CHECKED):
        return context.default_return_type
    values = [value for group in context.arg_types for value in group]
    for value in get_proper_types(flatten_nested_unions(values)):
        if isinstance(value, NoneType):
            context.api.fail("This may put None into text", context.context)
        elif isinstance(value, TypedDictType):
            context.api.fail("Name the fields that this text needs", context.context)
    return context.default_return_type


class _TextPlugin(Plugin):
    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        return _check_values if fullname in _FORMATTERS else None


def plugin(version: str) -> type[Plugin]:
    return _TextPlugin
