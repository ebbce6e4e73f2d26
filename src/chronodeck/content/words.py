"""The words that tables may use, in English and Korean, in any letter case."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from chronodeck.errors import InputError, Message, message_of

_IGNORED = re.compile(r"[\s_\-]+")
_LONGEST_QUOTE = 60


def is_blank(cell: str) -> bool:
    return cell.casefold() in ("", "-", "–", "—", "n/a")


def is_nothing(text: str) -> bool:
    return fold(text) in ("none", "없음", "")


def fold(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKC", text).casefold())


def quote(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…")


def split_names(text: str, names: Iterable[str]) -> list[str]:
    """The items of a comma-separated list, in which one of `names` may hold commas itself."""
    wholes = sorted((name for name in names if re.search("[,，]", name)), key=len, reverse=True)
    item = rf"\s*+(?:{'|'.join(map(re.escape, wholes))})?[^,，]*"
    return [each.strip() for each in re.findall(item, text, re.IGNORECASE) if each.strip()]


def nearest(text: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    # Comparing jamo finds a one-letter slip in a short Korean name.
    by_letters = {unicodedata.normalize("NFD", fold(word)): word for word in known}
    letters = unicodedata.normalize("NFD", fold(text[:_LONGEST_QUOTE]))
    matches = get_close_matches(letters, by_letters, n=1, cutoff=likeness)
    return by_letters[matches[0]] if matches else None


def suggestion(text: str, known: Iterable[str]) -> str:
    match = nearest(text, known)
    return Message(" Did you mean {match!r}?", match=match) if match else ""


class Words:
    """A closed set of ids, each with its other spellings."""

    def __init__(self, what: str, spellings: Mapping[str, Iterable[str]]) -> None:
        """`what` names one of them in a message, and is marked for translation."""
        self._what = Message(what)
        self.spellings = {word: (word, *others) for word, others in spellings.items()}
        self._ids = {fold(s): word for word, each in self.spellings.items() for s in each}
        self._ids |= {fold(word): word for word in spellings}
        # Folding drops hyphens, which alone tell a grade A- from A.
        self._exact = {word.casefold(): word for word in spellings}

    def get(self, text: str) -> str | None:
        return self._exact.get(text.strip().casefold()) or self._ids.get(fold(text))

    def suggest(self, text: str) -> str:
        return suggestion(text, (s for each in self.spellings.values() for s in each))

    def read(self, text: object) -> str:
        word = self.get(str(text))
        if word is None:
            hint = self.suggest(str(text)) or Message(
                " Use one of: {names}.", names=", ".join(self.spellings)
            )
            raise ValueError(
                Message("{text} is no {what}.{hint}", text=quote(text), what=self._what, hint=hint)
            )
        return word

    def require(self, text: str) -> str:
        """As `read`, for an argument and not a cell."""
        try:
            return self.read(text)
        except ValueError as error:
            raise InputError(message_of(error)) from error


def spelled(**spellings: str) -> dict[str, list[str]]:
    """Spellings written as `fire="화염/불"`."""
    return {word: others.split("/") if others else [] for word, others in spellings.items()}


ELEMENTS = Words(
    "element",
    spelled(
        none="없음/무속성/무",
        physical="물리",
        fire="화염/불/🔥",
        ice="냉기/빙결/얼음/❄",
        lightning="번개/전기/⚡",
        water="수속성/물/💧",
        holy="신성/✨",
        dark="암흑/어둠/🌑",
    ),
)
SKILL_TYPES = Words(
    "skill type",
    spelled(
        attack="공격",
        heal="회복/힐",
        buff="버프/강화",
        debuff="디버프/약화",
        ultimate="궁극기/궁극",
        passive="패시브",
    ),
)
CATEGORIES = Words(
    "passive category",
    spelled(
        combat="전투",
        farming="파밍",
        exploration="탐험",
        shop="상점/social",
        special="특수",
        conditional="조건부",
    ),
)
SOURCES = Words(
    "source",
    spelled(
        drop="드롭",
        shop="상점",
        rare_shop="희귀 상점",
        craft="제작",
        raid="레이드/레이드 보상",
        puzzle="퍼즐",
        starter="기본/기본 지급",
        monster="몬스터/몬스터 전용",
    ),
)
MONSTER_KINDS = Words(
    "monster kind",
    spelled(common="일반/normal/CommonMob", elite="정예/엘리트/EliteMob", boss="보스/BossMob"),
)
TIME_SKILLS = Words(
    "time skill",
    spelled(anchor="앵커", rewind="리와인드", shift="시프트", echo="에코", gear="기어"),
)
TARGETS = Words("target", spelled(single="단일/one", all="전체", random="무작위/랜덤"))
YES_OR_NO = Words(
    "yes or no", spelled(yes="y/true/1/on/예/네/참", no="n/false/0/off/아니오/아니요/거짓")
)
# The races that have a look of their own; a table may name any other.
RACES = Words(
    "race",
    spelled(
        spirit="정령",
        fiend="마수",
        humanoid="인간형",
        dragon="드래곤",
        undead="언데드",
        golem="골렘",
        beast="야수",
        aquatic="수생",
        goblin="고블린",
        slime="슬라임",
        plant="식물",
        insect="곤충",
        machine="기계",
    ),
)
