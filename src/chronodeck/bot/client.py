"""The connection to Discord, and the commands' names in Korean."""

import logging.config

import aiohttp
import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from chronodeck.bot.commands import add_commands
from chronodeck.bot.dispatcher import Dispatcher
from chronodeck.errors import InputError
from chronodeck.game.service import Game
from chronodeck.logs import LOG_CONFIG
from chronodeck.text.language import catalogue

KOREAN_NAMES = {
    "start": "시작",
    "profile": "프로필",
    "skills": "스킬",
    "mastery": "마스터리",
    "quests": "퀘스트",
    "leaderboard": "순위",
    "deck": "덱",
    "view": "보기",
    "edit": "편집",
    "load": "불러오기",
    "share": "공유",
    "shop": "상점",
    "craft": "제작",
    "dungeon": "던전",
    "draft": "드래프트",
    "raid": "레이드",
    "puzzle": "퍼즐",
    "link": "연동",
    "password": "비밀번호",
    "skill": "스킬",
    "slot": "슬롯",
    "code": "코드",
    "buy": "구매",
    "name": "이름",
    "depth": "깊이",
    "room": "방",
}
_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


class _Korean(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if locale is not discord.Locale.korean:
            return None
        return (KOREAN_NAMES if context.location in _NAMES else catalogue("ko")).get(string.message)


class Bot(discord.AutoShardedClient):
    def __init__(self, dispatcher: Dispatcher) -> None:
        # It reads no message and no member list, so it needs no privileged intent.
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._dispatcher = dispatcher
        self.tree: app_commands.CommandTree[discord.Client] = app_commands.CommandTree(self)
        add_commands(self.tree, dispatcher)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(_Korean())
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self._dispatcher.hear(interaction)


def run_bot(game: Game, token: str) -> None:
    logging.config.dictConfig(LOG_CONFIG)
    try:
        Bot(Dispatcher(game)).run(token, log_handler=None)
    except discord.LoginFailure as error:
        raise InputError("Discord refused the token in DISCORD_TOKEN.") from error
    except (aiohttp.ClientError, OSError) as error:
        raise InputError("Discord cannot be reached: {error}", error=error) from error
