"""What the screens between runs share."""

from collections.abc import Sequence
from typing import TypeVar

from chronodeck.bot.screen import Button, Menu, Screen, safe
from chronodeck.bot.session import Session

T = TypeVar("T")

_A_PAGE = 8


def town_screen(
    session: Session,
    title: str,
    text: Sequence[str] = (),
    fields: Sequence[tuple[str, str]] = (),
    rows: Sequence[Sequence[Button] | Menu] = (),
) -> Screen:
    told = [f"**{safe(line)}**" for line in session.told()]
    return Screen(safe(title), "\n".join([*told, *text]), fields, rows, session.result.version)


def purse(session: Session) -> str:
    return f"🪙 {session.view['gold']:,} G"


def page_of(entries: Sequence[T], page: str, action: str) -> tuple[Sequence[T], list[Button]]:
    last = max(0, (len(entries) - 1) // _A_PAGE)
    at = min(int(page or 0), last)
    turns = [
        Button("◀", action, max(0, at - 1), disabled=at == 0),
        Button(f"{at + 1} / {last + 1}", "idle", disabled=True),
        Button("▶", action, at + 1, disabled=at == last),
    ]
    return entries[at * _A_PAGE : (at + 1) * _A_PAGE], turns if last else []


def emoji(session: Session, name: str) -> str:
    """An element's or a keyword's icon, unless it is letters or a picture that only a page has."""
    vocabulary = session.say.rules.vocabulary
    found = vocabulary.keyword_by_name.get(name)
    icon = (found or vocabulary.elements[vocabulary.element_names.index(name)]).look.icon
    return "" if any(map(str.isalpha, icon)) else icon


def labelled(session: Session, name: str) -> str:
    return f"{emoji(session, name)} {session.say.term(name)}".strip()


def materials(session: Session, amounts: dict[str, int]) -> str:
    held = (f"{labelled(session, element)} {n:,}" for element, n in amounts.items() if n)
    return " · ".join(held) or "–"
