"""The draft: beginning one, its daily board, and what it adds to the screen of a run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from chronodeck.bot.screen import Button, Menu, Screen, lines, safe
from chronodeck.bot.screens.books import bonus_lines, skill_heading
from chronodeck.bot.screens.parts import town_screen
from chronodeck.bot.screens.run import run_screen
from chronodeck.bot.session import Session
from chronodeck.game.views.draft import DraftLobby, DraftView, OfferedCard, SwapView


def lobby(session: Session) -> Screen:
    _, view = session.language, session.player.draft_lobby()
    if not view["battles"]:
        return Screen(_("Draft"), _("This pack has no draft."))
    text = [
        _(
            "Win {battles} battles in a row, starting with ten plain cards. After each, one card "
            "of three may replace one of yours. Your own hero gains and loses nothing.",
            battles=view["battles"],
        ),
        safe(" → ".join(view["dungeons"])),
    ]
    if view["begun"]:
        text.append(_("Drafts won: {won} of {begun}", won=view["won"], begun=view["begun"]))
    has_played = view["has_played_today"]
    if has_played:
        today = _("You have played today's draft. The next comes at midnight UTC.")
    else:
        today = _(
            "One attempt, with the same luck for everyone. Most battles won ranks first, then "
            "fewest turns."
        )
    buttons = [
        Button(_("Play today's draft"), "begin_draft", 1, ButtonStyle.primary, has_played),
        Button(_("Play a free draft"), "begin_draft", 0),
    ]
    fields = [(_("Today's draft"), today), (_("Leaderboard"), _placings(session, view))]
    return replace(town_screen(session, _("Draft"), text, fields, [buttons]), in_draft=True)


def board(session: Session) -> Screen:
    view = session.player.draft_lobby()
    return Screen(session.language("Draft of {day}", day=view["day"]), _placings(session, view))


def _placings(session: Session, view: DraftLobby) -> str:
    _ = session.language
    return "\n".join(
        f"`{each['rank']:2}` **{safe(each['name'])}** · "
        + _score(session, each["won"], view["battles"], each["turns"])
        + ("" if each["is_over"] else f" {_('(under way)')}")
        for each in view["board"]
    ) or _("None")


def _score(session: Session, won: int, battles: int, turns: int) -> str:
    _ = session.language
    return _(
        "{won} of {battles} battles won, in {turns} turns", won=won, battles=battles, turns=turns
    )


def giving_up(session: Session) -> Screen:
    _, draft = session.language, session.view["draft"]
    text = (
        [_("Your score stands, and today has no second attempt.")] if draft and draft["day"] else []
    )
    buttons = [
        Button(_("Give up"), "retreat", style=ButtonStyle.danger),
        Button(_("Back"), "adventure"),
    ]
    screen = town_screen(session, _("Give up this draft?"), text, rows=[buttons])
    return replace(screen, in_draft=True)


def draft_screen(session: Session) -> Screen:
    _, world = session.language, session.game.pack.world
    draft = session.view["draft"]
    assert draft is not None
    screen = replace(run_screen(session, draft), in_draft=True)
    if draft["battle"] is not None and not draft["battle"]["over"]:
        return screen
    fields, rows = list(screen.fields), screen.rows
    if draft["outcome"] is not None:
        fields.insert(
            0, (_("Draft"), _score(session, draft["won"], draft["battles"], draft["turns"]))
        )
    elif draft["offer"]:
        fields += [_offered(session, card) for card in draft["offer"]]
        rows = [
            *(_swaps(session, card) for card in draft["offer"]),
            [Button(_("Keep the deck as it is"), "skip_cards"), Button(_("Give up"), "give_up")],
        ]
    elif not draft["room_ahead"]:
        fields.append((_("Which way now?"), _ways(session, draft)))
    fields.append((_("Your deck"), _deck(session, draft)))
    if draft["outcome"] is None and draft["next_boss"] is not None:
        boss = world.species[draft["next_boss"]]
        title = _("The next boss: {name}", name=_.name(boss.monster.name))
        fields.append((safe(title), safe(_.name(boss.flavour))))
    return replace(screen, fields=fields, rows=rows)


def _offered(session: Session, card: OfferedCard) -> tuple[str, str]:
    _ = session.language
    text = [session.say.skill(session.game.pack.catalogue.skills[card["id"]], 1)]
    text += [f"✨ {_('Unlocks {name}', name=b['name'])}: {b['effect']}" for b in card["unlocks"]]
    if card["nears"]:
        names = ", ".join(bonus["name"] for bonus in card["nears"])
        text.append(_("Then one card from: {names}", names=names))
    return f"🃏 {safe(skill_heading(session, card['id']))}", lines(text)


def _swaps(session: Session, card: OfferedCard) -> Menu:
    _, name = session.language, session.say.skill_name

    def option(swap: SwapView) -> tuple[str, str, str]:
        change: Sequence[str] = [
            *(f"− {bonus['name']}" for bonus in swap["loses"]),
            *(f"+ {bonus['name']}" for bonus in swap["gains"]),
        ]
        label = f"{name(swap['skill'])} ×{swap['copies']}"
        return f"{card['id']}/{swap['slot']}", label, ", ".join(change)

    prompt = _("Take {name} in place of…", name=name(card["id"]))
    return Menu(prompt, "take_card", list(map(option, card["swaps"])), part=str(card["id"]))


def _ways(session: Session, draft: DraftView) -> str:
    _ = session.language
    details = {
        "rest": _("Regain {share} of max HP first.", share=f"{draft['rest_heal']:.0%}"),
        "elite": _("A harder battle with no rest, for cards of a higher grade."),
    }
    return lines(f"{way['name']}: {details.get(way['kind'], '')}" for way in draft["ways"])


def _deck(session: Session, draft: DraftView) -> str:
    cards = (f"{session.say.skill_name(id_)} ×{n}" for id_, n in Counter(draft["deck"]).items())
    return f"{safe(', '.join(cards))}\n{bonus_lines(draft['bonuses'])}".strip()
