"""What the screens between runs share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from chronodeck.bot.screen import Button, Menu, Screen, lines, safe
from chronodeck.bot.session import Session
from chronodeck.game.views.mechanics import deck_advice

T = TypeVar("T")

_A_PAGE = 8


def town_screen(
    session: Session,
    title: str,
    text: Sequence[str] = (),
    fields: Sequence[tuple[str, str]] = (),
    rows: Sequence[Sequence[Button] | Menu] = (),
    picture: bytes | None = None,
) -> Screen:
    told = [f"**{safe(line)}**" for line in session.told()]
    body = "\n".join([*told, *text])
    return Screen(safe(title), body, fields, rows, session.version, thumbnail=picture)


def purse(session: Session) -> str:
    return f"🪙 {safe(session.language.money(session.view['gold']))}"


def page_of(
    entries: Sequence[T], page: str, action: str, size: int = _A_PAGE, prefix: str = ""
) -> tuple[Sequence[T], list[Button]]:
    """A button's argument is `prefix` and its page."""
    last = max(0, (len(entries) - 1) // size)
    at = min(int(page or 0), last)
    turns = [
        Button("◀", action, f"{prefix}{max(0, at - 1)}", disabled=at == 0),
        Button(f"{at + 1} / {last + 1}", "idle", disabled=True),
        Button("▶", action, f"{prefix}{at + 1}", disabled=at == last),
    ]
    return entries[at * size : (at + 1) * size], turns if last else []


def mechanic_fields(
    session: Session, monsters: Iterable[int], deck: Sequence[int]
) -> list[tuple[str, str]]:
    """For each of these monsters that has a mechanic: its hint, and whether the deck answers it."""
    _, world, fields = session.language, session.game.pack.world, []
    for species in (world.species[id_] for id_ in monsters):
        if mechanic := species.mechanic:
            title = f"⚠️ {_.name(mechanic.name)} · {_.name(species.monster.name)}"
            advice = deck_advice(world, mechanic, deck, session.say)
            fields.append((safe(title), lines(filter(None, [_.name(mechanic.hint), advice]))))
    return fields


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
