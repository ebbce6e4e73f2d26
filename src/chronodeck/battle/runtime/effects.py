"""The few general things that a skill can do."""

from dataclasses import dataclass, field
from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model import elements, quantities
from chronodeck.battle.model.entities import EffectSpec
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.rules import Rules
from chronodeck.battle.model.vocabulary import NOTHING, factor
from chronodeck.battle.runtime import damage, health, lifecycle
from chronodeck.battle.runtime.cast import Cast
from chronodeck.battle.runtime.fighter import REMEMBERED_TURNS, Fighter
from chronodeck.battle.runtime.keyword import Keyword
from chronodeck.battle.runtime.keywords.shifts import BOOST, CUT

# Stages, in the order in which they run on each target. COST runs once, first; OWN once, last.
HITS: Final = 0
SPENDING: Final = 1  # uses up the states that stood
FOE: Final = 2
OWN: Final = 3
COST: Final = 4

# What a hit's ratio is a share of.
OF_ATTACK: Final = 0
OF_MAX_HP: Final = 1
OF_CURRENT_HP: Final = 2
KILLS: Final = 3

# What a payoff counts.
STACKS: Final = 0
BUFFS: Final = 1
BUFF_TURNS: Final = 2

EVERY: Final = 99  # as a count
_SEVERAL: Final = -1  # as an element


class Effect(EffectSpec):
    def stage(self) -> i64:
        return OWN

    def run(self, cast: Cast) -> None:
        raise NotImplementedError


@dataclass(unsafe_hash=True)
class Hit(Effect):
    ratio: float
    count: i64 = 1
    elements: tuple[int, ...] = ()  # one is picked for each hit
    ratio_max: float = 0.0
    basis: i64 = OF_ATTACK
    element: i64 = field(init=False)

    def __post_init__(self) -> None:
        self.element = _SEVERAL if len(self.elements) > 1 else (*self.elements, elements.NONE)[0]

    def stage(self) -> i64:
        return HITS

    def run(self, cast: Cast) -> None:
        """One of its hits, which did not miss."""
        if self.basis == OF_ATTACK:
            ratio = self.ratio if self.ratio_max <= self.ratio else self._roll_ratio(cast)
            element = self.element if self.element != _SEVERAL else self._pick_element(cast)
            damage.strike(cast, ratio, element)
            return
        target = cast.target
        if self.basis == KILLS:
            health.slay(cast.arena, target, "doom")
        elif self.basis == OF_MAX_HP:
            damage.strike_share(cast, target.share_hp, self.ratio)
        else:
            damage.strike_share(cast, min(target.hp, target.share_hp), self.ratio)

    def _roll_ratio(self, cast: Cast) -> float:
        roll = 0.5 if cast.arena.steady else cast.arena.rng.fraction()
        return self.ratio + (self.ratio_max - self.ratio) * roll

    def _pick_element(self, cast: Cast) -> i64:
        return self.elements[cast.arena.rng.below(len(self.elements))]


@dataclass(frozen=True)
class Apply(Effect):
    """A keyword's effect. A negative chance, and zero turns or stacks, mean its default."""

    keyword: Keyword
    chance: float = -1.0
    turns: i64 = 0
    stacks: i64 = 0
    permanent: bool = False
    inert: bool = False  # a payoff stands in for it, unless it completes a combo

    def stage(self) -> i64:
        if not self.keyword.hostile:
            return OWN
        return SPENDING if self.keyword.consumes else FOE

    def run(self, cast: Cast) -> None:
        keyword = self.keyword
        completes = cast.chain.completes(keyword)
        if self.inert and not completes:
            return
        bearer = cast.target if keyword.hostile else cast.actor
        if completes:
            keyword.completed(cast, bearer)
        stacks: i64 = 0
        if cast.arena.succeeds(self._chance(cast)):
            stacks = self.stacks if self.stacks > 0 else keyword.default_stacks(cast)
            stacks += cast.numbers.count(keyword.stacks)
        elif completes:
            # A combo's stacks come even when the keyword's own chance fails.
            stacks = cast.numbers.count(keyword.stacks) - cast.card.numbers.count(keyword.stacks)
        if completes and cast.numbers.has(keyword.inherits):
            stacks = cast.chain.opener_stacks[keyword.index]
        if stacks > 0:
            self._land(cast, bearer, stacks)
            if keyword.hostile and cast.numbers.has(keyword.spread):
                for other in cast.arena.neighbours(bearer, cast.numbers.count(keyword.spread)):
                    self._land(cast, other, stacks)

    def own_chance(self, rules: Rules) -> float:
        """Before any bonus: the skill's, or else the keyword's default."""
        return rules.keywords[self.keyword.index].chance if self.chance < 0.0 else self.chance

    def _chance(self, cast: Cast) -> float:
        keyword = self.keyword
        chance = self.own_chance(cast.arena.rules)
        if chance < 1.0:
            chance += cast.card.chance_bonus
        chance += cast.value(keyword.chance)
        if keyword.is_debuff:
            chance += cast.stat(quantities.DEBUFF_CHANCE)
            if cast.is_exposed:
                for state in cast.stood:
                    chance += state.keyword.exposes_to(state, keyword)
        return chance * factor(cast.value(keyword.chance_factor))

    def _land(self, cast: Cast, bearer: Fighter, stacks: i64) -> None:
        keyword = self.keyword
        arena = cast.arena
        if keyword.is_debuff and lifecycle.resists(arena, bearer, keyword):
            return
        keyword.act(cast, bearer)
        state = cast.new_state(keyword, bearer)
        state.scale *= cast.potency(keyword)
        state.stacks = stacks
        state.turns = lifecycle.duration(arena, state, self.turns, cast.card.turn_bonus)
        state.depth = cast.chain.depth_of(keyword)
        state.permanent = self.permanent
        lifecycle.lay(arena, state)


