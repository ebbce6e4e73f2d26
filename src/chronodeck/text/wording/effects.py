"""A skill's effects, with its grade and proficiency in the numbers."""

from collections.abc import Callable

from chronodeck.battle.compile.card import Card
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import effects, entities, quantities
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.states import lifecycle
from chronodeck.errors import N_
from chronodeck.text.wording.gauge import Gauge, chance_of
from chronodeck.text.wording.modifiers import ModifierText
from chronodeck.text.wording.occasions import stays
from chronodeck.text.wording.terms import Terms, listed, percent

_HITS = {
    effects.OF_ATTACK: N_("{share} {element} damage"),
    effects.OF_MAX_HP: N_("damage of {share} of the target's max HP"),
    effects.OF_CURRENT_HP: N_("damage of {share} of the target's current HP"),
    effects.KILLS: N_("kills the target"),
}


class EffectText:
    def __init__(
        self,
        terms: Terms,
        gauge: Gauge,
        modifiers: ModifierText,
        state_text: Callable[[State], list[str]],
        card: Card,
        numbers: Numbers,
    ) -> None:
        """`state_text` gives what the card tells of a state."""
        self._say = terms
        self._gauge = gauge
        self._modifiers = modifiers
        self._state_text = state_text
        self._card = card
        self._numbers = numbers

    def of(self, effect: entities.EffectSpec) -> str:
        _ = self._say.language
        match effect:
            case effects.Hit():
                return self._hit(effect)
            case effects.Apply():
                return "" if effect.inert else self._apply(effect)
            case effects.Shift():
                return self._shift(effect)
            case effects.Payoff():
                return self._payoff(effect)
            case effects.Heal():
                share = percent(effect.share * self._card.proficiency)
                return _("heals {share} of max HP", share=share)
            case effects.ForAllies():
                return _("{effect}, for all allies", effect=self.of(effect.effect))
            case effects.Rewind():
                return _("restores the HP of {turns} ago", turns=self._say.turns(effect.turns))
            case effects.Strip():
                count = _("all") if effect.count >= effects.EVERY else effect.count
                if effect.debuffs:
                    return _("removes debuffs: {count}", count=count)
                return _("removes buffs: {count}", count=count)
            case effects.Wither():
                return _("the target's buffs lose {turns}", turns=self._say.turns(effect.turns))
            case effects.Age():
                turns = self._say.turns(effect.turns)
                return _("the target's states age {turns} at once, ticks and all", turns=turns)
            case effects.Echo():
                return _("repeats the last skill that was no echo and no ultimate")
            case effects.Cost():
                return _("costs {share} of max HP", share=percent(effect.share))
            case effects.SelfDestruct():
                return _("costs {share} of max HP", share=percent(1))
            case effects.Summon():
                return _(
                    "summons {count} × {names}", count=effect.count, names=self._summons(effect)
                )
            case effects.Raise():
                return _("raises the fallen with {share} HP", share=percent(effect.share))
        raise TypeError(f"No description for {effect!r}")

    def _hit(self, hit: effects.Hit) -> str:
        card = self._card
        scale = card.proficiency * (card.grade if hit.basis == effects.OF_ATTACK else 1.0)
        share = percent(hit.ratio * scale)
        if hit.ratio_max > hit.ratio:
            share += f"–{percent(hit.ratio_max * scale)}"
        element = "/".join(map(self._say.element_name, hit.elements))
        text = self._say.language(_HITS[hit.basis], share=share, element=element)
        return text if hit.count == 1 else f"{text} ×{hit.count}"

    def _state(self, keyword: Keyword) -> State:
        potency = self._card.potency(keyword, 1.0) if keyword.lasting else 1.0
        return self._gauge.state(keyword, self._numbers, potency)

    def _turns(self, state: State, own: int) -> str:
        return self._say.turns(lifecycle.duration(state, own, self._card.turn_bonus))

    def _apply(self, apply: effects.Apply) -> str:
        say, keyword, state = self._say, apply.keyword, self._state(apply.keyword)
        _, own = say.language, apply.own_chance()
        chance = chance_of(keyword, own + self._card.chance_bonus * (own < 1.0), self._numbers)
        details = []
        if round(chance, 9) < 1.0:
            details.append(_("{share} chance", share=percent(chance)))
        added = self._numbers.count(keyword.stacks)
        if keyword.per_hit and apply.stacks <= 0:
            details += [_("{count} stacks", count=f"{added:+}")] * (added != 0)
        elif (stacks := max(1, apply.stacks) + added) > 1:
            details.append(_("{count} stacks", count=stacks))
        if stays(keyword):
            details.append(self._turns(state, apply.turns))
        details += self._state_text(state)
        if apply.permanent:
            details.append(_("cannot be removed"))
        return say.term(keyword.name) + (f" ({listed(details)})" if details else "")

    def _shift(self, shift: effects.Shift) -> str:
        _, keyword, state = self._say.language, shift.keyword, self._state(shift.keyword)
        changes = ", ".join(self._modifiers.of(each, state.scale) for each in shift.modifiers)
        if shift.swing:
            changes = _("a random swing of up to {changes}", changes=changes)
        elif shift.pick:
            changes = _("{count} at random of {changes}", count=shift.pick, changes=changes)
        turns = self._turns(state, shift.turns)
        if keyword.hostile and not shift.on_self:
            return _("the target's {changes} for {turns}", changes=changes, turns=turns)
        return _("{changes} for {turns}", changes=changes, turns=turns)

    def _payoff(self, payoff: effects.Payoff) -> str:
        _ = self._say.language
        gains = [self.of(effect) for effect in payoff.then]
        if payoff.ratio:
            gains.append(
                _(
                    "a blast of {share} of attack",
                    share=percent(payoff.ratio * self._card.proficiency),
                )
            )
        if payoff.ratio_per_stack:
            share = percent(payoff.ratio_per_stack * self._card.proficiency)
            gains.append(_("a blast of {share} of attack for each", share=share))
        if payoff.critical:
            gains.append(_("always critical"))
        if payoff.drain:
            gains.append(
                self._modifiers.of(Modifier(quantities.GENERAL[quantities.DRAIN], payoff.drain))
            )
        if payoff.consumes:
            gains.append(_("consumes it"))
        if payoff.keyword is not None:
            needed = self._say.term(payoff.keyword.name)
        else:
            needed = _("buffs") if payoff.counts == effects.BUFFS else _("turns of buffs")
        needed += f" {payoff.min_stacks}+" if payoff.min_stacks > 1 else ""
        return _("with {state}: {gains}", state=needed, gains=", ".join(gains)) if gains else ""

    def _summons(self, summon: effects.Summon) -> str:
        _ = self._say.language
        monsters = self._say.catalogue.monsters
        return "/".join(_.name(monsters[id_].name) for id_ in summon.monsters) or _("Shadow")
