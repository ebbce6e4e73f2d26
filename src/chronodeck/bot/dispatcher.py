"""Answering interactions: at once, off the event loop, and one at a time for each player."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord

from chronodeck.bot import presses
from chronodeck.bot.pacing import Pacer
from chronodeck.bot.presses import Outcome
from chronodeck.bot.screen import Press, Screen, clip, safe
from chronodeck.bot.session import Session
from chronodeck.errors import InputError
from chronodeck.game.accounts.service import Accounts
from chronodeck.game.service import Game
from chronodeck.play import Conflict
from chronodeck.text.language import Language

log = logging.getLogger(__name__)

T = TypeVar("T")
_Edit = Callable[..., Awaitable[Any]]

SECONDS_AN_EDIT = 2.0
_LONGEST_MESSAGE = 2000
_CLOSED_DMS = (50007, 50278)  # the player refuses them, or shares no server with the bot
_EDIT_ATTEMPTS = 4
_ENDS_REMEMBERED = 200
_THINKING = "thinking"  # in an interaction's extras, while a command's reply is still to come


@dataclass
class _Player:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    playing: object = None  # stands for the one battle that is going on by itself


def language_of(interaction: discord.Interaction) -> Language:
    return Language("ko" if interaction.locale is discord.Locale.korean else "en")


def _press_of(interaction: discord.Interaction) -> Press | None:
    data: dict[str, Any] = dict(interaction.data or {})
    press = Press.read(data.get("custom_id", ""))
    return press and press._replace(argument=data.get("values", [press.argument])[0])


async def _tell_privately(interaction: discord.Interaction, text: str) -> None:
    """A follow-up to "thinking…" would take its place, and be as public as it is."""
    thinking = interaction.extras.get(_THINKING)
    if thinking is not None:
        await interaction.edit_original_response(content=text if thinking == "private" else "…")
    if thinking != "private":
        await interaction.followup.send(text, ephemeral=True)
    if thinking == "public":
        await interaction.delete_original_response()


def _may_pass(error: Exception) -> bool:
    """A lost connection, a rate limit, or a fault of Discord's."""
    return (
        not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500
    )


