"""The whole game, with saved heroes: what the pages and the bot are built on.

The names in `__all__` are public, as are the commands in `chronodeck.play.commands`.
"""

from chronodeck.game.commands.play import Conflict
from chronodeck.game.views.codex import CodexView
from chronodeck.game.views.notices import NoticeView
from chronodeck.game.views.profile import ProfileView
from chronodeck.game.views.room import RoomView
from chronodeck.play import commands
from chronodeck.play.games import Game, open_game
from chronodeck.play.players import Answer, Player
from chronodeck.storage.database import Unavailable

__all__ = [
    "Answer",
    "CodexView",
    "Conflict",
    "Game",
    "NoticeView",
    "Player",
    "ProfileView",
    "RoomView",
    "Unavailable",
    "commands",
    "open_game",
]
