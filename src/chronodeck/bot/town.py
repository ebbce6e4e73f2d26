"""The screens between runs."""

from collections.abc import Sequence

from discord import ButtonStyle

from chronodeck.battle.runtime.keyword import KEYWORD_BY_NAME
from chronodeck.bot.screen import Button, Menu, Screen, gauge, lines, meter, safe
from chronodeck.bot.session import Session
from chronodeck.game.views.codex import Json
from chronodeck.progression.hero import perks_of, proficiency_levels, slots_of
from chronodeck.progression.loot import sale_price
from chronodeck.text.deck_report import deck_report
from chronodeck.text.describe import percent

_A_PAGE = 8
_A_LOT = 10  # materials are sold by so many, or all at once


def _screen(
    session: Session,
    title: str,
    text: Sequence[str] = (),
    fields: Sequence[tuple[str, str]] = (),
    rows: Sequence[Sequence[Button] | Menu] = (),
) -> Screen:
    told = [f"**{safe(line)}**" for line in session.told()]
    return Screen(safe(title), "\n".join([*told, *text]), fields, rows, session.result.version)


def _gold(session: Session) -> str:
    return f"🪙 {session.view['gold']:,} G"


def _skill_heading(session: Session, id_: int) -> str:
    skill = session.game.pack.catalogue.skills[id_]
    return f"{session.say.skill_name(id_)} ({id_}) · {skill.grade} · {session.say.term(skill.type)}"


