"""Why a trigger row can never fire, or why one of its actions does not do what it says."""

from collections.abc import Iterator
from math import inf, nextafter

from chronodeck.battle.model import conditions, effects, keywords, triggers
from chronodeck.battle.model.conditions import Condition
from chronodeck.battle.model.entities import SKILL_TYPES, Skill
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.quantities import NOTHING
from chronodeck.battle.model.triggers import Trigger
from chronodeck.content.checks.usage import Usage
from chronodeck.content.mechanics.trigger_table import EVENTS, TriggerEntry
from chronodeck.errors import Message

EVENT_NAMES = {event: name for name, (event, _) in EVENTS.items()}
ENDINGS = triggers.EXPIRE | triggers.END | triggers.BREAK
OF_A_STATE = triggers.LAND | ENDINGS
OF_A_HIT = triggers.HIT | triggers.CRIT | triggers.STRUCK

_WITH_AN_AMOUNT = OF_A_HIT | triggers.CAST | triggers.FOE_CAST | triggers.HEALED
_OF_OWN_SKILL = triggers.CAST | triggers.HIT | triggers.CRIT | triggers.COMBO
_WITH_A_SKILL = _OF_OWN_SKILL | OF_A_HIT | triggers.FOE_CAST | triggers.EVADE | triggers.COMBOED
_WHILE_FIRING = _OF_OWN_SKILL | triggers.HEALED | triggers.KILL | triggers.DEATH | triggers.LOW_HP
_BREAKABLE = keywords.BLOCKS_DEBUFFS | keywords.BLOCKS_ATTACKS | keywords.ABSORBS
_HOLDINGS = (conditions.HAS, conditions.TARGET_HAS)
_ON_A_SKILL = (conditions.OF_ELEMENT, conditions.OF_TYPE, conditions.REPEATED)
_AT_MOST = (conditions.HP_AT_MOST, conditions.TARGET_HP_AT_MOST)
_REMOVALS = (triggers.REMOVE, triggers.REMOVE_BUFFS, triggers.REMOVE_DEBUFFS)

Fault = tuple[str, str]  # a column, and what is amiss in it


def faults_of_shape(row: TriggerEntry, usage: Usage) -> Iterator[Fault]:
    """Those that the row and its owner show by themselves."""
    trigger, keyword, skill = row.trigger, usage.keyword_of(row), usage.active_skill_of(row)
    event, name = trigger.event, EVENT_NAMES[trigger.event]
    tests = [each for each in trigger.conditions if not each.negated]
    if keyword is None and event & OF_A_STATE:
        yield "on", Message("only a keyword has the event '{event}'.", event=name)
    if keyword and event == triggers.START:
        yield "on", Message("no state stands when a battle begins; use 'land'.")
    if keyword and event == triggers.BREAK and not keyword.hooks & _BREAKABLE:
        yield "on", Message("{name} blocks nothing, so it never breaks.", name=keyword.name)
    if skill:
        yield from _faults_on_a_skill(trigger, tests, skill, usage)
    if event == triggers.LOW_HP and all(each.kind != conditions.HP_AT_MOST for each in tests):
        yield "if_", Message("'low_hp' needs a threshold, such as 'hp <= 30%'.")
    if not event & _WITH_A_SKILL and any(each.kind in _ON_A_SKILL for each in tests):
        yield "if_", Message("'{event}' has no hit or skill to test.", event=name)
    if keyword:
        yield from _faults_of_own_state(trigger, keyword)
    if _contradict(trigger):
        yield "if_", Message("its conditions cannot all be true.")
    if trigger.chance == 0:
        yield "chance", Message("its chance is 0.")
    if event == triggers.START and trigger.every > 1:
        yield "every", Message("a battle begins only once.")


def _faults_on_a_skill(
    trigger: Trigger, tests: list[Condition], skill: Skill, usage: Usage
) -> Iterator[Fault]:
    event = trigger.event
    if not event & _WHILE_FIRING:
        message = Message(
            "this skill's rows hold only while it fires; give '{event}' to a passive or a state.",
            event=EVENT_NAMES[event],
        )
        yield "on", message
    stages = {effect.stage() for effect in effects.leaf_effects(skill)}
    # A combo gives a hit to any skill that reaches a foe.
    if event & OF_A_HIT and stages <= {effects.OWN, effects.COST}:
        yield "on", Message("this skill never hits; use 'cast'.")
    if event == triggers.COMBO and not usage.rules.combos_into.keys() & skill.keywords:
        yield "on", Message("this skill completes no combo.")
    held = {(conditions.OF_TYPE, SKILL_TYPES.index(skill.type))}
    held |= {(conditions.OF_ELEMENT, at) for at in elements_of(skill, usage)}
    asked = {(each.kind, each.subject) for each in tests if each.kind in _ON_A_SKILL[:2]}
    if event & _OF_OWN_SKILL and asked - held:
        yield "if_", Message("this skill is of another element or type.")


def elements_of(skill: Skill, usage: Usage) -> set[int]:
    """Its own, and those of its hits."""
    names = usage.rules.vocabulary.element_names
    hits = [effect for effect in skill.effects if isinstance(effect, effects.Hit)]
    found = {at for at, name in enumerate(names) if name in skill.keywords}
    found |= {at for hit in hits for at in hit.elements or (hit.element,)}
    return found or {names.index("none")}


