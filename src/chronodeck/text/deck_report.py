"""What a deck does, for `chronodeck deck` and the deck builder."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict

from chronodeck.battle.compile import deck
from chronodeck.battle.compile.deck import applied_states
from chronodeck.battle.model import entities
from chronodeck.battle.model.entities import DECK_SIZE, Skill, Slot
from chronodeck.battle.model.rules import Rules, Synergy, Tier
from chronodeck.content.lookup import deck_code
from chronodeck.content.pack import LoadedPack
from chronodeck.text.describe import Describer


class Draw(TypedDict):
    id: int
    name: str
    type: str
    copies: int
    chance: float
    level: int
    description: str


class Bonus(TypedDict):
    name: str
    effect: str


class TierBonus(Bonus):
    keyword: str
    count: int


class ReachedTier(TierBonus):
    cards: int


class SynergyBonus(Bonus):
    id: str


_ComboEnds = TypedDict("_ComboEnds", {"from": str, "to": str})


class ComboBonus(Bonus, _ComboEnds):
    pass


class OneCardAway(TypedDict):
    needs: list[str]
    needs_name: str


class NextTier(OneCardAway, TierBonus):
    kind: Literal["tier"]


class NextSynergy(OneCardAway, SynergyBonus):
    kind: Literal["synergy"]


class Advice(TypedDict):
    type: str
    name: str
    count: int
    low: int
    high: int
    met: bool


class DeckReport(TypedDict):
    code: str
    draws: list[Draw]
    tiers: list[ReachedTier]
    synergies: list[SynergyBonus]
    combos: list[ComboBonus]
    next: list[NextTier | NextSynergy]
    advice: list[Advice]


def deck_report(pack: LoadedPack, slots: Sequence[Slot], say: Describer) -> DeckReport:
    """A deck still being built may have fewer than ten slots."""
    rules = pack.rules
    skills = deck.skills_of(list(slots))
    levels = {slot.skill.id: slot.level for slot in slots if slot.skill}
    tiers = deck.reached_tiers(rules, skills)
    standing = {source.key: source.modifiers for source in deck.density_sources(tiers)}
    highest = {tier.keyword: tier for tier in tiers}
    counts = deck.keyword_counts(skills)
    synergies = deck.active_synergies(rules, skills)
    types = Counter(skill.type for skill in skills)
    held = say.with_deck(slots)
    return {
        "code": deck_code(slots),
        "draws": [
            {
                "id": id_,
                "name": say.skill_name(id_),
                "type": pack.catalogue.skills[id_].type,
                "copies": copies,
                "chance": copies / DECK_SIZE,
                "level": levels[id_],
                "description": held.skill(pack.catalogue.skills[id_], levels[id_]),
            }
            for id_, copies in Counter(skill.id for skill in skills).items()
        ],
        "tiers": [
            {**_tier(tier, say), "cards": counts[name], "effect": say.modifiers(standing[name])}
            for name, tier in highest.items()
        ],
        "synergies": [_synergy(synergy, say) for synergy in synergies],
        "combos": list(_combos(rules, skills, say)),
        "next": one_card_away(rules, skills, say),
        "advice": [
            {
                "type": kind,
                "name": say.term(kind),
                "count": types[kind],
                "low": low,
                "high": high,
                "met": low <= types[kind] <= high,
            }
            for kind, (low, high) in pack.recommended.items()
        ],
    }


def bonuses_of(rules: Rules, skills: list[Skill], say: Describer) -> list[Bonus]:
    """Every synergy, combo and tier that the deck has, the tiers below the highest too."""
    return [
        *(_synergy(synergy, say) for synergy in deck.active_synergies(rules, skills)),
        *_combos(rules, skills, say),
        *(_tier(tier, say) for tier in deck.reached_tiers(rules, skills)),
    ]


def one_card_away(
    rules: Rules, skills: list[Skill], say: Describer
) -> list[NextTier | NextSynergy]:
    return [
        *_next_tiers(rules, deck.keyword_counts(skills), say),
        *_next_synergies(rules, skills, deck.active_synergies(rules, skills), say),
    ]


def _tier(tier: Tier, say: Describer) -> TierBonus:
    return {
        "keyword": tier.keyword,
        "count": tier.count,
        "name": f"{say.term(tier.keyword)} {tier.count}",
        "effect": say.modifiers(tier.modifiers),
    }


def _synergy(synergy: Synergy, say: Describer) -> SynergyBonus:
    name = say.language.name(synergy.name)
    return {"id": synergy.id, "name": name, "effect": say.modifiers(synergy.modifiers)}


def _combos(rules: Rules, skills: list[Skill], say: Describer) -> Iterator[ComboBonus]:
    carried = deck.keyword_counts([skill for skill in skills if skill.type != entities.PASSIVE])
    applied = applied_states(rules, skills)
    for combo in rules.combos:
        if combo.opener in applied and combo.follower in carried:
            yield {
                "from": combo.opener,
                "to": combo.follower,
                "name": f"{say.term(combo.opener)} → {say.term(combo.follower)}",
                "effect": say.combo(combo),
            }


def _next_tiers(rules: Rules, counts: dict[str, int], say: Describer) -> Iterator[NextTier]:
    for tier in rules.tiers:
        if counts.get(tier.keyword, 0) + 1 == tier.count:
            named = say.term(tier.keyword)
            yield {"kind": "tier", "needs": [tier.keyword], "needs_name": named, **_tier(tier, say)}


def _next_synergies(
    rules: Rules, skills: list[Skill], active: list[Synergy], say: Describer
) -> Iterator[NextSynergy]:
    for synergy in rules.synergies:
        gaps = {need: need.count - deck.progress(rules, need, skills) for need in synergy.requires}
        short = [need for need, gap in gaps.items() if gap > 0]
        subjects = [subject for need in short for subject in need.subjects]
        # One card has one element, so it cannot make up for two.
        fits_one_card = (
            sum(need.subjects[0] in rules.vocabulary.element_names for need in short) <= 1
        )
        if synergy not in active and max(gaps.values()) == 1 and fits_one_card:
            named = " + ".join("/".join(map(say.term, need.subjects)) for need in short)
            yield {
                "kind": "synergy",
                "needs": subjects,
                "needs_name": named,
                **_synergy(synergy, say),
            }