@dataclass(frozen=True)
class Shift(Effect):
    """A stat boost or cut for some turns. Casting it again renews it."""

    modifiers: tuple[Modifier, ...]
    hostile: bool
    turns: i64 = 0
    key: i64 = 0  # tells it from the other shifts on a fighter
    pick: i64 = 0  # only so many of the modifiers, at random
    swing: bool = False  # each modifier falls anywhere between minus and plus its value
    on_self: bool = False  # a cut that the caster takes

    def stage(self) -> i64:
        return FOE if self.hostile and not self.on_self else OWN

    def run(self, cast: Cast) -> None:
        keyword: Keyword = CUT if self.hostile else BOOST
        on_foe = self.stage() == FOE
        bearer = cast.target if on_foe else cast.actor
        if on_foe and lifecycle.resists(cast.arena, bearer, keyword):
            return
        state = cast.new_state(keyword, bearer)
        state.scale *= cast.potency(keyword)
        state.modifiers = self._rolled(cast) if self.pick > 0 or self.swing else self.modifiers
        state.key = self.key
        state.turns = lifecycle.duration(cast.arena, state, self.turns, cast.card.turn_bonus)
        lifecycle.lay(cast.arena, state)

    def _rolled(self, cast: Cast) -> tuple[Modifier, ...]:
        rng = cast.arena.rng
        chosen = list(self.modifiers)
        while 0 < self.pick < len(chosen):
            chosen.pop(rng.below(len(chosen)))
        if self.swing:
            chosen = [Modifier(m.slot, m.value * (2.0 * rng.fraction() - 1.0)) for m in chosen]
        return tuple(chosen)


@dataclass(frozen=True)
class Payoff(Effect):
    """Cash in states that stood before the skill: a blast, further effects, or both."""

    keyword: Keyword | None
    counts: i64 = STACKS
    on_self: bool = False
    min_stacks: i64 = 1
    consumes: bool = False
    ratio: float = 0.0
    ratio_per_stack: float = 0.0
    critical: bool = False
    drain: float = 0.0
    stands_for: Keyword | None = None  # takes that keyword's bonuses
    then: tuple[Effect, ...] = ()

    def stage(self) -> i64:
        return SPENDING

    def run(self, cast: Cast) -> None:
        bearer = cast.actor if self.on_self else cast.target
        stacks = self._count(cast, bearer)
        if stacks < self.min_stacks:
            return
        share = self.ratio + self.ratio_per_stack * float(stacks)
        share *= cast.card.proficiency * cast.mode
        origin = "payoff"
        if self.stands_for is not None:
            # A combo's blast takes the place of the skill's own.
            if self.stands_for.main != NOTHING and cast.chain.completes(self.stands_for):
                share = 0.0
            share *= cast.numbers.scales[self.stands_for.index]
            origin = self.stands_for.name
        if self.critical:
            share *= 1.0 + cast.stat(quantities.CRIT_DAMAGE)
        dealt = health.blast(cast.arena, cast.target, cast.attack, share, elements.NONE, origin)
        health.heal(cast.arena, cast.actor, float(dealt) * self.drain, "drain")
        if self.consumes:
            self._consume(cast, bearer)
        for effect in self.then:
            cast.owed.append(effect)

    def _count(self, cast: Cast, bearer: Fighter) -> i64:
        if self.keyword is not None:
            return bearer.stacks_of(self.keyword)
        if self.counts == BUFFS:
            return bearer.count_states(False)
        turns: i64 = 0
        for state in bearer.states:
            if state.keyword.is_buff:
                turns += min(state.expires, cast.arena.turn_limit) - cast.arena.turn
        return turns

    def _consume(self, cast: Cast, bearer: Fighter) -> None:
        if self.keyword is None:
            lifecycle.strip(cast.arena, bearer, False, EVERY)
        elif self.on_self:
            lifecycle.consume(cast.arena, bearer, self.keyword)
        else:
            cast.ending |= self.keyword.bit