def _faults_of_own_state(trigger: Trigger, keyword: Keyword) -> Iterator[Fault]:
    own = [c for c in trigger.conditions if (c.kind, c.subject) == (conditions.HAS, keyword.index)]
    for test in (each for each in own if each.operand.slot == NOTHING):
        if trigger.event & ENDINGS and not test.negated:
            message = Message(
                "{name} is gone by then; 'per stack' still counts the stacks that it had.",
                name=keyword.name,
            )
            yield "if_", message
        stands = not trigger.event & ENDINGS and (keyword.lasting or trigger.event != triggers.LAND)
        if stands and test.negated and test.operand.value == 1:
            yield "if_", Message("its holder always has {name}.", name=keyword.name)


def _contradict(trigger: Trigger) -> bool:
    tests = trigger.conditions
    asked = {(each.kind, each.subject, each.operand) for each in tests if not each.negated}
    if any((each.kind, each.subject, each.operand) in asked for each in tests if each.negated):
        return True
    # A skill may be of several elements, but a hit is of one.
    single = [conditions.OF_TYPE, *[conditions.OF_ELEMENT] * bool(trigger.event & OF_A_HIT)]
    if any(sum(kind == each for each, _, _ in asked) > 1 for kind in single):
        return True
    return any(low > high for low, high in _ranges(trigger).values())


def _ranges(trigger: Trigger) -> dict[tuple[int, int], tuple[float, float]]:
    """The shares of HP and the stacks that the written numbers leave possible."""
    ranges: dict[tuple[int, int], tuple[float, float]] = {
        (conditions.HP_AT_MOST, 0): (0.0, float(trigger.event != triggers.DEATH)),
        (conditions.TARGET_HP_AT_MOST, 0): (0.0, float(trigger.event != triggers.KILL)),
    }
    for test in trigger.conditions:
        if test.kind in (*_AT_MOST, conditions.HP_AT_LEAST, *_HOLDINGS):
            kind = conditions.HP_AT_MOST if test.kind == conditions.HP_AT_LEAST else test.kind
            low, high = ranges.get((kind, test.subject), (0.0, inf))
            value = test.operand.value
            if test.operand.slot != NOTHING:
                continue
            if (test.kind in _AT_MOST) != test.negated:
                high = min(high, nextafter(value, -inf) if test.negated else value)
            else:
                low = max(low, nextafter(value, inf) if test.negated else value)
            ranges[kind, test.subject] = low, high
    return ranges


def faults_in_the_pack(row: TriggerEntry, usage: Usage) -> Iterator[Fault]:
    """Those that come of what the other tables lack. An unapplied owner is told of elsewhere."""
    owner = usage.keyword_of(row)
    if owner and owner.index not in usage.applied:
        return
    if owner and row.trigger.event != triggers.LAND and not usage.can_stand(owner):
        yield "on", _no_trace(owner)
    for test in row.trigger.conditions:
        if test.kind not in _HOLDINGS or test.negated or test.operand.slot != NOTHING:
            continue
        keyword = usage.keywords[test.subject]
        if keyword.index not in usage.applied:
            yield "if_", Message("nothing applies {name}.", name=keyword.name)
        elif not usage.can_stand(keyword):
            yield "if_", _no_trace(keyword)
        elif test.operand.value > (cap := usage.most_stacks(keyword)):
            yield "if_", Message("the cap of {name} is {cap}.", name=keyword.name, cap=cap)


def _no_trace(keyword: Keyword) -> str:
    return Message("{name} acts once and leaves no trace; give it turns.", name=keyword.name)


def idle_actions(row: TriggerEntry, usage: Usage) -> Iterator[str]:
    trigger, owner = row.trigger, usage.keyword_of(row)
    done: set[int] = set()
    for action in trigger.actions:
        if action.basis == triggers.OF_AMOUNT and not trigger.event & _WITH_AN_AMOUNT:
            event = EVENT_NAMES[trigger.event]
            yield Message("'{event}' has no amount, so 'of amount' is 0.", event=event)
        if action.basis == triggers.OF_DEALT and done.isdisjoint((triggers.DAMAGE, triggers.TICK)):
            yield Message("No damage comes before it in the row, so 'of dealt' is 0.")
        if action.per == triggers.PER_REMOVED and done.isdisjoint(_REMOVALS):
            yield Message("No remove comes before it in the row, so 'per removed' is 0.")
        if action.per == triggers.PER_STACK and owner is None:
            yield Message(
                "No state owns this row, so 'per stack' is 1; name one, as in 'per burn'."
            )
        lands = owner and owner.hostile and trigger.event == triggers.LAND and not trigger.waits
        if action.verb == triggers.DRAIN and not lands:
            yield Message(
                "'drain' acts only in a 'land' row, with no cast, of a debuff or a hostile "
                "keyword. Elsewhere write 'heal self 20% of amount'."
            )
        if action.verb == triggers.ACT:
            acted = usage.keywords[action.subject]
            if not acted.hooks & triggers.LAND:
                yield Message("{name} has no 'land' row for 'act' to fire.", name=acted.name)
        done.add(action.verb)
