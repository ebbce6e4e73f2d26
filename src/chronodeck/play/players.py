"""One player at a game: looking, sending commands, and playing rooms."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter, ValidationError

from chronodeck.battle.model.entities import DECK_SIZE
from chronodeck.content.limits import require_range
from chronodeck.errors import InputError
from chronodeck.game import service, transfer
from chronodeck.game.commands.play import Command
from chronodeck.game.rooms import stepped_room
from chronodeck.game.views.battle import Detail
from chronodeck.game.views.draft import DraftLobby, draft_lobby
from chronodeck.game.views.notices import NoticeView, notice_views
from chronodeck.game.views.profile import ProfileView, profile_view
from chronodeck.game.views.room import RoomView, room_view
from chronodeck.play.commands import AnyCommand
from chronodeck.progression.hero import proficiency_levels, slots_of
from chronodeck.text.deck_report import DeckReport, deck_report
from chronodeck.text.describe import Describer

KEY_PATTERN = "^[!-~]{1,100}$"
_HERO_PATTERN = "[!-~]{1,50}"


class DeckPreview(DeckReport):
    deck: list[int]


@cache
def _commands() -> TypeAdapter[Command]:
    return TypeAdapter(AnyCommand)


def faults_of(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, f['loc']))}: {f['msg']}" for f in error.errors()[:5])


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What a command did, and the hero after it."""

    notices: list[NoticeView]
    view: ProfileView


class Player:
    """Get one from `Game.player`. Views share parts with each other, so do not change one."""

    def __init__(self, _game: service.Game, _hero: str, _say: Describer) -> None:
        if not re.fullmatch(_HERO_PATTERN, _hero):
            raise InputError("A hero's id is 1 to 50 ASCII characters, with no space.")
        self._game, self._hero, self._say = _game, _hero, _say

    @property
    def hero(self) -> str:
        return self._hero

    def look(self, *, ahead: bool = False, working: bool = False) -> ProfileView:
        """With `ahead`, a battle comes with its next turns, as they go with no input.

        With `working`, its log says how each damage came about.
        """
        result = self._game.look(self._hero)
        return profile_view(self._game, self._hero, result, self._say, Detail(ahead, working))

    def send(
        self,
        command: AnyCommand | Mapping[str, object],
        *,
        version: int | None = None,
        key: str | None = None,
        ahead: bool = False,
        working: bool = False,
    ) -> Answer:
        """One transaction. A stale `version` is a `Conflict`, and a repeated `key` counts once."""
        if key is not None and not re.fullmatch(KEY_PATTERN, key):
            raise InputError("A key is 1 to 100 ASCII characters, with no space.")
        try:
            checked = _commands().validate_python(command)
        except ValidationError as error:
            raise InputError("This is no command ({faults}).", faults=faults_of(error)) from error
        result = self._game.execute(self._hero, checked, key, version)
        return Answer(
            notices=notice_views(result.notices, self._game.pack.world, self._say),
            view=profile_view(self._game, self._hero, result, self._say, Detail(ahead, working)),
        )

    def preview(self, deck: str | Sequence[int]) -> DeckPreview:
        """What a share code, or up to ten ids, would add up to at the hero's own proficiency."""
        pack, held = self._game.pack, self._game.look(self._hero).profile
        ids = [s.skill.id for s in pack.deck(deck) if s.skill] if isinstance(deck, str) else [*deck]
        require_range("The number of skills", len(ids), 0, DECK_SIZE)
        slots = slots_of(pack.world, ids, proficiency_levels(pack.world, held, ids))
        return {**deck_report(pack, slots, self._say), "deck": ids}

    def draft_lobby(self) -> DraftLobby:
        """What a draft holds, and today's leaderboard."""
        return draft_lobby(self._game, self._hero, self._game.look(self._hero).profile, self._say)

    def enter_room(self, room: str, *, in_draft: bool = False) -> RoomView:
        """In step mode. An unfinished attempt goes on where it stopped."""
        entered = stepped_room.enter_room(self._game, self._hero, room, in_draft)
        return room_view(entered, self._game.pack.world, self._say, with_hint=False)

    def press(self, serial: int, action: str) -> RoomView:
        """`serial` and `action` come from the room's latest view."""
        room = stepped_room.press(self._game, self._hero, serial, action)
        return room_view(room, self._game.pack.world, self._say, action == stepped_room.HINT)

    def export(self) -> str:
        """The text of the file that `chronodeck export` writes."""
        self._game.look(self._hero)
        return transfer.export_profile(self._game, self._hero)

    def import_(self, text: str) -> None:
        """Replace the hero with an exported one, after a backup, as `chronodeck import` does."""
        transfer.import_profile(self._game, self._hero, transfer.read_export(self._game.pack, text))
