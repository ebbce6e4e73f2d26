"""One component of a `config` cell, which knows which of its fields were acted on."""

from typing import Any

from chronodeck.content.notation.phrases import LARGEST_VALUE
from chronodeck.content.readers.cell_types import MOST_STACKS, MOST_TURNS
from chronodeck.errors import Message, message_of
from chronodeck.tables import cells
from chronodeck.tables.words import YES_OR_NO, quote


class Component:
    def __init__(self, data: object) -> None:
        if not isinstance(data, dict) or not isinstance(data.get("tag"), str):
            raise ValueError(Message("Each component must be an object with a tag."))
        self.tag: str = data["tag"]
        self.unread: dict[str, Any] = {
            k: v for k, v in data.items() if v is not None and k != "tag"
        }

    def __contains__(self, key: str) -> bool:
        return key in self.unread

    def skip(self, *keys: str) -> None:
        """Accept fields that, by the format's rules, change nothing."""
        for key in keys:
            self.unread.pop(key, None)

    def refuse(self, key: str, value: object) -> None:
        """Put back a value that the engine cannot act on."""
        self.unread[key] = value

    def text(self, key: str, default: str = "") -> str:
        return str(self.unread.pop(key, default))

    def choice(self, key: str, *allowed: str) -> str:
        """One of `allowed`; the first where the field is absent or is none of them."""
        value = self.text(key, allowed[0])
        if value not in allowed:
            self.refuse(key, value)
            return allowed[0]
        return value

    def flag(self, key: str) -> bool:
        return YES_OR_NO.read(self.unread.pop(key, False)) == "yes"

    def optional(self, *keys: str, low: float = 0.0, high: float = LARGEST_VALUE) -> float | None:
        """The number under the first of these synonyms that is there."""
        for key in keys:
            if key in self.unread:
                raw = self.unread.pop(key)
                try:
                    value = cells.number(raw)
                except ValueError as error:
                    raise ValueError(
                        Message("{tag}.{key}: {why}", tag=self.tag, key=key, why=message_of(error))
                    ) from error
                if not low <= value <= high:
                    raise ValueError(
                        Message(
                            "{tag}.{key}: {raw} is not from {low:g} to {high:g}.",
                            tag=self.tag,
                            key=key,
                            raw=quote(raw),
                            low=low,
                            high=high,
                        )
                    )
                return value
        return None

    def share(self, *keys: str, default: float = 0.0, high: float = LARGEST_VALUE) -> float:
        value = self.optional(*keys, high=high)
        return default if value is None else value

    def signed(self, key: str) -> float:
        return self.optional(key, low=-LARGEST_VALUE) or 0.0

    def count(self, key: str, default: int = 0, high: int = MOST_STACKS) -> int:
        return int(self.share(key, default=default, high=high))

    def turns(self, key: str = "duration") -> int:
        return self.count(key, high=MOST_TURNS)

    def ratio(self) -> float | None:
        """Both ratios scale the one attack stat, and there is one defence."""
        self.skip("is_physical")
        ratios = [r for key in ("ad_ratio", "ap_ratio") if (r := self.optional(key)) is not None]
        return sum(ratios) if ratios else None

    def ids(self, key: str) -> tuple[int, ...]:
        return cells.id_list(self.unread.pop(key, []))
