"""What each button does, and which screen follows."""

from collections.abc import Callable
from typing import NamedTuple

from chronodeck.bot.screen import Press, Screen
from chronodeck.bot.screens import accounts, books, draft, dungeons, hero, trade
from chronodeck.bot.screens.room import room_screen
from chronodeck.bot.screens.run import TURNS_AN_EDIT, run_screen
from chronodeck.bot.session import Command, Session
from chronodeck.errors import N_
from chronodeck.game.views.notices import has_findings
from chronodeck.play import Conflict, commands


class Outcome(NamedTuple):
    screen: Screen
    plays_on: bool = False  # the battle goes on by itself
    is_adventure: bool = False  # it belongs in the player's DMs
    ended: int | None = None  # the stamp of the battle whose end and rewards it shows


def adventure(session: Session, plays_on: bool = False) -> Outcome:
    run = session.run
    if run is None:
        return Outcome(draft.lobby(session) if session.in_draft else dungeons.dungeons(session))
    battle = run["battle"]
    is_fighting = battle is not None and not battle["over"]
    ended = battle["id"] if battle and session.has_fought and not is_fighting else None
    screen = draft.draft_screen(session) if session.in_draft else run_screen(session, run)
    return Outcome(screen, plays_on and is_fighting, is_adventure=True, ended=ended)


def enter_room(session: Session, room_id: str) -> Outcome:
    room = session.player.enter_room(room_id, in_draft=session.in_draft)
    return Outcome(room_screen(session, room))


def play_on(session: Session, stamp: int) -> Outcome | None:
    """A few turns for one edit."""
    if not _is_at_battle(session, stamp):
        return None
    for _ in range(TURNS_AN_EDIT):
        session.do(commands.Step(), session.version)
        battle = session.run["battle"] if session.run else None
        if battle is None or battle["over"] or battle["auto_pause"]:
            return adventure(session)
    return adventure(session, plays_on=True)


def _is_at_battle(session: Session, stamp: int) -> bool:
    battle = session.run["battle"] if session.run and session.is_in_run else None
    return battle is not None and not battle["over"] and battle["id"] == stamp


def _enter(argument: str) -> Command:
    dungeon, depth = map(int, argument.split("/"))
    return commands.Enter(dungeon=dungeon, depth=depth)


def _take_card(argument: str) -> Command:
    skill, slot = map(int, argument.split("/"))
    return commands.TakeCard(skill=skill, slot=slot)


def _sell(argument: str) -> Command:
    element, count = argument.split("/")
    return commands.Sell(element=element, count=int(count))


_Make = Callable[[str], Command]

# These only show, so they are never stale.
_PAGES: dict[str, Callable[[Session, str], Screen]] = {
    "deck": lambda session, _: books.deck(session),
    "skills": books.skills,
    "shop": trade.shop,
    "craft": trade.craft,
    "give_up": lambda session, _: draft.giving_up(session),
}
_DEALS: dict[str, tuple[_Make, Callable[[Session], Screen]]] = {
    "shop_take": (lambda id_: commands.Buy(skill=int(id_)), trade.shop),
    "craft_take": (lambda id_: commands.Craft(skill=int(id_)), trade.craft),
    "node": (lambda id_: commands.BuyMastery(node=int(id_)), hero.mastery),
    "promote": (lambda _: commands.Promote(), hero.mastery),
    "quest": (lambda id_: commands.ClaimQuest(quest=int(id_)), hero.quests),
    "manual": (lambda on: commands.SetUltimateMode(manual=on == "1"), books.deck),
    "difficulty": (
        lambda name: commands.SetDifficulty.model_validate({"difficulty": name}),
        hero.profile,
    ),
    "sell": (_sell, trade.shop),
    "raid_claim": (lambda _: commands.ClaimRaid(), dungeons.raid),
}
_TRAVELS: dict[str, _Make] = {
    "enter": _enter,
    "raid_enter": lambda id_: commands.EnterRaid(dungeon=int(id_)),
    "way": lambda way: commands.ChooseWay(way=int(way)),
    "walk_past": lambda _: commands.WalkPast(),
    "retreat": lambda _: commands.Retreat(),
    "leave": lambda _: commands.Leave(),
    "begin_draft": lambda daily: commands.BeginDraft(daily=daily == "1"),
    "take_card": _take_card,
    "skip_cards": lambda _: commands.SkipCards(),
}
_MOVES: dict[str, _Make | None] = {
    "play": None,
    "pause": None,
    "step": lambda _: commands.Step(),
    "finish": lambda _: commands.Finish(),
    "reserve": lambda id_: commands.Reserve(skill=int(id_)),
    "aim": lambda at: commands.Aim(position=int(at)),
}
BATTLE_ACTIONS = frozenset(_MOVES)
BEGINNINGS = ("enter", "raid_enter", "dungeons", "begin_draft")  # they move to the player's DMs


def carry_out(press: Press, session: Session) -> Outcome:
    """Raises `Conflict` for a button that was shown for another state of the game."""
    action, argument = press.action, press.argument
    if action in _PAGES:
        return Outcome(_PAGES[action](session, argument))
    if action in _DEALS:
        make, screen = _DEALS[action]
        session.do(make(argument), press.stamp)
        return Outcome(screen(session))
    if action in _TRAVELS:
        session.do(_TRAVELS[action](argument), press.stamp)
        return adventure(session, plays_on=not has_findings(session.notices))
    if action in _MOVES and _is_at_battle(session, press.stamp):
        if (move := _MOVES[action]) is not None:
            session.do(move(argument), session.version)
        return adventure(session, plays_on=action in ("play", "reserve"))
    if action == "dungeons" and not session.is_in_run:
        return Outcome(dungeons.dungeons(session, argument))
    if action == "depths" and not session.is_in_run:
        return Outcome(dungeons.depths(session, argument))
    if action in ("dungeons", "depths", "adventure"):
        return adventure(session)
    if action == "room_ahead" and (run := session.run) and run["room_ahead"]:
        return enter_room(session, run["room_ahead"])
    if action == "room":
        return Outcome(room_screen(session, session.player.press(press.stamp, argument)))
    if action in ("link", "link_web", "link_discord"):
        return Outcome(_link(session, action, argument))
    raise Conflict(N_("That button is out of date."))


def refreshed(press: Press, session: Session) -> Screen | None:
    """What a message with a stale button should show by now."""
    if press.action in _DEALS:
        return _DEALS[press.action][1](session)
    is_of_a_run = press.action in (*_TRAVELS, *_MOVES, "room_ahead")
    return adventure(session).screen if is_of_a_run else None


def _link(session: Session, action: str, code: str) -> Screen:
    keeps_discord = action == "link_discord"
    if action == "link":
        # A second hero may have begun since the offer was shown.
        offer = session.accounts.link_offer(code, session.account)
        if None not in (offer.web_level, offer.discord_level):
            return accounts.link_offer(session, code)
        keeps_discord = offer.discord_level is not None
    session.accounts.link(code, session.account, keeps_discord)
    _ = session.language
    return Screen(_("Link"), _("Linked. You now have one hero, here and on the web."))
