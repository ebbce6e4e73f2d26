"""The game's fixed words, as tables may spell them in English and Korean."""

from chronodeck.tables.words import Words, spelled

# Beside the names that the keywords table gives them.
OTHER_NAMES = spelled(
    none="없음/무속성/무",
    fire="불/🔥",
    ice="빙결/얼음/❄",
    lightning="전기/⚡",
    water="수속성/물/💧",
    holy="✨",
    dark="어둠/🌑",
    infect="infection",
    regen="regeneration",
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
CARD_ROLES = Words(
    "card role",
    spelled(
        interrupt="끊기/차단",
        dispel="버프 해제",
        cleanse="디버프 해제",
        area="광역/범위",
        multi_hit="연타/다단 히트",
        heal="회복/힐",
        tick="지속 피해/dot",
        guard="방어",
        pierce="관통",
    ),
)
TIME_SKILLS = Words(
    "time skill",
    spelled(anchor="앵커", rewind="리와인드", shift="시프트", echo="에코", gear="기어"),
)
TARGETS = Words("target", spelled(single="단일/one", all="전체", random="무작위/랜덤"))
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
