"""Choosing a dungeon or a raid."""

from discord import ButtonStyle

from chronodeck.bot.screen import Button, Menu, Screen, gauge, lines, safe
from chronodeck.bot.screens.parts import page_of, town_screen
from chronodeck.bot.session import Session


def dungeons(session: Session, page: str = "") -> Screen:
    _ = session.language
    shown, turns = page_of(
        sorted(session.view["dungeons"], key=lambda d: d["depths"][0]), page, "dungeons"
    )
    fields, options = [], []
    for dungeon in shown:
        if dungeon["open_depths"]:
            depth = dungeon["open_depths"][-1]
            state = _("Depth {level}", level=depth)
            options.append((f"{dungeon['id']}/{depth}", dungeon["name"], state))
        else:
            state = _("Opens at level {level}", level=dungeon["depths"][0])
        theme = [f"{time['name']}: {time['effect']}"] if (time := dungeon["time"]) else []
        fields.append((safe(dungeon["name"]), lines([state, *theme, dungeon["description"]])))
    return town_screen(
        session,
        _("Choose a dungeon"),
        fields=fields,
        rows=[Menu(_("Enter"), "enter", options), turns],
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
            ),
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
    return town_screen(
        session, _("Raid"), [text], fields, [menu, claim if raids["rewards_waiting"] else []]
    )
