"""What a message shows, and how that is fitted into Discord's limits."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

MOST_CHOICES = 25  # also of fields, and of a menu's options
LONGEST_LABEL = 100  # of a choice or an option
_LONGEST_TITLE = 256
_LONGEST_FIELD = 1024
_LONGEST_TEXT = 4096
_LONGEST_EMBED = 6000
_LONGEST_BUTTON = 80
_MOST_ROWS = _BUTTONS_A_ROW = 5
_BRASS = "#e0b35a"
_PICTURE, _THUMBNAIL = "room.png", "picture.png"
_PREFIX, _DRAFT_PREFIX = "cd", "cdd"


def safe(text: str) -> str:
    """Text that cannot mention anyone, link anywhere or act as formatting."""
    line = re.sub(r"([\\*_~`|>#\[\]<:@-])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d+)\.", r"\1\\.", line).replace("@", "@\u200b")


def lines(texts: Iterable[str]) -> str:
    return "\n".join(map(safe, texts))


def clip(text: str, limit: int) -> str:
    """Counts in UTF-16 units, the stricter of the ways in which a length may be counted."""
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * max(0, limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def meter(value: float, most: float, width: int = 12) -> str:
    filled = min(width, -int(-width * value // most)) if most else 0
    return "█" * filled + "░" * (width - filled)


def gauge(value: int, most: int) -> str:
    return f"{meter(value, most)} {value:,} / {most:,}"


class Press(NamedTuple):
    """All that a button knows, so that it needs no memory of the bot's."""

    owner: int
    stamp: int  # of the state that it was shown for
    action: str
    argument: str = ""
    in_draft: bool = False

    @property
    def custom_id(self) -> str:
        *parts, in_draft = self
        return ":".join(map(str, (_DRAFT_PREFIX if in_draft else _PREFIX, *parts)))

    @classmethod
    def read(cls, custom_id: str) -> "Press | None":
        match = re.fullmatch(rf"({_PREFIX}|{_DRAFT_PREFIX}):(\d+):(\d+):(\w+):(.*)", custom_id)
        return match and cls(
            int(match[2]), int(match[3]), match[4], match[5], match[1] == _DRAFT_PREFIX
        )


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    argument: str | int = ""
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True)
class Menu:
    """The chosen option's value becomes the press's argument."""

    placeholder: str
    action: str
    options: Sequence[tuple[str | int, str, str]]  # value, label, description
    part: str = ""  # tells apart the menus of one action


@dataclass(frozen=True)
class Screen:
    """`title`, `text` and `fields` are Markdown, so names in them must be `safe`."""

    title: str
    text: str = ""
    fields: Sequence[tuple[str, str]] = ()
    rows: Sequence[Sequence[Button] | Menu] = field(default_factory=list)
    stamp: int = 0
    picture: bytes | None = None
    in_draft: bool = False  # its buttons act on the draft, and not on the run
    thumbnail: bytes | None = None

    def message(self, owner: int, is_edit: bool, accent: str = "") -> dict[str, Any]:
        """The arguments with which to send it, or to edit a message into it."""
        pictures = {_PICTURE: self.picture, _THUMBNAIL: self.thumbnail}
        files = [discord.File(io.BytesIO(data), name) for name, data in pictures.items() if data]
        parts = {"embed": self._embed(accent or _BRASS), "view": self._view(owner)}
        return parts | ({"attachments": files} if is_edit else {"files": files} if files else {})

    def _embed(self, colour: str) -> discord.Embed:
        title, fields = clip(self.title, _LONGEST_TITLE), self.fields[:MOST_CHOICES]
        left = _LONGEST_EMBED - _LONGEST_TITLE
        text = clip(self.text, min(_LONGEST_TEXT, left // 2) if fields else _LONGEST_TEXT)
        embed = discord.Embed(title=title, description=text or None, colour=int(colour[1:], 16))
        if self.thumbnail:
            embed.set_thumbnail(url=f"attachment://{_THUMBNAIL}")
        left -= len(text)
        for place, (name, value) in enumerate(fields):
            share = left // (len(fields) - place)
            heading = clip(name, min(_LONGEST_TITLE, share // 2))
            body = clip(value or "–", min(_LONGEST_FIELD, share - len(heading)))
            embed.add_field(name=heading, value=body, inline=False)
            left -= len(heading) + len(body)
        return embed.set_image(url=f"attachment://{_PICTURE}") if self.picture else embed

    def _view(self, owner: int) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        rows: list[list[discord.ui.Item[Any]]] = []
        for row in self.rows:
            if isinstance(row, Menu):
                rows += [[self._menu(row, owner)]] if row.options else []
            else:
                items = [self._button(button, owner) for button in row]
                rows += [
                    items[at : at + _BUTTONS_A_ROW] for at in range(0, len(items), _BUTTONS_A_ROW)
                ]
        for number, items in enumerate(rows[:_MOST_ROWS]):
            for item in items:
                item.row = number
                view.add_item(item)
        view.stop()  # a stopped view is not kept in memory; presses arrive by their ids
        return view

    def _button(self, button: Button, owner: int) -> discord.ui.Item[Any]:
        return discord.ui.Button(
            label=clip(button.label, _LONGEST_BUTTON),
            custom_id=Press(
                owner, self.stamp, button.action, str(button.argument), self.in_draft
            ).custom_id,
            style=button.style,
            disabled=button.disabled,
        )

    def _menu(self, menu: Menu, owner: int) -> discord.ui.Item[Any]:
        options = [
            discord.SelectOption(
                label=clip(label, LONGEST_LABEL),
                value=str(value),
                description=clip(description, LONGEST_LABEL) or None,
            )
            for value, label, description in menu.options[:MOST_CHOICES]
        ]
        custom_id = Press(owner, self.stamp, menu.action, menu.part, self.in_draft).custom_id
        placeholder = clip(menu.placeholder, LONGEST_LABEL)
        return discord.ui.Select(custom_id=custom_id, placeholder=placeholder, options=options)
