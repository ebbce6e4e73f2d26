"""Effects and modifiers, as the native skills table writes them."""

from collections.abc import Iterable

from chronodeck.battle.model import conditions, effects, quantities
from chronodeck.battle.model.effects import EVERY, Apply, Effect, ForAllies, Hit, Shift, Strip
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.content.readers.skill_draft import SkillDraft
from chronodeck.content.readers.skill_steps import BASES

Cells = dict[str, str]

_BASIS_NAMES = {basis: name for name, basis in BASES.items()}
_CONDITIONS = {
    conditions.HP_AT_MOST: "if hp <= {}%",
    conditions.HP_AT_LEAST: "if hp >= {}%",
    conditions.ONCE_HP_AT_MOST: "once hp <= {}%",
    conditions.TARGET_HP_AT_MOST: "if target_hp <= {}%",
    conditions.FACING_BOSS: "if boss",
    conditions.ALONE: "if alone",
}


def points(share: float) -> str:
    return f"{share * 100:.10f}".rstrip("0").rstrip(".")


def _amount(modifier: Modifier) -> str:
    """Without its sign."""
    size = abs(modifier.value)
    return {
        quantities.PERCENT: f"{points(size)}%",
        quantities.FACTOR: f"x{size:.12g}",
    }.get(modifier.quantity.unit, f"{size:.12g}")


def modifiers_text(modifiers: Iterable[Modifier], separator: str = "; ") -> str:
    clauses = []
    for each in modifiers:
        is_flag = each.quantity.unit == quantities.FLAG
        sign = "" if each.quantity.unit == quantities.FACTOR else "-" if each.value < 0 else "+"
        change = "" if is_flag else sign + _amount(each)
        gates = (
            _CONDITIONS[gate.kind].format(points(gate.operand.value)) for gate in each.conditions
        )
        if each.value or not is_flag:
            clauses.append(_joined(each.quantity.name, change, *gates))
    return separator.join(clauses)


def _joined(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


def _share(word: str, share: float) -> str:
    return f"{word} {points(share)}%" if share else ""


def _count(word: str, count: int, default: int = 0) -> str:
    return f"{word} {count}" if count != default else ""


class EffectWriter:
    """Each effect of one skill as flat columns, where they can say it, and as a step."""

    def __init__(self, draft: SkillDraft) -> None:
        self._draft = draft
        # By identity, since two effects of a skill may be equal and yet differ in their values.
        self._values: dict[int, str] = {}
        left = list(draft.overrides)
        for apply in _applies(draft.effects):
            if left and left[0].quantity.slot == apply.keyword.main:
                self._values[id(apply)] = _amount(left.pop(0))

    def columns(self, effect: Effect) -> Cells | None:
        """Only reading them back tells whether they say all of it."""
        match effect:
            case ForAllies():
                inner = self.columns(effect.effect)
                return inner and inner | {"allies": "yes"}
            case Hit() if effect.basis in _BASIS_NAMES:
                return {
                    "damage_percent": points(effect.ratio),
                    "hits": str(effect.count) * (effect.count > 1),
                    "damage_max_percent": points(effect.ratio_max) * bool(effect.ratio_max),
                    "damage_basis": _BASIS_NAMES[effect.basis] * bool(effect.basis),
                }
            case Apply():
                return {
                    "status": effect.keyword.name,
                    "chance": points(effect.chance) * (effect.chance >= 0),
                    "duration": str(effect.turns or ""),
                    "stacks": str(effect.stacks or ""),
                    "value": self._values.get(id(effect), ""),
                }
            case Shift():
                column = "debuff" if effect.keyword.hostile else "buff"
                return {
                    column: modifiers_text(effect.modifiers),
                    "duration": str(effect.turns or ""),
                }
            case effects.Heal():
                return {"heal_percent": points(effect.share)}
            case Strip():
                return {"cleanse" if effect.debuffs else "dispel": str(effect.count)}
            case effects.Rewind():
                return {"rewind": str(effect.turns)}
            case effects.Summon():
                return {"summon": _listed(effect.monsters), "summon_count": str(effect.count)}
            case effects.Raise():
                return {"revive_percent": points(effect.share)}
            case effects.Cost():
                return {"hp_cost": points(effect.share)}
        return None

    def step(self, effect: Effect) -> str:
        return _joined(*self._words(effect))

    def _words(self, effect: Effect) -> list[str]:
        match effect:
            case ForAllies():
                return [self.step(effect.effect), "allies"]
            case Hit():
                return self._hit(effect)
            case Apply():
                value = self._values.get(id(effect))
                return [
                    f"apply {effect.keyword.name}",
                    f"chance {points(effect.chance)}%" * (effect.chance >= 0),
                    _count("for", effect.turns),
                    _count("stacks", effect.stacks),
                    f"value {value}" * bool(value),
                    "permanent" * effect.permanent,
                ]
            case Shift():
                return [
                    "debuff" if effect.keyword.hostile else "buff",
                    modifiers_text(effect.modifiers, " and ") or "none",
                    _count("for", effect.turns),
                    _count("pick", effect.pick),
                    "swing" * effect.swing,
                    "self" * effect.on_self,
                ]
            case effects.Payoff():
                counted = "buffs" if effect.counts == effects.BUFFS else "buff_turns"
                return [
                    f"payoff {effect.keyword.name if effect.keyword else counted}",
                    _count("stacks", effect.min_stacks, 1),
                    "consume" * effect.consumes,
                    _share("damage", effect.ratio),
                    _share("per_stack", effect.ratio_per_stack),
                    "critical" * effect.critical,
                    _share("drain", effect.drain),
                    *(f"then {self.step(each)}" for each in effect.then),
                ]
            case Strip():
                return [
                    "cleanse" if effect.debuffs else "dispel",
                    _count("count", effect.count, EVERY),
                    "self" * (effect.on_self and not effect.debuffs),
                ]
            case effects.Heal():
                return [f"heal {points(effect.share)}%"]
            case effects.Wither():
                return [f"wither {effect.turns}"]
            case effects.Rewind():
                return [f"rewind {effect.turns}"]
            case effects.Summon():
                called = _listed(effect.monsters) or "shadow"
                return [f"summon {called}", _count("count", effect.count, 1)]
            case effects.Raise():
                return [f"revive {points(effect.share)}%", _count("count", effect.count, 1)]
            case effects.Cost():
                return [f"cost {points(effect.share)}%"]
            case effects.SelfDestruct():
                return ["self_destruct"]
        raise TypeError(f"No step says {effect!r}")

    def _hit(self, hit: Hit) -> list[str]:
        names = self._draft.rules.vocabulary.element_names
        elements = f"element {_listed(names[each] for each in hit.elements) or 'none'}"
        rest = [
            _count("hits", hit.count, 1),
            elements * (hit.elements != self._draft.hit_elements()),
        ]
        if hit.basis == effects.KILLS:
            return ["kill", *rest]
        basis = f"of {_BASIS_NAMES[hit.basis]}" * bool(hit.basis)
        return [f"hit {points(hit.ratio)}%", _share("to", hit.ratio_max), basis, *rest]


def _applies(some: Iterable[Effect]) -> Iterable[Apply]:
    for effect in some:
        if isinstance(effect, Apply):
            yield effect
        elif isinstance(effect, ForAllies):
            yield from _applies([effect.effect])
        elif isinstance(effect, effects.Payoff):
            yield from _applies(effect.then)


def _listed(items: Iterable[object]) -> str:
    return "/".join(map(str, items))
