"""What the rows of a pack's tables share: common headers, names and descriptions."""

from typing import ClassVar

from chronodeck.battle.model.entities import Name
from chronodeck.tables.cells import Text
from chronodeck.tables.rows import Row
from chronodeck.tables.words import spelled

_COMMON_HEADERS = spelled(
    id="아이디/번호",
    name="이름/name_ko",
    name_en="영문명/영어 이름/english name",
    description="설명",
    description_en="영문 설명",
    modifiers="효과 수치/보정",
    keyword="키워드",
    level="레벨",
    element="속성",
    grade="등급",
    chance="확률",
    turns="턴",
    count="개수",
    attack="공격력",
    defence="방어력/defense",
    speed="속도",
    hp="체력",
    gold="골드",
    experience="경험치/exp/xp",
    multiplier="배율",
    price="가격",
    materials="재료",
    key="항목",
    value="값",
    art="그림/picture/image/이미지",
    note="비고/메모/notes/comment",
)


class PackRow(Row):
    COMMON_HEADERS: ClassVar = _COMMON_HEADERS
    PEACEFUL: ClassVar[tuple[str, ...]] = ()  # columns that no battle reads, prose apart


class NamedRow(PackRow):
    name: Text
    name_en: Text = ""

    @property
    def names(self) -> Name:
        return Name(self.name, self.name_en or self.name)


class DescribedRow(NamedRow):
    description: str = ""
    description_en: str = ""

    @property
    def flavour(self) -> Name:
        return Name(self.description, self.description_en or self.description)
