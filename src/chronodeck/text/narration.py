"""A battle's events as sentences, for the terminal and the browser."""

from collections.abc import Iterable
from functools import lru_cache

from chronodeck import events
from chronodeck.battle.compile.loadout import SHADOW_ID
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.errors import N_
from chronodeck.text.describe import Describer, percent
from chronodeck.text.wording.occasions import stays

_WHY_PLAIN = {
    "passive": N_("{actor} draws {skill}, a passive: plain strike"),
    "spent": N_("{actor} draws {skill}, already spent: plain strike"),
    "cooldown": N_("{actor} draws {skill}, still cooling down: plain strike"),
    "hp_gate": N_("{actor} draws {skill}, which needs lower HP: plain strike"),
    "unreserved": N_("{actor} draws {skill}, not reserved: plain strike"),
    "sealed": N_("{actor} draws {skill}, but is sealed: plain strike"),
}
_CASTS = {
    "reserved": N_("{actor} unleashes {skill}"),
    "charged": N_("{actor} unleashes {skill}"),
    "repeat": N_("{actor} repeats {skill}"),
    "triggered": N_("{actor} follows up with {skill}"),
}
_ENDINGS = {"hero": N_("Victory"), "monsters": N_("Defeat"), None: N_("The battle stops here")}
_ORIGINS = {
    "skill": N_("skill"),
    "arc": N_("arc"),
    "payoff": N_("blast"),
    "drain": N_("drained"),
    "kill": N_("kill"),
    "regeneration": N_("regeneration"),
    "rewind": N_("rewind"),
    "resistance": N_("resistance"),
}
_FACTORS = {
    "attack": N_("attack"),
    "target_hp": N_("target's HP"),
    "amount": N_("amount"),
    "hit": N_("the hit"),
    "ratio": N_("skill"),
    "share": N_("share"),
    "grade": N_("grade"),
    "proficiency": N_("proficiency"),
    "ultimate": N_("auto ultimate"),
    "defence": N_("defence"),
    "bonus": N_("damage bonuses"),
    "taken": N_("damage taken"),
    "combo": N_("combo"),
    "element": N_("element"),
    "critical": N_("critical"),
    "variance": N_("variance"),
}


def origin_name(origin: str, say: Describer) -> str:
    """Of what dealt, healed or blocked. A pack's keyword may take the id of a built-in origin."""
    if origin in _ORIGINS and origin not in say.rules.vocabulary.keyword_by_name:
        return say.language(_ORIGINS[origin])
    return say.owner_name(origin)


def fighter_names(monsters: Iterable[Fighter], say: Describer) -> list[str]:
    """Monsters that share a name are numbered, from the second on."""
    _ = say.language
    kinds = [fighter.loadout.monster for fighter in monsters]
    plain = [_("Shadow") if not m or m.id == SHADOW_ID else _.name(m.name) for m in kinds]
    return [
        f"{name} {plain[:place].count(name) + 1}" if name in plain[:place] else name
        for place, name in enumerate(plain)
    ]


def _label(factor: events.Factor, say: Describer) -> str:
    parts = (f"{_source(key, say)} {percent(part, '+')}" for key, part in factor.parts)
    return say.language(_FACTORS[factor.name]) + (f" ({', '.join(parts)})" if factor.parts else "")


def _source(label: str, say: Describer) -> str:
    kind, _, key = label.partition(":")
    if kind == "density":
        return say.language("{keyword} density", keyword=say.term(key))
    if kind == "passive":
        return say.skill_name(int(key))
    if kind == "setting":
        return say.language("dungeon and run")
    names = (s.name for s in say.rules.synergies if kind == "synergy" and s.id == key)
    return next(map(say.language.name, names), say.language("skill, states and conditions"))


# Most factors are the same from hit to hit, and a server words thousands a second.
@lru_cache(1024)
def _basis(factor: events.Factor, say: Describer) -> tuple[str, str]:
    return _label(factor, say), f"{round(factor.value, 2):,.10g}"


@lru_cache(4096)
def _step(factor: events.Factor, say: Describer) -> tuple[str, str] | None:
    """None for a factor that changed nothing."""
    if factor.name == "defence":
        return (_label(factor, say), f"− {round(-factor.value, 2):,.10g}") if factor.value else None
    if not factor.parts and round(factor.value, 3) == 1 and factor.name != "ratio":
        return None
    if factor.name in ("ratio", "share"):
        return _label(factor, say), f"× {percent(factor.value)}"
    return _label(factor, say), f"× {round(factor.value, 3):g}"


