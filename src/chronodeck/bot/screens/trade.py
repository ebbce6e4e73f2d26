"""The shop and the workbench."""

from chronodeck.bot.screen import Button, Menu, Screen
from chronodeck.bot.screens.books import book_field, skill_heading
from chronodeck.bot.screens.parts import materials, page_of, purse, town_screen
from chronodeck.bot.session import Session


def shop(session: Session, page: str = "") -> Screen:
    _, view = session.language, session.view
    prices = {offer["id"]: f"{offer['price']:,} G" for offer in view["shop"]["books"]}
    fields, options, turns = _offers(session, prices, page, "shop")
    lots = [
        (
            f"{lot['element']}/{lot['count']}",
            f"{session.say.term(lot['element'])} ×{lot['count']}",
            f"{lot['price']:,} G",
        )
        for lot in view["sale_lots"]
    ]
    menus = Menu(_("Buy a book"), "shop_take", options), Menu(_("Sell materials"), "sell", lots)
    return town_screen(session, _("Shop"), [purse(session)], fields, [*menus, turns])


def craft(session: Session, page: str = "") -> Screen:
    _, view = session.language, session.view
    prices = {offer["id"]: materials(session, offer["recipe"]) for offer in view["craft"]["books"]}
    fields, options, turns = _offers(session, prices, page, "craft")
    text = [materials(session, view["materials"])]
    menu = Menu(_("Craft a book"), "craft_take", options)
    return town_screen(session, _("Crafting"), text, fields, [menu, turns])


def _offers(
    session: Session, prices: dict[int, str], page: str, action: str
) -> tuple[list[tuple[str, str]], list[tuple[int, str, str]], list[Button]]:
    """One page of the books not yet owned: its fields, its menu's options and its arrows."""
    owned = session.result.profile.books
    shown, turns = page_of([id_ for id_ in prices if id_ not in owned], page, action)
    fields, options = [], []
    for id_ in shown:
        heading, text = book_field(session, id_)
        fields.append((heading, f"**{prices[id_]}**\n{text}"))
        options.append((id_, skill_heading(session, id_), prices[id_]))
    return fields, options, turns
