"""The shop and the workbench."""

from chronodeck.bot.screen import MOST_CHOICES, Button, Menu, Screen, safe
from chronodeck.bot.screens.books import book_field, skill_heading
from chronodeck.bot.screens.parts import labelled, materials, page_of, purse, town_screen
from chronodeck.bot.session import Session

_MATERIALS_A_MENU = MOST_CHOICES // 2  # each is sold in two lots


def shop(session: Session, page: str = "") -> Screen:
    _, view = session.language, session.view
    prices = {offer["id"]: _.money(offer["price"]) for offer in view["shop"]["books"]}
    fields, options, turns = _offers(session, prices, page, "shop")
    menus = Menu(_("Buy a book"), "shop_take", options), *_sale_menus(session)
    return town_screen(session, _("Shop"), [purse(session)], fields, [*menus, turns])


def _sale_menus(session: Session) -> list[Menu]:
    """Three hold the most elements that a pack may have, and the shop has three rows to spare."""
    lots, term = session.view["sale_lots"], session.say.term
    held = list(dict.fromkeys(lot["element"] for lot in lots))
    menus = []
    for start in range(0, len(held), _MATERIALS_A_MENU):
        part = held[start : start + _MATERIALS_A_MENU]
        options = [
            (
                f"{lot['element']}/{lot['count']}",
                f"{labelled(session, lot['element'])} ×{lot['count']}",
                session.language.money(lot["price"]),
            )
            for lot in lots
            if lot["element"] in part
        ]
        span = f": {term(part[0])} – {term(part[-1])}" if part != held else ""
        menus.append(Menu(session.language("Sell materials") + span, "sell", options, str(start)))
    return menus


def craft(session: Session, page: str = "") -> Screen:
    _, view = session.language, session.view
    prices = {offer["id"]: materials(session, offer["recipe"]) for offer in view["craft"]["books"]}
    fields, options, turns = _offers(session, prices, page, "craft")
    text = [safe(materials(session, view["materials"]))]
    menu = Menu(_("Craft a book"), "craft_take", options)
    return town_screen(session, _("Crafting"), text, fields, [menu, turns])


def _offers(
    session: Session, prices: dict[int, str], page: str, action: str
) -> tuple[list[tuple[str, str]], list[tuple[int, str, str]], list[Button]]:
    """One page of the books not yet owned: its fields, its menu's options and its arrows."""
    owned = session.books
    shown, turns = page_of([id_ for id_ in prices if id_ not in owned], page, action)
    fields, options = [], []
    for id_ in shown:
        heading, text = book_field(session, id_)
        fields.append((heading, f"**{safe(prices[id_])}**\n{text}"))
        options.append((id_, skill_heading(session, id_), prices[id_]))
    return fields, options, turns
