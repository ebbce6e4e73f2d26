"""The deck, and the books that fill it."""

from collections.abc import Sequence

from chronodeck.bot.screen import Button, Screen, lines, safe
from chronodeck.bot.screens.parts import labelled, page_of, town_screen
from chronodeck.bot.session import Session
from chronodeck.game.views.codex import states_of
from chronodeck.game.views.origins import origins_of
from chronodeck.text.deck_report import Bonus


def deck(session: Session) -> Screen:
    _, held, is_manual = session.language, session.view["deck"], session.view["manual_ultimates"]
    report = session.player.preview(held)
    text = [f"`{place:2}` {safe(session.say.skill_name(id_))}" for place, id_ in enumerate(held, 1)]
    fields = [
        (_("Tiers"), bonus_lines(report["tiers"])),
        (_("Synergies"), bonus_lines(report["synergies"])),
        (_("Combos"), bonus_lines(report["combos"])),
    ]
    fields.append((_("Share code"), f"`{report['code']}`"))
    mode = _("Ultimates: I time them") if is_manual else _("Ultimates: automatic")
    return town_screen(
        session,
        _("Your deck"),
        text,
        fields,
        [[Button(mode, "manual", int(not is_manual))]],
    )


def bonus_lines(bonuses: Sequence[Bonus]) -> str:
    return lines(f"{bonus['name']}: {bonus['effect']}" for bonus in bonuses)


def skills(session: Session, page: str = "") -> Screen:
    books, turns = page_of(session.view["books"], page, "skills")
    title = session.language("Your books: {count}", count=len(session.view["books"]))
    return town_screen(
        session, title, fields=[book_field(session, book["id"]) for book in books], rows=[turns]
    )


def skill(session: Session, id_: int) -> Screen:
    states = states_of(session.game.pack.catalogue.skills[id_], session.say)
    fields = [(safe(labelled(session, name)), safe(session.say.keyword(name))) for name in states]
    picture = session.picture("skills", id_) or session.picture("keywords", *states)
    text, world = [book_field(session, id_)[1]], session.game.pack.world
    if ways := origins_of(world, world.books[id_], session.say):
        fields.append((session.language("Where to get it"), lines(ways)))
    return town_screen(session, skill_heading(session, id_), text, fields, picture=picture)


def book_field(session: Session, id_: int) -> tuple[str, str]:
    owned = next((book for book in session.view["books"] if book["id"] == id_), None)
    text = [
        session.say.skill(session.game.pack.catalogue.skills[id_], owned["level"] if owned else 1)
    ]
    if owned:
        text.append(
            f"Lv.{owned['level']} {owned['rank']} · {owned['uses']} / {owned['next_at'] or '–'}"
        )
    return safe(skill_heading(session, id_)), lines(text)


def skill_heading(session: Session, id_: int) -> str:
    skill = session.game.pack.catalogue.skills[id_]
    parts = [f"{session.say.skill_name(id_)} ({id_})", skill.grade, session.say.term(skill.type)]
    return " · ".join([*parts, labelled(session, skill.element)] if skill.element else parts)
