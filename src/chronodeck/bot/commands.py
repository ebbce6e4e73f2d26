"""The slash commands."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, describe

from chronodeck.battle.model.entities import DECK_SIZE
from chronodeck.bot import presses, suggestions
from chronodeck.bot.dispatcher import Dispatcher
from chronodeck.bot.presses import Outcome
from chronodeck.bot.screen import Screen
from chronodeck.bot.screens import accounts, books, dungeons, hero, trade
from chronodeck.bot.screens.draft import board
from chronodeck.bot.session import Session
from chronodeck.bot.suggestions import chosen, completer
from chronodeck.errors import N_, InputError
from chronodeck.game.accounts.service import CODE_MINUTES
from chronodeck.game.rooms.session import next_room
from chronodeck.game.views.face import face_view
from chronodeck.play import commands
from chronodeck.text.language import Language

Tree = app_commands.CommandTree[discord.Client]
Interaction = discord.Interaction


def add_commands(tree: Tree, dispatcher: Dispatcher) -> None:
    _add_pages(tree, dispatcher)
    _add_deck(tree, dispatcher)
    _add_trade(tree, dispatcher)
    _add_adventures(tree, dispatcher)
    _add_account(tree, dispatcher)
    game = dispatcher.game
    for part, is_there in face_view(game, Language("en"))["has"].items():
        if not is_there:
            tree.remove_command("puzzle" if part == "rooms" else part)


def _add_pages(tree: Tree, dispatcher: Dispatcher) -> None:
    @tree.command(description=N_("Begin the game"))
    async def start(interaction: Interaction) -> None:
        await dispatcher.answer(interaction, hero.welcome)

    @tree.command(description=N_("Your level, purse and materials"))
    async def profile(interaction: Interaction) -> None:
        await dispatcher.answer(interaction, hero.profile)

    @tree.command(description=N_("Your books, or any skill in full"))
    @describe(skill=N_("A skill's name or id"))
    @autocomplete(skill=completer(dispatcher, suggestions.every_skill))
    async def skills(interaction: Interaction, skill: str | None = None) -> None:
        await dispatcher.answer(
            interaction,
            lambda session: (
                books.skill(session, _skill(session, skill)) if skill else books.skills(session)
            ),
        )

    @tree.command(description=N_("Raise your mastery"))
    async def mastery(interaction: Interaction) -> None:
        await dispatcher.answer(interaction, hero.mastery)

    @tree.command(description=N_("Your quests, and their rewards"))
    async def quests(interaction: Interaction) -> None:
        await dispatcher.answer(interaction, hero.quests)

    @tree.command(description=N_("The strongest heroes"))
    @describe(draft=N_("Show the ranks of today's draft"))
    async def leaderboard(interaction: Interaction, draft: bool = False) -> None:
        await dispatcher.answer(interaction, board if draft else accounts.leaderboard, public=True)


def _skill(session: Session, text: str) -> int:
    skills = session.game.pack.skills
    return skills.find(text if skills.knows(text) else suggestions.key_in(text)).id


def _add_deck(tree: Tree, dispatcher: Dispatcher) -> None:
    group = app_commands.Group(name="deck", description=N_("Your deck"))
    tree.add_command(group)

    @group.command(description=N_("Your ten slots, and what they activate"))
    async def view(interaction: Interaction) -> None:
        await dispatcher.answer(interaction, books.deck)

    @group.command(description=N_("Put a skill in a slot"))
    @describe(slot=N_("From 1 to 10"), skill=N_("A skill's name or id"))
    @autocomplete(skill=completer(dispatcher, suggestions.owned_skills))
    async def edit(interaction: Interaction, slot: Range[int, 1, DECK_SIZE], skill: str) -> None:
        def change(session: Session) -> Screen:
            deck = list(session.view["deck"])
            deck[slot - 1] = _skill(session, skill)
            session.do(commands.SetDeck(deck=deck), session.version)
            return books.deck(session)

        await dispatcher.answer(interaction, change)

    @group.command(description=N_("Equip a deck from its share code"))
    @describe(code=N_("A share code, such as 1001x5,1101x3,2001x2"))
    async def load(interaction: Interaction, code: str) -> None:
        def change(session: Session) -> Screen:
            session.do(commands.SetDeck(deck=session.player.preview(code)["deck"]))
            return books.deck(session)

        await dispatcher.answer(interaction, change)

    @group.command(description=N_("Show your deck and its share code to the channel"))
    async def share(interaction: Interaction) -> None:
        await dispatcher.answer(
            interaction, lambda session: replace(books.deck(session), rows=[]), public=True
        )


def _add_trade(tree: Tree, dispatcher: Dispatcher) -> None:
    @tree.command(description=N_("Buy books"))
    @describe(buy=N_("A skill's name or id"))
    @autocomplete(buy=completer(dispatcher, suggestions.shop_books))
    async def shop(interaction: Interaction, buy: str | None = None) -> None:
        def visit(session: Session) -> Screen:
            if buy:
                session.do(commands.Buy(skill=_skill(session, buy)))
            return trade.shop(session)

        await dispatcher.answer(interaction, visit)

    @tree.command(description=N_("Make books from materials"))
    @describe(skill=N_("A skill's name or id"))
    @autocomplete(skill=completer(dispatcher, suggestions.craft_books))
    async def craft(interaction: Interaction, skill: str | None = None) -> None:
        def visit(session: Session) -> Screen:
            if skill:
                session.do(commands.Craft(skill=_skill(session, skill)))
            return trade.craft(session)

        await dispatcher.answer(interaction, visit)


def _add_adventures(tree: Tree, dispatcher: Dispatcher) -> None:
    @tree.command(description=N_("Enter a dungeon, or go on with your run"))
    @describe(name=N_("Which dungeon"), depth=N_("Its level; by default the deepest open"))
    @autocomplete(name=completer(dispatcher, suggestions.dungeons))
    async def dungeon(
        interaction: Interaction, name: str | None = None, depth: int | None = None
    ) -> None:
        def enter(session: Session) -> Outcome:
            if session.is_in_run:
                return presses.adventure(session)
            if name is None:
                return Outcome(dungeons.dungeons(session))
            if (id_ := chosen(suggestions.dungeons(session, locked_too=True), name)) is None:
                raise InputError(N_("There is no such dungeon."))
            (found,) = (each for each in session.view["dungeons"] if each["id"] == int(id_))
            deepest = max(found["open_depths"], default=None)
            session.do(commands.Enter(dungeon=int(id_), depth=depth or deepest))
            return presses.adventure(session, plays_on=True)

        await dispatcher.answer(interaction, enter)

    @tree.command(description=N_("Build a deck from nothing, a card after each battle"))
    async def draft(interaction: Interaction) -> None:
        await dispatcher.answer(interaction, presses.adventure, in_draft=True)

    @tree.command(description=N_("Wear down a boss with everyone else"))
    async def raid(interaction: Interaction) -> None:
        await dispatcher.answer(interaction, dungeons.raid)

    @tree.command(description=N_("Solve a time puzzle"))
    @describe(room=N_("Which room; by default the next unsolved"))
    @autocomplete(room=completer(dispatcher, suggestions.rooms))
    async def puzzle(interaction: Interaction, room: str | None = None) -> None:
        def enter(session: Session) -> Outcome:
            ahead = session.run["room_ahead"] if session.run else None
            usual = ahead or next_room(session.game.rooms, session.view["rooms"]) or ""
            return presses.enter_room(
                session, (chosen(suggestions.rooms(session), room) or "") if room else usual
            )

        await dispatcher.answer(interaction, enter)


def _add_account(tree: Tree, dispatcher: Dispatcher) -> None:
    @tree.command(description=N_("Play one hero here and on the web"))
    @describe(code=N_("The code from the web's Account page"))
    async def link(interaction: Interaction, code: Range[str, 1, 30]) -> None:
        await dispatcher.answer(interaction, lambda session: accounts.link_offer(session, code))

    @tree.command(description=N_("Get a code that resets your web password"))
    async def password(interaction: Interaction) -> None:
        def issue(session: Session) -> Screen:
            _, code = session.language, session.accounts.reset_code(session.account)
            text = _(
                "Enter {code} on the login page within {minutes} minutes. Show it to nobody.",
                code=f"`{code}`",
                minutes=CODE_MINUTES,
            )
            return Screen(_("Reset the password"), text)

        await dispatcher.answer(interaction, issue)