@dataclass(frozen=True)
class Heal(Effect):
    share: float

    def run(self, cast: Cast) -> None:
        share = self.share * cast.card.proficiency * cast.mode
        health.heal_share(cast.arena, cast.actor, share, "skill")


@dataclass(frozen=True)
class ForAllies(Effect):
    """A support effect that every monster on the caster's side takes, as if it had cast it."""

    effect: Effect

    def run(self, cast: Cast) -> None:
        actor = cast.actor
        for ally in [actor] if actor.is_hero else cast.arena.standing_monsters():
            cast.actor = ally
            self.effect.run(cast)
        cast.actor = actor


@dataclass(frozen=True)
class Rewind(Effect):
    """Restore the HP of some turns ago, if it was higher."""

    turns: i64

    def run(self, cast: Cast) -> None:
        actor = cast.actor
        then = actor.past_hp[max(1, cast.arena.turn - self.turns) % REMEMBERED_TURNS]
        health.restore(cast.arena, actor, then - actor.hp, "rewind")


@dataclass(frozen=True)
class Strip(Effect):
    """Remove buffs or debuffs, from the target or from the caster."""

    debuffs: bool
    on_self: bool
    count: i64 = EVERY

    def stage(self) -> i64:
        return OWN if self.on_self else FOE

    def run(self, cast: Cast) -> None:
        bearer = cast.actor if self.on_self else cast.target
        lifecycle.strip(cast.arena, bearer, self.debuffs, self.count)


@dataclass(frozen=True)
class Wither(Effect):
    """Take turns off the target's buffs."""

    turns: i64

    def stage(self) -> i64:
        return FOE

    def run(self, cast: Cast) -> None:
        lifecycle.prolong_buffs(cast.arena, cast.target, -self.turns)


@dataclass(frozen=True)
class Age(Effect):
    """Pass some turns for the target's states at once: they tick, and may run out."""

    turns: i64

    def stage(self) -> i64:
        return FOE

    def run(self, cast: Cast) -> None:
        lifecycle.age(cast.arena, cast.target, self.turns)


@dataclass(frozen=True)
class Echo(Effect):
    """Have the caster's last skill fire again, unless it was an echo or an ultimate."""

    def run(self, cast: Cast) -> None:
        cast.echoes = True


@dataclass(frozen=True)
class Cost(Effect):
    """The caster pays a share of its max HP before the skill acts. It never kills."""

    share: float

    def stage(self) -> i64:
        return COST

    def run(self, cast: Cast) -> None:
        health.pay(cast.arena, cast.actor, i64(self.share * float(cast.actor.share_hp)), False)


@dataclass(frozen=True)
class SelfDestruct(Effect):
    """The caster gives all of its max HP, once the skill has acted."""

    def run(self, cast: Cast) -> None:
        health.pay(cast.arena, cast.actor, cast.actor.share_hp, True)


@dataclass(frozen=True)
class Summon(Effect):
    """Call monsters, each a random pick; with no ids, shadows of the hero."""

    monsters: tuple[int, ...]
    count: i64 = 1

    def run(self, cast: Cast) -> None:
        arena = cast.arena
        for _ in range(self.count):
            if cast.actor.is_hero or not arena.has_room():
                return
            if len(self.monsters) > 0:
                loadout = arena.loadouts.summoned(
                    self.monsters[arena.rng.below(len(self.monsters))]
                )
            else:
                loadout = arena.loadouts.shadow_of(arena.hero.loadout)
            fighter = arena.admit(loadout)
            if arena.listener is not None:
                arena.listener.summoned(cast.actor, fighter)


@dataclass(frozen=True)
class Raise(Effect):
    """Bring fallen allies back with a share of their HP."""

    share: float
    count: i64 = 1

    def run(self, cast: Cast) -> None:
        arena = cast.arena
        raised: i64 = 0
        for ally in arena.monsters:
            if cast.actor.is_hero or raised == self.count or not arena.has_room():
                return
            if not ally.alive and ally is not cast.actor:
                health.revive(arena, ally, self.share)
                arena.reinforcements += 1
                arena.take_roll_call()
                raised += 1