class Dispatcher:
    def __init__(self, game: Game, seconds_an_edit: float = SECONDS_AN_EDIT) -> None:
        self.game = game
        self._accounts = Accounts(game.database, game.clock)
        self._pace = seconds_an_edit
        self._pacer = Pacer()
        self._accent = game.pack.face.accent
        self._players: WeakValueDictionary[int, _Player] = WeakValueDictionary()
        # A press that comes just too late for its battle must not wipe the rewards off the screen.
        self._ends_shown: deque[tuple[int, int | None]] = deque(maxlen=_ENDS_REMEMBERED)

    async def work(
        self, interaction: discord.Interaction, task: Callable[[Session], T], in_draft: bool = False
    ) -> T:
        user, language = interaction.user, language_of(interaction)
        name = user.global_name or user.name
        return await asyncio.to_thread(
            lambda: task(Session(self.game, self._accounts, user.id, name, language, in_draft))
        )

    async def answer(
        self,
        interaction: discord.Interaction,
        task: Callable[[Session], Screen | Outcome],
        public: bool = False,
        in_draft: bool = False,
    ) -> None:
        """For a slash command."""
        await interaction.response.defer(ephemeral=not public, thinking=True)
        interaction.extras[_THINKING] = "public" if public else "private"
        await self._carry_out(interaction, task, interrupts=False, in_draft=in_draft)

    async def hear(self, interaction: discord.Interaction) -> None:
        """For a button or a menu."""
        if (press := _press_of(interaction)) is None:
            return
        if press.owner != interaction.user.id:
            _ = language_of(interaction)
            refusal = _("That belongs to another player. Try /start.")
            await interaction.response.send_message(refusal, ephemeral=True)
            return
        await interaction.response.defer()
        interrupts = press.action in presses.BATTLE_ACTIONS
        await self._carry_out(
            interaction,
            lambda session: presses.carry_out(press, session),
            interrupts,
            press.in_draft,
        )

    async def _carry_out(
        self,
        interaction: discord.Interaction,
        task: Callable[[Session], Screen | Outcome],
        interrupts: bool,
        in_draft: bool,
    ) -> None:
        player = self._players.setdefault(interaction.user.id, _Player())
        try:
            async with player.lock:
                result = await self.work(interaction, task, in_draft)
                outcome = result if isinstance(result, Outcome) else Outcome(result)
                if interrupts or outcome.is_adventure:
                    player.playing = interaction if outcome.plays_on else None
                edit = await self._deliver(interaction, outcome)
                interaction.extras.pop(_THINKING, None)
                self._note_end(interaction, outcome)
            if outcome.plays_on:
                await self._play(interaction, player, outcome.screen, edit)
        except InputError as error:
            _ = language_of(interaction)
            is_stale = isinstance(error, Conflict)
            text = _("That button is out of date.") if is_stale else safe(_.error(error))
            await _tell_privately(interaction, clip(text, _LONGEST_MESSAGE))
            press = _press_of(interaction)
            if is_stale and press and (press.owner, press.stamp) not in self._ends_shown:
                screen = await self.work(
                    interaction, lambda session: presses.refreshed(press, session), in_draft
                )
                if screen is not None:
                    await self._edit(interaction.edit_original_response, screen, press.owner)
        except Exception:
            # Otherwise the player would be left with "thinking…".
            _ = language_of(interaction)
            await _tell_privately(interaction, _("Something went wrong. Try again."))
            raise

    def _note_end(self, interaction: discord.Interaction, outcome: Outcome) -> None:
        if outcome.ended is not None:
            self._ends_shown.append((interaction.user.id, outcome.ended))

    async def _deliver(self, interaction: discord.Interaction, outcome: Outcome) -> _Edit:
        """Shows the screen, and returns the way to edit it."""
        user, shown = interaction.user, interaction.message
        # A press on a run's own message, be it a DM or its stand-in, edits that message.
        press = _press_of(interaction)
        begins = press is None or press.action in presses.BEGINNINGS
        is_in_dm = shown is not None and interaction.guild_id is None and not shown.flags.ephemeral
        if outcome.is_adventure and begins and not is_in_dm:
            try:
                channel = user.dm_channel or await self._pacer.paced(user.create_dm)()
                send = self._pacer.paced(channel.send)
                message = await send(**outcome.screen.message(user.id, False, self._accent))
            except discord.HTTPException as error:
                if error.code not in _CLOSED_DMS:
                    log.warning("A DM could not be sent: %s", error)
            else:
                _ = language_of(interaction)
                pointer = Screen(
                    outcome.screen.title, f"{_('The run goes on in your DMs.')} {message.jump_url}"
                )
                await self._edit(interaction.edit_original_response, pointer, user.id)
                return self._pacer.paced(message.edit)
        await self._edit(interaction.edit_original_response, outcome.screen, user.id)
        return interaction.edit_original_response

    async def _play(
        self, interaction: discord.Interaction, player: _Player, first: Screen, edit: _Edit
    ) -> None:
        while True:
            await asyncio.sleep(self._pace)
            async with player.lock:
                # Once its token has run out, a press on the message carries the battle on.
                if player.playing is not interaction or interaction.is_expired():
                    return
                outcome = await self.work(
                    interaction,
                    lambda session: presses.play_on(session, first.stamp),
                    first.in_draft,
                )
                if outcome is None:
                    return
                await self._edit(edit, outcome.screen, interaction.user.id)
                self._note_end(interaction, outcome)
                if not outcome.plays_on:
                    return

    async def _edit(self, edit: _Edit, screen: Screen, owner: int) -> None:
        """discord.py waits out most rate limits itself; this outlasts those that it gives up on."""
        for attempt in range(1, _EDIT_ATTEMPTS + 1):
            try:
                await edit(**screen.message(owner, True, self._accent))
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                if attempt == _EDIT_ATTEMPTS or not _may_pass(error):
                    raise
                await asyncio.sleep(self._pace * attempt)
            else:
                return
