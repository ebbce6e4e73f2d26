"""The `aims` table: what a pack's design asks of the figures that the lab measures."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, ValidationInfo

from chronodeck.battle.model.entities import DECK_SIZE, Slot
from chronodeck.content.readers.base_rows import PackRow
from chronodeck.errors import N_, Message, message_of
from chronodeck.tables import cells
from chronodeck.tables.rows import Table
from chronodeck.tables.words import Words, spelled

_SHARES = spelled(
    clear_rate="클리어율",
    lead="우위",
    modest_lead="하위 등급 우위",
    modest_stalls="하위 등급 지연",
    dungeon_gap="던전 격차",
    element_gap="속성 격차",
    grade_drift="등급 오차",
    chain_random="무작위 연계",
    chain_bag="셔플백 연계",
    proficiency_gain="숙련도 효과",
    builder_runs="덱 빌더 탐험 비율",
    draft_random="무작위 드래프트",
    draft_grade="등급 드래프트",
    draft_simulation="시뮬레이션 드래프트",
    first_clear="첫 탐험 클리어율",
)
_COUNTS = spelled(
    turns="턴",
    proficiency_runs="숙련도 탐험 수",
    mastery_runs="마스터리 탐험 수",
    first_wall="첫 벽",
    dead_ends="막다른 길",
)
KNOWN_DECK = "known_deck"  # no figure, but a deck that the audit's searches start from
_FIGURES = Words(N_("figure of the lab"), _SHARES | _COUNTS | spelled(known_deck="알려진 덱"))
_PLAYERS = Words(N_("player of the campaign"), spelled(builder="덱 빌더", stacker="등급 우선"))
_OF_A_PLAYER = ("mastery_runs", "first_wall", "first_clear", "dead_ends")
_MOST_STEPS = 5


@dataclass(frozen=True)
class DesignAim:
    figure: str
    subject: tuple[str, ...] = ()  # which one is meant, where the figure needs that
    levels: tuple[int, ...] = ()  # none: every level that is audited
    at_least: float | None = None
    at_most: float | None = None
    claimed: float | None = None

    @property
    def is_share(self) -> bool:
        return self.figure in _SHARES

    def is_met(self, low: float, high: float) -> bool | None:
        """By figures from `low` to `high`. A mere claim is neither met nor missed."""
        if self.at_least is None and self.at_most is None:
            return None
        is_high_enough = self.at_least is None or low >= self.at_least - 1e-9
        return is_high_enough and (self.at_most is None or high <= self.at_most + 1e-9)


def _amount(value: object, info: ValidationInfo) -> float:
    text = str(value).strip()
    digits = text.rstrip("%％")
    number = cells.number(digits or text, cells.context_of(info).decimal_commas)
    return number if digits == text else round(number / 100, 12)


_Amount = Annotated[float | None, BeforeValidator(_amount)]


class AimRow(PackRow):
    HEADERS: ClassVar = spelled(
        figure="항목/지표",
        subject="대상",
        levels="level/레벨",
        at_least="min/최소",
        at_most="max/최대",
        claimed="claim/예상",
    )
    figure: Annotated[str, BeforeValidator(_FIGURES.read)]
    subject: cells.Items = ()
    levels: cells.Ids = ()
    at_least: _Amount = None
    at_most: _Amount = None
    claimed: _Amount = None


def read_aims(
    table: Table,
    grades: Collection[str],
    top_level: int,
    top_proficiency: int,
    deck_of: Callable[[str], tuple[Slot, ...]],
) -> tuple[DesignAim, ...]:
    aims = []
    for place, row in table.rows(AimRow):
        try:
            if row.figure == KNOWN_DECK:
                slots = deck_of(",".join(row.subject))
                subject = tuple(str(slot.skill.id) for slot in slots if slot.skill)
            else:
                subject = _subject(row, grades, top_proficiency)
        except ValueError as error:
            place.error("bad-cell", message_of(error), "subject")
            continue
        aim = DesignAim(row.figure, subject, row.levels, row.at_least, row.at_most, row.claimed)
        if fault := _fault(aim, top_level):
            place.error("bad-cell", *fault)
        else:
            aims.append(aim)
    return tuple(aims)


def _subject(row: AimRow, grades: Collection[str], top_proficiency: int) -> tuple[str, ...]:
    items = row.subject
    if row.figure == "modest_lead":
        if len(items) not in (0, 2):
            raise ValueError(Message("Give two grades, as B/S: the deck's limit, and its rival's."))
        return tuple(map(Words("grade", dict.fromkeys(grades, ())).read, items))
    if row.figure in _OF_A_PLAYER:
        return tuple(dict.fromkeys(map(_PLAYERS.read, items)))
    if row.figure in ("chain_random", "chain_bag"):
        copies = [int(cells.number(item, whole=True)) for item in items]
        if not 2 <= len(copies) <= _MOST_STEPS or min(copies) < 1 or sum(copies) > DECK_SIZE:
            raise ValueError(Message("Give the copies of each step of a chain, as 3,3,3."))
        return tuple(map(str, copies))
    if row.figure == "proficiency_runs":
        if len(items) != 1 or items[0] not in map(str, range(2, top_proficiency + 1)):
            raise ValueError(Message("Give a proficiency from 2 to {top}.", top=top_proficiency))
    elif items:
        raise ValueError(Message("{figure} takes no subject.", figure=row.figure))
    return items


def _fault(aim: DesignAim, top_level: int) -> tuple[Message, str] | None:
    amounts = {"at_least": aim.at_least, "at_most": aim.at_most, "claimed": aim.claimed}
    given = {column: amount for column, amount in amounts.items() if amount is not None}
    if not given and aim.figure != KNOWN_DECK:
        return Message("The row needs at_least, at_most or claimed."), "at_least"
    for column, amount in given.items():
        if aim.is_share and abs(amount) > 1:
            return Message("{figure} is a share; write it like 40%.", figure=aim.figure), column
    if aim.at_least is not None and aim.at_most is not None and aim.at_least > aim.at_most:
        return Message("at_least is more than at_most."), "at_most"
    if any(not 1 <= level <= top_level for level in aim.levels):
        return Message("The hero's levels are 1 to {top}.", top=top_level), "levels"
    return None