def _page(entries: Sequence[Json], page: str, action: str) -> tuple[Sequence[Json], list[Button]]:
    last = max(0, (len(entries) - 1) // _A_PAGE)
    at = min(int(page or 0), last)
    turns = [
        Button("◀", action, max(0, at - 1), disabled=at == 0),
        Button(f"{at + 1} / {last + 1}", "idle", disabled=True),
        Button("▶", action, at + 1, disabled=at == last),
    ]
    return entries[at * _A_PAGE : (at + 1) * _A_PAGE], turns if last else []


def welcome(session: Session) -> Screen:
    _ = session.language
    text = [
        _("Your deck has ten slots. Each turn draws one from a bag, until the bag is empty."),
        _("A skill that follows the right state makes a combo. Win books, and build on them."),
    ]
    rows = [
        [
            Button(_("Choose a dungeon"), "dungeons", style=ButtonStyle.primary),
            Button(_("Deck"), "deck"),
        ]
    ]
    return _screen(session, _("Welcome to Chronodeck"), text, rows=rows)


def profile(session: Session) -> Screen:
    _, view = session.language, session.view
    needed = view["experience_needed"]
    text = [
        f"**{_('Level {level}', level=view['level'])}** {meter(view['experience'], needed or 0)}",
        _gold(session),
        _("Attack {attack:,} · HP {max_hp:,} · Defence {defence:,.0f}", **view),
        _("Your books: {count}", count=len(view["books"])),
    ]
    names = {
        "story": _("Story: slow, and rooms can be skipped"),
        "normal": _("Normal"),
        "hard": _("Hard"),
    }
    options = [(key, name, "") for key, name in names.items()]
    rows = [Menu(f"{_('Difficulty')}: {names[view['difficulty']]}", "difficulty", options)]
    return _screen(
        session, session.account.name, text, [(_("Materials"), _materials(session))], rows
    )


def _materials(session: Session, amounts: dict[str, int] | None = None) -> str:
    held = (amounts or session.view["materials"]).items()
    return safe(" · ".join(f"{session.say.term(element)} {n:,}" for element, n in held if n)) or "–"


def deck(session: Session) -> Screen:
    _, pack, held = session.language, session.game.pack, session.result.profile
    slots = slots_of(pack.world, held.deck, proficiency_levels(pack.world, held, held.deck))
    report = deck_report(pack, slots, session.say)
    text = [
        f"`{place:2}` {safe(session.say.skill_name(id_))}" for place, id_ in enumerate(held.deck, 1)
    ]
    parts = ((_("Tiers"), "tiers"), (_("Synergies"), "synergies"), (_("Combos"), "combos"))
    fields = [
        (title, lines(f"{e['name']}: {e['effect']}" for e in report[key])) for title, key in parts
    ]
    fields.append((_("Share code"), f"`{report['code']}`"))
    mode = _("Ultimates: I time them") if held.manual_ultimates else _("Ultimates: automatic")
    return _screen(
        session,
        _("Your deck"),
        text,
        fields,
        [[Button(mode, "manual", int(not held.manual_ultimates))]],
    )


def skills(session: Session, page: str = "") -> Screen:
    books, turns = _page(session.view["books"], page, "skills")
    title = session.language("Your books: {count}", count=len(session.view["books"]))
    return _screen(
        session, title, fields=[_book(session, book["id"]) for book in books], rows=[turns]
    )


def skill(session: Session, id_: int) -> Screen:
    keywords = session.game.pack.catalogue.skills[id_].keywords
    known = [name for name in keywords if name in KEYWORD_BY_NAME]
    fields = [(safe(session.say.term(name)), safe(session.say.keyword(name))) for name in known]
    return _screen(session, _skill_heading(session, id_), [_book(session, id_)[1]], fields)


def _book(session: Session, id_: int) -> tuple[str, str]:
    owned = next((book for book in session.view["books"] if book["id"] == id_), None)
    text = [
        session.say.skill(session.game.pack.catalogue.skills[id_], owned["level"] if owned else 1)
    ]
    if owned:
        text.append(
            f"Lv.{owned['level']} {owned['rank']} · {owned['uses']} / {owned['next_at'] or '–'}"
        )
    return safe(_skill_heading(session, id_)), lines(text)


def _offers(
    session: Session, part: str, page: str, title: str, purse: str, verb: str, *more: Menu
) -> Screen:
    owned = session.result.profile.books
    offers, turns = _page(
        [b for b in session.view[part]["books"] if b["id"] not in owned], page, part
    )
    prices = [
        f"{o['price']:,} G" if "price" in o else _materials(session, o["recipe"]) for o in offers
    ]
    fields, options = [], []
    for offer, price in zip(offers, prices, strict=True):
        heading, text = _book(session, offer["id"])
        fields.append((heading, f"**{price}**\n{text}"))
        options.append((offer["id"], _skill_heading(session, offer["id"]), price))
    return _screen(
        session, title, [purse], fields, [Menu(verb, f"{part}_take", options), *more, turns]
    )


def shop(session: Session, page: str = "") -> Screen:
    _ = session.language
    world, perks = (
        session.game.pack.world,
        perks_of(session.game.pack.world, session.result.profile),
    )
    lots = [
        (
            f"{element}/{count}",
            f"{session.say.term(element)} ×{count}",
            f"{sale_price(world, count, perks):,} G",
        )
        for element, held in session.view["materials"].items()
        for count in dict.fromkeys((min(held, _A_LOT), held))
        if count > 0
    ]
    sell = Menu(_("Sell materials"), "sell", lots)
    return _offers(session, "shop", page, _("Shop"), _gold(session), _("Buy a book"), sell)


def craft(session: Session, page: str = "") -> Screen:
    _ = session.language
    return _offers(session, "craft", page, _("Crafting"), _materials(session), _("Craft a book"))


def mastery(session: Session) -> Screen:
    _, view = session.language, session.view["mastery"]
    fields, buttons = [], []
    for node in view["nodes"]:
        bar = meter(node["grade"], node["max_grade"], min(node["max_grade"], 20))
        fields.append((safe(node["name"]), f"{bar} {percent(node['value'], '+')}"))
        if node["price"] is not None:
            label = f"{node['name']} {percent(node['next_value'], '+')} · {node['price']:,} G"
            buttons.append(
                Button(label, "node", node["node"], disabled=node["price"] > session.view["gold"])
            )
    if offer := view["promotion"]:
        label = _("Hero grade {hero_grade}: {price:,} G", **offer)
        buttons.insert(0, Button(label, "promote", disabled=not offer["earned"]))
    text = [_gold(session), _("Attack ×{multiplier:.2f}", **view)]
    if offer and not offer["earned"]:
        text.append(
            _("Clear a dungeon of level {level} or more first.", level=offer["dungeon_level"])
        )
    return _screen(session, _("Mastery"), text, fields, [buttons])


def quests(session: Session) -> Screen:
    board = session.view["quests"]
    fields = [
        (safe(q["name"]), f"{safe(q['goal'])}\n{meter(q['progress'], q['count'])} {q['gold']:,} G")
        for q in board
    ]
    ready = [
        Button(q["name"], "quest", q["id"], ButtonStyle.success)
        for q in board
        if q["progress"] >= q["count"]
    ]
    return _screen(session, session.language("Quests"), fields=fields, rows=[ready])


def dungeons(session: Session, page: str = "") -> Screen:
    _, level = session.language, session.view["level"]
    shown, turns = _page(
        sorted(session.view["dungeons"], key=lambda d: d["depths"][0]), page, "dungeons"
    )
    fields, options = [], []
    for dungeon in shown:
        depth = session.game.pack.world.dungeons[dungeon["id"]].deepest_for(level)
        if depth > level:
            state = _("Opens at level {level}", level=depth)
        else:
            state = _("Depth {level}", level=depth)
            options.append((f"{dungeon['id']}/{depth}", dungeon["name"], state))
        fields.append((safe(dungeon["name"]), lines([state, dungeon["description"]])))
    return _screen(
        session,
        _("Choose a dungeon"),
        fields=fields,
        rows=[Menu(_("Enter"), "enter", options), turns],
    )


def raid(session: Session) -> Screen:
    _, raids = session.language, session.view["raids"]
    fields = [
        (
            safe(f"{boss['boss']} · {_('Level {level}', **boss)}"),
            f"{gauge(boss['hp'], boss['max_hp'])}\n"
            + _(
                "Your damage: {own_damage} · Players: {players} · Times felled: {times_felled}",
                **boss,
            ),
        )
        for boss in raids["bosses"]
    ]
    open_raids = [
        b for b in raids["bosses"] if b["level"] <= session.view["level"] and raids["attempts_left"]
    ]
    menu = Menu(
        _("Challenge"), "raid_enter", [(b["dungeon"], b["boss"], b["name"]) for b in open_raids]
    )
    claim = [Button(_("Claim your reward"), "raid_claim", style=ButtonStyle.success)]
    text = (
        _("Attempts left today: {attempts_left}", **raids)
        if fields
        else _("This pack has no raid.")
    )
    return _screen(
        session, _("Raid"), [text], fields, [menu, claim if raids["rewards_waiting"] else []]
    )


def leaderboard(session: Session) -> Screen:
    _ = session.language
    text = [
        f"`{place:2}` **{safe(each.name)}** · "
        + _("Level {level}, cleared depth {deepest}", level=each.level, deepest=each.deepest)
        for place, each in enumerate(session.accounts.leaders(), 1)
    ]
    return Screen(_("Leaderboard"), "\n".join(text) or _("None"))


def link_offer(session: Session, code: str) -> Screen:
    _, offer = session.language, session.accounts.link_offer(code, session.account)
    text = _(
        "Link to the web account {name}? Do this only if it is your own.",
        name=f"**{safe(offer.name)}**",
    )
    code = "".join(filter(str.isalnum, code))
    if offer.web_level is None or offer.discord_level is None:
        return Screen(
            _("Link"), text, rows=[[Button(_("Link"), "link", code, ButtonStyle.primary)]]
        )
    buttons = [
        Button(_("Keep the web hero (level {level})", level=offer.web_level), "link_web", code),
        Button(
            _("Keep the Discord hero (level {level})", level=offer.discord_level),
            "link_discord",
            code,
        ),
    ]
    return Screen(
        _("Link"), f"{text}\n{_('The hero that you do not keep is archived.')}", rows=[buttons]
    )
