"""A simulated Discord with the bot in it. It checks every message against Discord's limits."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import wraps

import simcord

from chronodeck.bot.client import Bot
from chronodeck.bot.dispatcher import Dispatcher
from chronodeck.game.accounts.service import Accounts
from tests.player import Player

_LABELS = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "wait": "Wait",
    "interact": "Use",
    "anchor": "Time Anchor",
}


def in_a_loop(test):
    """On a thread of its own, since Playwright keeps a loop running on this one."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, test(**fixtures)).result()

    return run


def new_bot(game):
    return Bot(Dispatcher(game, seconds_an_edit=0))


@asynccontextmanager
async def discord_with(game):
    async with simcord.run(new_bot(game), settle_timeout=120, shard_count=2) as env:
        env.channel = env.create_guild().create_text_channel("general")
        yield env


class Member:
    def __init__(self, env, game, name="ada"):
        self.env = env
        self.user = env.create_user(name)
        self.actor = env.guild.add_member(self.user)
        self.hero = Player(
            game, Accounts(game.database, game.clock).of_discord(self.user.id, name).hero_id
        )

    async def slash(self, command, /, **options):
        result = await self.actor.slash(self.env.channel, command, **options)
        assert result.acknowledged
        return result.response or result.followups[-1]

    @property
    def dm(self):
        return self.user.dm_channel.last_message

    async def click(self, message, label):
        (button,) = [each for each in buttons(message) if label in each["label"]]
        in_dm = getattr(message, "guild", True) is None
        return await (self.user if in_dm else self.actor).click(
            message, custom_id=button["custom_id"]
        )

    async def solve(self, message, plan):
        for action in plan:
            await self.click(message(), _LABELS[action])


def components(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [each for row in rows for each in row["components"]]


def buttons(message):
    return [each for each in components(message) if "label" in each]


def live(message):
    return [button["label"] for button in buttons(message) if not button.get("disabled")]


def words(message):
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [
            embed.title,
            embed.description or "",
            *(f"{f.name}\n{f.value}" for f in embed.fields),
        ]
    return "\n".join(parts)
