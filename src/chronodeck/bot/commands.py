"""The slash commands."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, describe

from chronodeck.battle.model import DECK_SIZE
from chronodeck.bot import presses, suggestions, town
from chronodeck.bot.desk import Desk
from chronodeck.bot.presses import Outcome
from chronodeck.bot.screen import Screen
from chronodeck.bot.seat import Seat
from chronodeck.bot.suggestions import chosen, completer
from chronodeck.errors import N_, InputError
from chronodeck.game import decks, runs
from chronodeck.game import town as deals
from chronodeck.game.accounts import CODE_MINUTES

Tree = app_commands.CommandTree[discord.Client]
Asked = discord.Interaction


def add_commands(tree: Tree, desk: Desk) -> None:
    _add_pages(tree, desk)
    _add_deck(tree, desk)
    _add_trade(tree, desk)
    _add_adventures(tree, desk)
    _add_account(tree, desk)


def _add_pages(tree: Tree, desk: Desk) -> None:
    @tree.command(description=N_("Begin the game"))
    async def start(asked: Asked) -> None:
        await desk.answer(asked, town.welcome)

    @tree.command(description=N_("Your level, gold and materials"))
    async def profile(asked: Asked) -> None:
        await desk.answer(asked, town.profile)

    @tree.command(description=N_("Your books, or any skill in full"))
    @describe(skill=N_("A skill's name or id"))
    @autocomplete(skill=completer(desk, suggestions.every_skill))
    async def skills(asked: Asked, skill: str | None = None) -> None:
        await desk.answer(
            asked,
            lambda seat: town.skill(seat, _skill(seat, skill)) if skill else town.skills(seat),
        )

    @tree.command(description=N_("Buy mastery with gold"))
    async def mastery(asked: Asked) -> None:
        await desk.answer(asked, town.mastery)

    @tree.command(description=N_("Your quests, and their rewards"))
    async def quests(asked: Asked) -> None:
        await desk.answer(asked, town.quests)

    @tree.command(description=N_("The strongest heroes"))
    async def leaderboard(asked: Asked) -> None:
        await desk.answer(asked, town.leaderboard, public=True)


def _skill(seat: Seat, text: str) -> int:
    return seat.game.pack.skills.find(text).id


def _add_deck(tree: Tree, desk: Desk) -> None:
    group = app_commands.Group(name="deck", description=N_("Your deck"))
    tree.add_command(group)

    @group.command(description=N_("Your ten slots, and what they activate"))
    async def view(asked: Asked) -> None:
        await desk.answer(asked, town.deck)

    @group.command(description=N_("Put a skill in a slot"))
    @describe(slot=N_("From 1 to 10"), skill=N_("A skill's name or id"))
    @autocomplete(skill=completer(desk, suggestions.owned_skills))
    async def edit(asked: Asked, slot: Range[int, 1, DECK_SIZE], skill: str) -> None:
        def change(seat: Seat) -> Screen:
            deck = list(seat.result.profile.deck)
            deck[slot - 1] = _skill(seat, skill)
            seat.do(decks.SetDeck(deck=deck), seat.result.version)
            return town.deck(seat)

        await desk.answer(asked, change)

    @group.command(description=N_("Equip a deck from its share code"))
    @describe(code=N_("A share code, such as 1001x5,1101x3,2001x2"))
    async def load(asked: Asked, code: str) -> None:
        def change(seat: Seat) -> Screen:
            seat.do(decks.SetDeck(deck=[s.skill.id for s in seat.game.pack.deck(code) if s.skill]))
            return town.deck(seat)

        await desk.answer(asked, change)

    @group.command(description=N_("Show your deck and its share code to the channel"))
    async def share(asked: Asked) -> None:
        await desk.answer(asked, lambda seat: replace(town.deck(seat), rows=[]), public=True)


def _add_trade(tree: Tree, desk: Desk) -> None:
    @tree.command(description=N_("Buy books with gold"))
    @describe(buy=N_("A skill's name or id"))
    @autocomplete(buy=completer(desk, suggestions.shop_books))
    async def shop(asked: Asked, buy: str | None = None) -> None:
        def visit(seat: Seat) -> Screen:
            if buy:
                seat.do(deals.Buy(skill=_skill(seat, buy)))
            return town.shop(seat)

        await desk.answer(asked, visit)

    @tree.command(description=N_("Make books from materials"))
    @describe(skill=N_("A skill's name or id"))
    @autocomplete(skill=completer(desk, suggestions.craft_books))
    async def craft(asked: Asked, skill: str | None = None) -> None:
        def visit(seat: Seat) -> Screen:
            if skill:
                seat.do(deals.Craft(skill=_skill(seat, skill)))
            return town.craft(seat)

        await desk.answer(asked, visit)


def _add_adventures(tree: Tree, desk: Desk) -> None:
    @tree.command(description=N_("Enter a dungeon, or go on with your run"))
    @describe(name=N_("Which dungeon"), depth=N_("Its level; by default the deepest open"))
    @autocomplete(name=completer(desk, suggestions.dungeons))
    async def dungeon(asked: Asked, name: str | None = None, depth: int | None = None) -> None:
        def enter(seat: Seat) -> Outcome:
            held = seat.result.profile
            if held.active_run is not None:
                return presses.adventure(seat)
            if name is None:
                return Outcome(town.dungeons(seat))
            if (id_ := chosen(suggestions.dungeons(seat, locked_too=True), name)) is None:
                raise InputError(N_("There is no such dungeon."))
            deepest = seat.game.pack.world.dungeons[int(id_)].deepest_for(held.level)
            seat.do(runs.Enter(dungeon=int(id_), depth=depth or deepest))
            return presses.adventure(seat, plays_on=True)

        await desk.answer(asked, enter)

    @tree.command(description=N_("Wear down a boss with everyone else"))
    async def raid(asked: Asked) -> None:
        await desk.answer(asked, town.raid)

    @tree.command(description=N_("Solve a time puzzle"))
    @describe(room=N_("Which room; by default the next unsolved"))
    @autocomplete(room=completer(desk, suggestions.rooms))
    async def puzzle(asked: Asked, room: str | None = None) -> None:
        def enter(seat: Seat) -> Outcome:
            every, passed = list(seat.game.rooms.by_id), seat.result.profile.rooms
            ahead = (seat.view["run"] or {}).get("room_ahead")
            usual = ahead or next(iter([id_ for id_ in every if id_ not in passed] or every), "")
            return presses.enter_room(
                seat, (chosen(suggestions.rooms(seat), room) or "") if room else usual
            )

        await desk.answer(asked, enter)


def _add_account(tree: Tree, desk: Desk) -> None:
    @tree.command(description=N_("Play one hero here and on the web"))
    @describe(code=N_("The code from the web's Account page"))
    async def link(asked: Asked, code: Range[str, 1, 30]) -> None:
        await desk.answer(asked, lambda seat: town.link_offer(seat, code))

    @tree.command(description=N_("Get a code that resets your web password"))
    async def password(asked: Asked) -> None:
        def issue(seat: Seat) -> Screen:
            _, code = seat.language, seat.accounts.reset_code(seat.account)
            text = _(
                "Enter {code} on the login page within {minutes} minutes. Show it to nobody.",
                code=f"`{code}`",
                minutes=CODE_MINUTES,
            )
            return Screen(_("Reset the password"), text)

        await desk.answer(asked, issue)
