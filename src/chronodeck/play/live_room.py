"""A room in the browser: the page's messages in, and moments out. Its caller keeps the clock."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from chronodeck.game.rooms.session import Begun
from chronodeck.game.rooms.timed_room import TimedRoom
from chronodeck.game.rooms.trial import Trial
from chronodeck.game.service import Game
from chronodeck.game.views.room import LayoutView, MomentView, layout_view, moment_view
from chronodeck.puzzle.attempt import MOST_TICKS
from chronodeck.puzzle.room_rules import ACTIONS
from chronodeck.text.language import Language

_Action = Annotated[str, Field(pattern=f"^({'|'.join(ACTIONS)})$")]


class Progress(BaseModel):
    """How far an attempt has come. The page keeps it, so that it outlasts the server."""

    stamp: str
    variant: Annotated[int, Field(ge=0, le=1000)]
    actions: Annotated[list[_Action], Field(max_length=MOST_TICKS)]


class Opening(BaseModel):
    room: str = ""
    text: str | None = None  # a room of the editor's
    language: Literal["en", "ko"] = "en"
    real_time: bool = False
    in_draft: bool = False
    hero: str | None = None
    # Names the tab, whose earlier socket is then closed and whose attempt goes on.
    visit: Annotated[str, Field(max_length=100)] = ""
    progress: Progress | None = None


class Message(BaseModel):
    do: Literal["press", "release", "undo", "restart", "skip", "real_time", "step_mode"]
    action: _Action | None = None


class LiveRoom:
    def __init__(self, game: Game, hero: str, opening: Opening, trial: Trial | None) -> None:
        puzzle = trial.puzzle if trial else game.rooms.find(opening.room)
        earlier, begun = opening.progress, None
        if earlier is not None and earlier.stamp == puzzle.stamp:
            begun = Begun(earlier.variant, earlier.actions)
        self.session = TimedRoom(game, hero, trial or puzzle.id, begun, opening.in_draft)
        self._world, self._say = game.pack.world, game.describer(Language(opening.language))
        self._real_time = opening.real_time
        self._paused = begun is not None  # until the next press
        self._shown: MomentView | None = None
        self._sent = 0  # how many of the attempt's actions the page has

    def layout(self) -> LayoutView:
        return layout_view(self.session, self._say)

    def progress(self) -> Progress:
        session = self.session
        return Progress.model_construct(
            stamp=session.puzzle.stamp, variant=session.variant, actions=session.attempt.actions
        )

    def hear(self, message: Message) -> bool:
        """Whether it may show at once. In real time, a key does nothing until the next tick."""
        attempt = self.session.attempt
        if self.session.is_passed:
            return False
        if message.do == "press" and message.action is not None:
            self._paused = False
            (attempt.press if self._real_time else attempt.act)(message.action)
        elif message.do == "release":
            attempt.release(message.action)
        elif message.do == "undo":
            attempt.undo()
            self._paused = True
        elif message.do == "restart":
            attempt.restart()
            self._paused = False
        elif message.do == "skip":
            self.session.skip()
        elif message.do in ("real_time", "step_mode"):
            attempt.drop_keys()
            self._real_time = message.do == "real_time"
        self._sent = min(self._sent, len(attempt.actions))
        return not self._real_time or message.do not in ("press", "release")

    def tick(self) -> None:
        if self._real_time and not self._paused and not self.session.is_passed:
            self.session.attempt.tick()

    def news(self) -> MomentView | None:
        """The moment, unless the page has it already. It pays for a room that has been solved."""
        self.session.catch_up()
        moment = moment_view(self.session, self._world, self._say, self._real_time and self._paused)
        if moment == self._shown:
            return None
        actions, kept = self.session.attempt.actions, self._sent
        self._shown, self._sent = moment, len(actions)
        return {**moment, "kept": kept, "played": actions[kept:]}
