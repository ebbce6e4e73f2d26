"""All that a player can send. Each may also be given as a mapping: `{"type": "buy", "skill": 3}`.

Solving and skipping a room are not here, since only a room that was played can do those.
"""

from typing import Annotated

from pydantic import Field

from chronodeck.game.commands.battles import Aim, Finish, Reserve, Step
from chronodeck.game.commands.decks import (
    DeleteDeck,
    SaveDeck,
    SetDeck,
    SetUltimateMode,
    SwitchDeck,
)
from chronodeck.game.commands.drafts import BeginDraft, InDraft, SkipCards, TakeCard
from chronodeck.game.commands.puzzles import SetDifficulty, WalkPast
from chronodeck.game.commands.raids import ClaimRaid, EnterRaid
from chronodeck.game.commands.runs import ChooseWay, Enter, Leave, Retreat
from chronodeck.game.commands.town import Buy, BuyMastery, ClaimQuest, Craft, Promote, Sell

__all__ = [
    "Aim",
    "AnyCommand",
    "BeginDraft",
    "Buy",
    "BuyMastery",
    "ChooseWay",
    "ClaimQuest",
    "ClaimRaid",
    "Craft",
    "DeleteDeck",
    "Enter",
    "EnterRaid",
    "Finish",
    "InDraft",
    "Leave",
    "Promote",
    "Reserve",
    "Retreat",
    "SaveDeck",
    "Sell",
    "SetDeck",
    "SetDifficulty",
    "SetUltimateMode",
    "SkipCards",
    "Step",
    "SwitchDeck",
    "TakeCard",
    "WalkPast",
]

AnyCommand = Annotated[
    SetDeck
    | SaveDeck
    | SwitchDeck
    | DeleteDeck
    | SetUltimateMode
    | Buy
    | Sell
    | Craft
    | ClaimQuest
    | BuyMastery
    | Promote
    | Enter
    | ChooseWay
    | Retreat
    | Leave
    | Step
    | Finish
    | Reserve
    | Aim
    | SetDifficulty
    | WalkPast
    | EnterRaid
    | ClaimRaid
    | BeginDraft
    | InDraft,
    Field(discriminator="type"),
]
