"""Choosing a dungeon or a raid."""

from discord import ButtonStyle

from chronodeck.bot.screen import MOST_CHOICES, Button, Menu, Screen, gauge, lines, safe
from chronodeck.bot.screens.parts import mechanic_fields, page_of, town_screen
from chronodeck.bot.session import Session
from chronodeck.game.views.dungeons import DepthView, DungeonView
from chronodeck.game.views.mechanics import mechanics_of


def dungeons(session: Session, page: str = "") -> Screen:
    _ = session.language
    shown, turns = page_of(
        sorted(session.view["dungeons"], key=lambda d: d["depths"][0]), page, "dungeons"
    )
    opened = [dungeon for dungeon in shown if dungeon["offers"]]
    deepest = [
        (f"{d['id']}/{d['open_depths'][-1]}", d["name"], _offer(session, d["offers"][-1]))
        for d in opened
    ]
    others = [(d["id"], d["name"], "") for d in opened]
    return town_screen(
        session,
        _("Choose a dungeon"),
        fields=[(safe(dungeon["name"]), _summary(session, dungeon)) for dungeon in shown],
        rows=[
            Menu(_("Enter"), "enter", deepest),
            Menu(_("See a dungeon's depths and monsters"), "depths", others),
            turns,
        ],
    )


def _offer(session: Session, depth: DepthView) -> str:
    return session.language(
        "Depth {level}: about {gold:,} {currency} and {experience:,} experience",
        level=depth["level"],
        gold=depth["gold"],
        experience=depth["experience"],
    )


def _threats(session: Session, depth: DepthView) -> list[str]:
    mechanics = mechanics_of(session.game.pack.world, depth["threats"])
    return [f"⚠️ {session.language.name(mechanic.name)}" for mechanic in mechanics]


def _summary(session: Session, dungeon: DungeonView) -> str:
    told = []
    for depth in dungeon["offers"][-1:]:
        told += [_offer(session, depth), " ".join(_threats(session, depth))]
    if following := dungeon["next"]:
        told.append(f"🔒 {following['text']}")
    if time := dungeon["time"]:
        told += [time["gist"], time["effect"]]
    return lines(filter(None, [*told, dungeon["description"]]))


def depths(session: Session, argument: str) -> Screen:
    """One dungeon's open depths, the deepest first. The argument is `id`, or `id/page`."""
    _, (id_, _slash, page) = session.language, argument.partition("/")
    dungeon = next((each for each in session.view["dungeons"] if str(each["id"]) == id_), None)
    if dungeon is None:
        return dungeons(session)
    shown, turns = page_of(dungeon["offers"][::-1], page, "depths", MOST_CHOICES, f"{id_}/")
    options = [
        (f"{id_}/{depth['level']}", _offer(session, depth), " ".join(_threats(session, depth)))
        for depth in shown
    ]
    threats = dict.fromkeys(monster for depth in shown for monster in depth["threats"])
    return town_screen(
        session,
        dungeon["name"],
        [_summary(session, dungeon)],
        mechanic_fields(session, threats, session.view["deck"]),
        [Menu(_("Enter"), "enter", options), [*turns, Button(_("Back"), "dungeons")]],
        session.picture("dungeons", dungeon["id"]),
    )


def raid(session: Session) -> Screen:
    _, raids = session.language, session.view["raids"]
    fields = [
        (
            safe(f"{boss['boss']} · {_('Level {level}', level=boss['level'])}"),
            f"{gauge(boss['hp'], boss['max_hp'])}\n"
            + _(
                "Your damage: {own_damage} · Players: {players} · Times felled: {times_felled}",
                own_damage=boss["own_damage"],
                players=boss["players"],
                times_felled=boss["times_felled"],
            )
            + "\n"
            + _("The reward takes {share_needed} damage.", share_needed=boss["share_needed"]),
        )
        for boss in raids["bosses"]
    ]
    open_raids = [b for b in raids["bosses"] if b["is_open"]]
    menu = Menu(
        _("Challenge"), "raid_enter", [(b["dungeon"], b["boss"], b["name"]) for b in open_raids]
    )
    claim = [Button(_("Claim your reward"), "raid_claim", style=ButtonStyle.success)]
    text = (
        _("Attempts left today: {attempts_left}", attempts_left=raids["attempts_left"])
        if fields
        else _("This pack has no raid.")
    )
    fields += mechanic_fields(session, (b["id"] for b in raids["bosses"]), session.view["deck"])
    return town_screen(
        session, _("Raid"), [text], fields, [menu, claim if raids["rewards_waiting"] else []]
    )
