"""The skills table in the native format: `effect_json`, or the same keys as flat columns."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, ValidationInfo

from chronodeck.battle.model import effects, entities, triggers
from chronodeck.battle.model.effects import (
    REMEMBERED_TURNS,
    Cost,
    Effect,
    Heal,
    Hit,
    Payoff,
    Raise,
    Rewind,
    Strip,
)
from chronodeck.battle.model.entities import Name, Skill
from chronodeck.battle.model.quantities import PERCENT
from chronodeck.battle.model.rules import Rules
from chronodeck.content.notation.modifiers import Debuff, LiveModifiers, Modifiers
from chronodeck.content.readers.base_rows import DescribedRow, PackRow
from chronodeck.content.readers.cell_types import IN_GOLD, MOST_HITS, Stacks, Turns
from chronodeck.content.readers.rule_tables import Element, StateName
from chronodeck.content.readers.skill_draft import SkillDraft, for_allies
from chronodeck.content.readers.skill_steps import BASES, BASIS_WORDS, StepError, read_steps
from chronodeck.content.spellings import (
    CATEGORIES,
    SKILL_TYPES,
    SOURCES,
    TARGETS,
    TIME_SKILLS,
)
from chronodeck.errors import Message, message_of
from chronodeck.tables import cells
from chronodeck.tables.cells import Chance, Count, Flag, Percent, Whole
from chronodeck.tables.findings import Place
from chronodeck.tables.rows import Row, Table, validate
from chronodeck.tables.words import Words, quote, spelled, suggestion

AIMS = {"single": entities.ONE_FOE, "all": entities.ALL_FOES, "random": entities.RANDOM_FOES}
_LEAST_LIKELY_DAMAGE = 0.05  # less is more likely a multiplier typed as a percentage
TRIGGERS = {"start": triggers.START, "death": triggers.DEATH, "low_hp": triggers.LOW_HP}
_TRIGGER_WORDS = Words("trigger", spelled(start="시작", death="사망", low_hp="빈사"))


@dataclass(frozen=True)
class SkillEntry:
    """A skill with what its row says of it besides; None leaves a value to its grade."""

    place: Place
    skill: Skill
    sources: frozenset[str]
    category: str
    labels: tuple[str, ...]
    flavour: Name
    price: int | None = None
    recipe: dict[str, int] | None = None
    time_skill: str = ""


class Status(PackRow):
    HEADERS: ClassVar = spelled(type="keyword/종류", duration="turns/지속", stacks="스택")
    type: StateName
    chance: Chance | None = None
    duration: Turns | None = None
    stacks: Stacks | None = None
    value: cells.Value | None = None
    permanent: Flag = False


class PayoffSpec(PackRow):
    keyword: StateName
    min_stacks: Stacks = 1
    consume: Flag = False
    damage_percent: Percent = 0
    per_stack_percent: Percent = 0


def _statuses(value: object) -> list[object]:
    items = (
        value
        if isinstance(value, list)
        else [value]
        if isinstance(value, dict)
        else cells.split(value)
    )
    return [item if isinstance(item, dict) else {"type": item} for item in items]


def _keywords(value: object, info: ValidationInfo) -> list[str]:
    words = cells.context_of(info).words
    items = (item for item in cells.split(value) if words["element"].get(item) != "none")
    found = map(words["keyword"].read, items)
    return list(dict.fromkeys(found))


def _recipe(value: object, info: ValidationInfo) -> dict[str, int]:
    elements = cells.context_of(info).words["element"]
    items = (re.sub(r"(?<![x×*\s])\s+(?=\d+$)", " x", item) for item in cells.split(value))
    recipe = {elements.read(item): n for item, n in map(cells.repeated, items)}
    if "none" in recipe:
        raise ValueError(Message("There is no material of no element; use physical."))
    return recipe


class EffectFields(PackRow):
    """The keys of `effect_json`. Each is also a column."""

    hits: Annotated[Whole, cells.between(1, MOST_HITS)] = 1
    target: Annotated[str, BeforeValidator(TARGETS.read)] = "single"
    damage_max_percent: Percent = 0
    damage_basis: Annotated[str, BeforeValidator(BASIS_WORDS.read)] = "attack"
    status: Annotated[tuple[Status, ...], BeforeValidator(_statuses)] = ()
    chance: Chance | None = None
    duration: Turns | None = None
    stacks: Stacks | None = None
    value: cells.Value | None = None
    payoff: PayoffSpec | None = None
    heal_percent: Percent = 0
    buff: LiveModifiers = ()
    debuff: Debuff = ()
    modifiers: Modifiers = ()
    allies: Flag = False
    cleanse: Stacks | None = None
    dispel: Stacks | None = None
    rewind: Annotated[Whole, cells.between(1, REMEMBERED_TURNS - 1)] | None = None
    echo: Flag = False
    age: Turns = 0
    summon: cells.Ids = ()
    summon_count: Annotated[Whole, cells.between(1, 10)] = 1
    revive_percent: Chance = 0
    hp_cost: Chance = 0
    cooldown: Turns | None = None
    charge: Turns = 0
    interruptible: Flag = False
    hp_gate: Chance = 1.0
    once: Flag = False
    trigger: Annotated[str, BeforeValidator(_TRIGGER_WORDS.read)] | None = None
    trigger_hp: Chance = 0


class SkillRow(DescribedRow, EffectFields):
    PEACEFUL: ClassVar = ("labels", "category", "source", "time_skill", "price", "recipe")
    HEADERS: ClassVar = spelled(
        type="타입/종류/유형",
        grade="grade_id",
        damage_percent="데미지/위력/damage",
        keywords="키워드/keyword",
        effect_json="효과/effect",
        labels="라벨",
        category="카테고리/분류",
        source="획득처",
        recipe="제작 재료",
        hits="타수/hit_count",
        target="대상/targets",
        status="상태/상태이상",
        duration="지속/지속시간/turns",
        stacks="스택",
        heal_percent="회복/회복량/heal",
        buff="버프",
        debuff="디버프",
        modifiers="passive/패시브",
        cooldown="쿨다운",
        charge="충전",
        summon="소환",
        effect_steps="효과 단계",
        graded="등급 배율 적용",
    )
    id: cells.Id
    type: Annotated[str, BeforeValidator(SKILL_TYPES.read)]
    art: cells.Text = ""
    element: Element = "none"
    grade: Annotated[str, cells.word_of("grade")] | None = None
    damage_percent: Percent | None = None
    keywords: Annotated[tuple[str, ...], BeforeValidator(_keywords)] = ()
    graded: Flag = True
    effect_steps: str = ""
    effect_json: str = ""
    labels: cells.Items = ()
    category: Annotated[str, BeforeValidator(CATEGORIES.read)] = ""
    source: Annotated[
        frozenset[str], BeforeValidator(lambda value: [*map(SOURCES.read, cells.split(value))])
    ] = frozenset()
    time_skill: Annotated[str, BeforeValidator(TIME_SKILLS.read)] = ""
    price: Annotated[Count, IN_GOLD] | None = None
    recipe: Annotated[dict[str, int], BeforeValidator(_recipe)] | None = None


def read_skills(table: Table, rules: Rules, words: Mapping[str, Words]) -> Iterator[SkillEntry]:
    context = table.context(words)
    columns = SkillRow.columns()
    for place, flat in table.cells(SkillRow):
        from_json = _json_fields(flat, place, columns)
        holders = dict.fromkeys(from_json, "effect_json")
        row = validate(SkillRow, _with_json_cells(flat, place) | from_json, place, context, holders)
        if row is None:
            continue
        try:
            skill = build_skill(row, place, rules, context)
        except StepError as error:
            place.error("bad-cell", message_of(error), "effect_steps")
            continue
        except ValueError as error:
            place.error("bad-cell", message_of(error), "effect_json" if from_json else None)
            continue
        yield SkillEntry(
            place,
            skill,
            row.source,
            row.category,
            row.labels,
            row.flavour,
            row.price,
            row.recipe,
            row.time_skill,
        )


def _json_fields(flat: dict[str, str], place: Place, columns: Words) -> dict[str, Any]:
    try:
        data = cells.json_object(flat.get("effect_json", "{}"))
    except ValueError as error:
        place.error("bad-json", message_of(error), "effect_json")
        return {}
    fields: dict[str, Any] = {}
    for key, value in data.items():
        name = columns.get(key)
        if name is None or name not in EffectFields.model_fields:
            _report_unread(place, key, EffectFields, "effect_json")
        elif name in flat:
            place.error(
                "bad-cell",
                Message("{name} is given here and in its own column.", name=name),
                "effect_json",
            )
        elif value is not None:
            fields[name] = _nested(name, value, place, "effect_json")
    return fields


def _with_json_cells(flat: dict[str, str], place: Place) -> dict[str, Any]:
    found: dict[str, Any] = dict(flat)
    for name in ("status", "payoff"):
        if "{" in flat.get(name, ""):
            try:
                found[name] = _nested(name, cells.json_value(found.pop(name)), place, name)
            except ValueError as error:
                place.error("bad-json", message_of(error), name)
    return found


def _nested(name: str, value: object, place: Place, column: str) -> object:
    if name == "status":
        return [_known_keys(each, Status, place, column) for each in _statuses(value)]
    return _known_keys(value, PayoffSpec, place, column) if name == "payoff" else value


def _known_keys(data: object, spec: type[Row], place: Place, column: str) -> object:
    if not isinstance(data, dict):
        return data
    words = spec.columns()
    for key in data:
        if words.get(key) is None:
            _report_unread(place, key, spec, column)
    return {words.get(key) or key: value for key, value in data.items()}


def _report_unread(place: Place, key: str, spec: type[Row], column: str) -> None:
    message = Message(
        "The key {key} is not acted on.{hint}",
        key=quote(key),
        hint=suggestion(key, spec.model_fields),
    )
    place.warn("unsupported", message, column)


def build_skill(row: SkillRow, place: Place, rules: Rules, context: cells.Context) -> Skill:
    grade = row.grade or next(iter(rules.grades))
    draft = SkillDraft(
        rules, place, row.id, row.names, row.type, grade, row.element, list(row.keywords)
    )
    draft.graded = row.graded
    draft.aim = AIMS[row.target]
    draft.cooldown = -1 if row.cooldown is None else row.cooldown
    draft.charge = row.charge
    draft.interruptible = row.interruptible
    draft.hp_gate = row.hp_gate
    draft.once = row.once
    draft.modifiers += row.modifiers
    draft.effects += [*_hostile_effects(row, draft), *_statuses_of(row, draft)]
    draft.effects += _own_effects(row, draft)
    draft.effects += read_steps(row.effect_steps, draft, context)
    _doubt_numbers(row, draft)
    if row.type != entities.PASSIVE:
        if row.trigger is not None:
            raise ValueError(Message("Only a passive can have a trigger."))
    elif row.trigger is not None:
        draft.event = TRIGGERS[row.trigger]
        draft.event_hp = row.trigger_hp
        if draft.event == triggers.LOW_HP and row.trigger_hp == 0:
            raise ValueError(Message("A low_hp trigger needs trigger_hp."))
    elif draft.effects:
        place.warn(
            "unsupported", Message("A passive's effects need a trigger; only its modifiers act.")
        )
        draft.effects.clear()
    return draft.build()


def _doubt_numbers(row: SkillRow, draft: SkillDraft) -> None:
    place = draft.place
    own = row.damage_percent if row.damage_basis == "attack" else None
    for ratio in filter(None, (own, row.payoff.damage_percent if row.payoff else 0)):
        if ratio < _LEAST_LIKELY_DAMAGE:
            points = ratio * 100
            message = Message(
                "{points:g} is {points:g}% of attack; ×{points:g} is {scaled:g}.",
                points=points,
                scaled=points * 100,
            )
            place.warn("odd-number", message, "damage_percent" if ratio is own else None)
    states = {*draft.states(), *(status.type for status in row.status)}
    lasts = row.buff or row.debuff or any(draft.keyword(name).lasting for name in states)
    if row.duration == 0 and lasts:
        place.warn("odd-number", Message("0 turns is read as the default duration."), "duration")


def _hostile_effects(row: SkillRow, draft: SkillDraft) -> Iterator[Effect]:
    ratio = row.damage_percent
    if ratio is None:
        is_strike = row.type == entities.ULTIMATE and not (row.heal_percent or row.buff)
        strikes = (row.type == entities.ATTACK or is_strike) and not row.effect_steps
        ratio = 1.0 if strikes else 0.0
    if 0 < row.damage_max_percent < ratio:
        raise ValueError(Message("damage_max_percent is below damage_percent."))
    if ratio > 0:
        basis = BASES[row.damage_basis]
        yield Hit(ratio, row.hits, draft.hit_elements(), row.damage_max_percent, basis)
    if (payoff := row.payoff) is not None:
        keyword = draft.keyword(payoff.keyword)
        yield Payoff(
            keyword,
            on_self=not keyword.hostile,
            min_stacks=payoff.min_stacks,
            consumes=payoff.consume,
            ratio=payoff.damage_percent,
            ratio_per_stack=payoff.per_stack_percent,
            stands_for=draft.finisher(),
        )
    if row.age:
        yield effects.Age(row.age)
    if row.dispel:
        yield Strip(debuffs=False, on_self=False, count=row.dispel)
    if row.debuff:
        yield draft.shift(row.debuff, True, row.duration or 0)


def _statuses_of(row: SkillRow, draft: SkillDraft) -> Iterator[Effect]:
    """The flat numbers fill in for each status; with no status, for each effect keyword."""
    statuses = list(row.status)
    if not statuses and any(
        n is not None for n in (row.chance, row.duration, row.stacks, row.value)
    ):
        statuses = [Status.model_construct(type=k) for k in draft.states()]
    if not statuses and any(n is not None for n in (row.chance, row.stacks, row.value)):
        draft.place.warn(
            "unsupported", Message("A chance, stacks or value needs a status or a keyword.")
        )
    any_lasts = any(draft.keyword(status.type).lasting for status in statuses)
    for status in statuses:
        keyword = draft.keyword(status.type)
        value = row.value if status.value is None else status.value
        main = draft.rules.vocabulary.quantities[keyword.main]
        if value is not None and main.unit == PERCENT:
            value /= 100
        # A chance is for the lasting states, if there are any; a buff's turns are not a stun's.
        chance = row.chance if keyword.lasting or not any_lasts else None
        is_for_shift = keyword.disables and bool(row.buff or row.debuff)
        turns = (
            status.duration or (row.duration if keyword.lasting and not is_for_shift else 0) or 0
        )
        apply = draft.apply(
            status.type,
            chance if status.chance is None else status.chance,
            turns,
            status.stacks or row.stacks or 0,
            value,
            status.permanent,
        )
        yield for_allies(apply, row.allies and not keyword.hostile)


def _own_effects(row: SkillRow, draft: SkillDraft) -> Iterator[Effect]:
    if row.cleanse:
        yield for_allies(Strip(debuffs=True, on_self=True, count=row.cleanse), row.allies)
    if row.echo:
        yield effects.Echo()
    if row.rewind:
        yield Rewind(row.rewind)
    if row.heal_percent:
        yield for_allies(Heal(row.heal_percent), row.allies)
    if row.buff:
        yield for_allies(draft.shift(row.buff, False, row.duration or 0), row.allies)
    if row.summon:
        yield effects.Summon(row.summon, row.summon_count)
    if row.revive_percent:
        yield Raise(row.revive_percent)
    if row.hp_cost:
        yield Cost(row.hp_cost) if row.hp_cost < 1 else effects.SelfDestruct()