class Narrator:
    def __init__(self, monsters: Iterable[Fighter], say: Describer) -> None:
        self.say = say
        self._names = fighter_names(monsters, say)

    def who(self, fighter: int | str) -> str:
        return self._names[fighter] if isinstance(fighter, int) else self.say.language.hero

    def line(self, event: events.Event) -> str:
        _ = self.say.language
        term, skill = self.say.term, self.say.skill_name
        who = self.who(getattr(event, "actor", getattr(event, "target", "hero")))
        match event:  # the commonest first
            case events.DamageEvent():
                return self._damage(event, who)
            case events.SkillEvent():
                return self._skill(event, who)
            case events.StateEvent():
                return self._state(event, who)
            case events.TriggerEvent():
                return _("{actor}: {skill} takes effect", actor=who, skill=skill(event.skill))
            case events.RuleEvent():
                owner = self.say.owner_name(event.owner)
                return _("{actor}: {skill} takes effect", actor=who, skill=owner)
            case events.LimitEvent():
                return _("So many effects have fired that no more do this turn")
            case events.SkipEvent():
                return _("{actor} cannot act ({state})", actor=who, state=term(event.keyword))
            case events.ChargeEvent(turns=0):
                return _("{actor}'s {skill} is broken off", actor=who, skill=skill(event.skill))
            case events.ChargeEvent():
                named, left = skill(event.skill), self.say.turns(event.turns)
                return _(
                    "{actor} winds up {skill}: {turns} to go", actor=who, skill=named, turns=left
                )
            case events.CostEvent():
                return _("{target} pays {amount} HP", target=who, amount=f"{event.amount:,}")
            case events.MissEvent():
                return _("{target} evades", target=who)
            case events.HealEvent():
                return self._heal(event, who)
            case events.BlockEvent():
                what = _("the damage") if event.what == "damage" else term(event.what)
                return _(
                    "{target} blocks {what} ({by})",
                    target=who,
                    what=what,
                    by=origin_name(event.by, self.say),
                )
            case events.ComboEvent():
                link = f"{term(event.opener)} → {term(event.follower)}"
                return _("Combo: {link} (chain of {depth})", link=link, depth=event.depth)
            case events.DeathEvent():
                return _("{target} falls", target=who)
            case events.ReviveEvent():
                return _("{target} rises with {hp} HP", target=who, hp=f"{event.hp:,}")
            case events.SummonEvent():
                return _("{actor} summons {target}", actor=who, target=self.who(event.target))
            case events.PhaseEvent():
                return _("{target} enters phase {phase}", target=who, phase=event.phase)
            case events.EndEvent():
                return _(_ENDINGS[event.winner])
        raise TypeError(f"No line for {event!r}")

    def working(self, event: events.DamageEvent) -> list[tuple[str, str]]:
        """How the amount came about: a label and a term for each factor that changed it."""
        steps = [_basis(factor, self.say) for factor in event.factors[:1]]
        steps += filter(None, [_step(factor, self.say) for factor in event.factors[1:]])
        return [*steps, (self.say.language("damage"), f"= {event.amount:,}")]

    def _skill(self, event: events.SkillEvent, actor: str) -> str:
        _ = self.say.language
        if event.drawn is None:
            return _("{actor} strikes", actor=actor)
        wordings = _WHY_PLAIN if event.skill is None else _CASTS
        wording = wordings.get(event.note or "", N_("{actor} uses {skill}"))
        return _(wording, actor=actor, skill=self.say.skill_name(event.drawn))

    def _damage(self, event: events.DamageEvent, target: str) -> str:
        _ = self.say.language
        notes = [] if event.cause == "hit" else [origin_name(event.origin, self.say)]
        if event.critical:
            notes.append(_("critical"))
        if event.absorbed:
            notes.append(_("{amount} absorbed", amount=f"{event.absorbed:,}"))
        text = _("{target} takes {amount}", target=target, amount=f"{event.amount:,}")
        return f"{text} ({', '.join(notes)})" if notes else text

    def _heal(self, event: events.HealEvent, target: str) -> str:
        _, regained = self.say.language, event.amount - event.overheal
        wording = N_("{target} heals {amount}") if regained else N_("{target} is at full HP")
        text = _(wording, target=target, amount=f"{regained:,}")
        is_plain = event.origin == "skill"
        return text if is_plain else f"{text} ({origin_name(event.origin, self.say)})"

    def _state(self, event: events.StateEvent, target: str) -> str:
        _ = self.say.language
        name = self.say.term(event.keyword)
        if event.keyword in ("boost", "cut") and event.skill is not None:
            name = self.say.skill_name(event.skill)
        elif not stays(self.say.rules.vocabulary.keyword_by_name[event.keyword]):
            name = _("trace of {keyword}", keyword=name)
        if event.stacks == 0:
            return _("{target}: {state} ends", target=target, state=name)
        name += (
            f" {event.pool:,}" if event.pool else f" ×{event.stacks}" if event.stacks > 1 else ""
        )
        return f"{target}: {name} ({self.say.turns(max(1, event.turns))})"
