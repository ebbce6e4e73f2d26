"""The hero's own screens: the profile, mastery and quests."""

from discord import ButtonStyle

from chronodeck.bot.screen import Button, Menu, Screen, meter, safe
from chronodeck.bot.screens.parts import materials, purse, town_screen
from chronodeck.bot.session import Session
from chronodeck.text.describe import percent


def welcome(session: Session) -> Screen:
    _, face = session.language, session.game.pack.face
    text = [
        *filter(None, [safe(_.name(face.tagline))]),
        _("Your deck has ten slots. Each turn draws one from a bag, until the bag is empty."),
        _("A skill that follows the right state makes a combo. Win books, and build on them."),
    ]
    rows = [
        [
            Button(_("Choose a dungeon"), "dungeons", style=ButtonStyle.primary),
            Button(_("Deck"), "deck"),
        ]
    ]
    title = _("Welcome to {title}", title=_.name(face.title))
    return town_screen(session, title, text, rows=rows, picture=session.picture("pack", "icon"))


def profile(session: Session) -> Screen:
    _, view = session.language, session.view
    needed = view["experience_needed"]
    text = [
        f"**{_('Level {level}', level=view['level'])}** {meter(view['experience'], needed or 0)}",
        purse(session),
        _(
            "Attack {attack:,} · HP {max_hp:,} · Defence {defence:,.0f}",
            attack=view["attack"],
            max_hp=view["max_hp"],
            defence=view["defence"],
        ),
        _("Your books: {count}", count=len(view["books"])),
        # Not a field, which would hold too little for many elements.
        f"\n**{_('Materials')}**\n{safe(materials(session, view['materials']))}",
    ]
    names = {
        "story": _("Story: slow, and rooms can be skipped"),
        "normal": _("Normal"),
        "hard": _("Hard"),
    }
    options = [(key, name, "") for key, name in names.items()]
    rows = [Menu(f"{_('Difficulty')}: {names[view['difficulty']]}", "difficulty", options)]
    rows = rows if session.game.rooms.by_id else []  # difficulty is of rooms alone
    picture = session.picture("pack", "hero_art")
    return town_screen(session, session.account.name, text, rows=rows, picture=picture)


def mastery(session: Session) -> Screen:
    _, view = session.language, session.view["mastery"]
    fields, buttons = [], []
    for node in view["nodes"]:
        bar = meter(node["grade"], node["max_grade"], min(node["max_grade"], 20))
        fields.append((safe(node["name"]), f"{bar} {percent(node['value'], '+')}"))
        if node["price"] is not None and node["next_value"] is not None:
            label = f"{node['name']} {percent(node['next_value'], '+')} · {_.money(node['price'])}"
            buttons.append(
                Button(label, "node", node["node"], disabled=node["price"] > session.view["gold"])
            )
    if offer := view["promotion"]:
        label = _(
            "Hero grade {hero_grade}: {price:,} {currency}",
            hero_grade=offer["hero_grade"],
            price=offer["price"],
        )
        buttons.insert(0, Button(label, "promote", disabled=not offer["earned"]))
    text = [purse(session), _("Attack ×{multiplier:.2f}", multiplier=view["multiplier"])]
    if offer and not offer["earned"]:
        text.append(
            _("Clear a dungeon of level {level} or more first.", level=offer["dungeon_level"])
        )
    return town_screen(session, _("Mastery"), text, fields, [buttons])


def quests(session: Session) -> Screen:
    board, money = session.view["quests"], session.language.money
    fields = [
        (
            safe(q["name"]),
            f"{safe(q['goal'])}\n{meter(q['progress'], q['count'])} {safe(money(q['gold']))}",
        )
        for q in board
    ]
    ready = [
        Button(q["name"], "quest", q["id"], ButtonStyle.success) for q in board if q["is_done"]
    ]
    return town_screen(session, session.language("Quests"), fields=fields, rows=[ready])
