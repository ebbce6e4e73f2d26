"""What each button does, and which screen follows."""

from collections.abc import Callable
from typing import NamedTuple

from chronodeck.bot import town
from chronodeck.bot.room import HINT, room_screen
from chronodeck.bot.run import TURNS_AN_EDIT, battle_stamp, run_screen
from chronodeck.bot.screen import Press, Screen
from chronodeck.bot.seat import Seat
from chronodeck.errors import N_
from chronodeck.game import battles, decks, puzzles, raids, runs, stepped_room
from chronodeck.game import town as deals
from chronodeck.game.play import Command
from chronodeck.game.service import Conflict


class Outcome(NamedTuple):
    screen: Screen
    plays_on: bool = False  # the battle goes on by itself
    is_adventure: bool = False  # it belongs in the player's DMs
    ended: int | None = None  # the stamp of the battle whose end and rewards it shows


def adventure(seat: Seat, plays_on: bool = False) -> Outcome:
    run = seat.result.profile.run
    if run is None:
        return Outcome(town.dungeons(seat))
    is_fighting = run.open_battle is not None
    ended = battle_stamp(seat) if seat.result.fight and not is_fighting else None
    return Outcome(run_screen(seat), plays_on and is_fighting, is_adventure=True, ended=ended)


def enter_room(seat: Seat, room_id: str) -> Outcome:
    return Outcome(
        room_screen(seat, stepped_room.enter_room(seat.game, seat.account.hero_id, room_id))
    )


def play_on(seat: Seat, stamp: int) -> Outcome | None:
    """A few turns for one edit. It stops when an ultimate comes ready, for the player to time."""
    if not _is_at_battle(seat, stamp):
        return None
    could_reserve = _can_reserve(seat)
    for _ in range(TURNS_AN_EDIT):
        seat.do(battles.Step(), seat.result.version)
        if seat.fight.engine.over or (_can_reserve(seat) and not could_reserve):
            return adventure(seat)
    return adventure(seat, plays_on=True)


def _is_at_battle(seat: Seat, stamp: int) -> bool:
    run = seat.result.profile.active_run
    return run is not None and run.open_battle is not None and battle_stamp(seat) == stamp


def _can_reserve(seat: Seat) -> bool:
    engine = seat.fight.engine
    return bool(engine.reservable()) and not engine.reserved


def _enter(argument: str) -> Command:
    dungeon, depth = map(int, argument.split("/"))
    return runs.Enter(dungeon=dungeon, depth=depth)


def _sell(argument: str) -> Command:
    element, count = argument.split("/")
    return deals.Sell(element=element, count=int(count))


_Make = Callable[[str], Command]

# These only show, so they are never stale.
_PAGES: dict[str, Callable[[Seat, str], Screen]] = {
    "deck": lambda seat, _: town.deck(seat),
    "skills": town.skills,
    "shop": town.shop,
    "craft": town.craft,
}
_DEALS: dict[str, tuple[_Make, Callable[[Seat], Screen]]] = {
    "shop_take": (lambda id_: deals.Buy(skill=int(id_)), town.shop),
    "craft_take": (lambda id_: deals.Craft(skill=int(id_)), town.craft),
    "node": (lambda id_: deals.BuyMastery(node=int(id_)), town.mastery),
    "promote": (lambda _: deals.Promote(), town.mastery),
    "quest": (lambda id_: deals.ClaimQuest(quest=int(id_)), town.quests),
    "manual": (lambda on: decks.SetUltimateMode(manual=on == "1"), town.deck),
    "difficulty": (
        lambda name: puzzles.SetDifficulty.model_validate({"difficulty": name}),
        town.profile,
    ),
    "sell": (_sell, town.shop),
    "raid_claim": (lambda _: raids.ClaimRaid(), town.raid),
}
_TRAVELS: dict[str, _Make] = {
    "enter": _enter,
    "raid_enter": lambda id_: raids.EnterRaid(dungeon=int(id_)),
    "way": lambda way: runs.ChooseWay(way=int(way)),
    "walk_past": lambda _: puzzles.WalkPast(),
    "retreat": lambda _: runs.Retreat(),
    "leave": lambda _: runs.Leave(),
}
_MOVES: dict[str, _Make | None] = {
    "play": None,
    "pause": None,
    "step": lambda _: battles.Step(),
    "finish": lambda _: battles.Finish(),
    "reserve": lambda id_: battles.Reserve(skill=int(id_)),
    "aim": lambda at: battles.Aim(position=int(at)),
}
BATTLE_ACTIONS = frozenset(_MOVES)


def obey(press: Press, seat: Seat) -> Outcome:
    """Raises `Conflict` for a button that was shown for another state of the game."""
    action, argument = press.action, press.argument
    if action in _PAGES:
        return Outcome(_PAGES[action](seat, argument))
    if action in _DEALS:
        make, screen = _DEALS[action]
        seat.do(make(argument), press.stamp)
        return Outcome(screen(seat))
    if action in _TRAVELS:
        seat.do(_TRAVELS[action](argument), press.stamp)
        # What was found on the way stays up until the player goes on.
        return adventure(seat, plays_on=all(told["kind"] == "rest" for told in seat.notices))
    if action in _MOVES and _is_at_battle(seat, press.stamp):
        if (move := _MOVES[action]) is not None:
            seat.do(move(argument), seat.result.version)
        return adventure(seat, plays_on=action in ("play", "reserve"))
    if action == "dungeons" and seat.result.profile.active_run is None:
        return Outcome(town.dungeons(seat, argument))
    if action in ("dungeons", "adventure"):
        return adventure(seat)
    if action == "room_ahead" and (run := seat.view["run"]) and run["room_ahead"]:
        return enter_room(seat, run["room_ahead"])
    if action == "room":
        deed = stepped_room.LOOK if argument == HINT else argument
        room = stepped_room.press(seat.game, seat.account.hero_id, press.stamp, deed)
        return Outcome(room_screen(seat, room, with_hint=argument == HINT))
    if action in ("link", "link_web", "link_discord"):
        return Outcome(_link(seat, action, argument))
    raise Conflict(N_("That button is out of date."))


def refreshed(press: Press, seat: Seat) -> Screen | None:
    """What a message with a stale button should show by now."""
    if press.action in _DEALS:
        return _DEALS[press.action][1](seat)
    is_of_a_run = press.action in (*_TRAVELS, *_MOVES, "room_ahead")
    return adventure(seat).screen if is_of_a_run else None


def _link(seat: Seat, action: str, code: str) -> Screen:
    keeps_discord = action == "link_discord"
    if action == "link":
        # A second hero may have begun since the offer was shown.
        offer = seat.accounts.link_offer(code, seat.account)
        if None not in (offer.web_level, offer.discord_level):
            return town.link_offer(seat, code)
        keeps_discord = offer.discord_level is not None
    seat.accounts.link(code, seat.account, keeps_discord)
    _ = seat.language
    return Screen(_("Link"), _("Linked. You now have one hero, here and on the web."))
