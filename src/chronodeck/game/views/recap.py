"""After a battle: what did the damage, and why it was lost."""

from collections import Counter
from collections.abc import Iterator
from typing import TypedDict

from chronodeck import events
from chronodeck.battle.fight import Fight
from chronodeck.battle.runtime.engine import MONSTERS_WIN
from chronodeck.battle.runtime.listener import HIT
from chronodeck.game.views.mechanics import LessonView, lesson_view, mechanics_in
from chronodeck.progression.profile import Profile, Run
from chronodeck.progression.world import World
from chronodeck.text.describe import Describer, percent
from chronodeck.text.narration import fighter_names, origin_name

_SOURCES_SHOWN = 6
_WORTH_TELLING = 0.15  # as a share of the battle


class RecapView(TypedDict):
    dealt: list[tuple[str, int]]  # damage by source, the most first
    taken: list[tuple[str, int]]
    why: list[str]  # empty unless the battle was lost
    lessons: list[LessonView]  # the same


def recap_view(
    world: World, fight: Fight, say: Describer, owner: Profile | None = None
) -> RecapView:
    dealt, taken = _damage_by_source(fight, say)
    is_lost = fight.engine.winner == MONSTERS_WIN
    deck = [slot.skill.id for slot in fight.engine.setup.deck if slot.skill]
    lost_to = mechanics_in(world, fight) if is_lost else []
    has_shallower = owner is not None and _has_shallower(world, owner.run)
    return {
        "dealt": dealt.most_common(_SOURCES_SHOWN),
        "taken": taken.most_common(_SOURCES_SHOWN),
        "why": list(_reasons(fight, dealt.total(), taken, has_shallower, say)) if is_lost else [],
        "lessons": [lesson_view(world, mechanic, deck, owner, say) for mechanic in lost_to],
    }


def _has_shallower(world: World, run: Run | None) -> bool:
    return run is not None and run.depth > world.dungeons[run.dungeon].depths[0]


def _damage_by_source(fight: Fight, say: Describer) -> tuple[Counter[str], Counter[str]]:
    dealt: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    # Unnumbered, so that copies of a monster count as one source.
    names = [fighter_names([monster], say)[0] for monster in fight.engine.arena.monsters]
    acting = ""
    for event in fight.events:
        if isinstance(event, events.SkillEvent | events.TriggerEvent):
            acting = say.skill_name(event.skill) if event.skill else say.language("Plain strike")
            if event.actor != "hero":
                acting = f"{names[event.actor]}: {acting}"
        elif isinstance(event, events.DamageEvent):
            source = acting if event.cause == HIT else origin_name(event.origin, say)
            (taken if event.target == "hero" else dealt)[source] += event.amount - event.overkill
    return dealt, taken


def _reasons(
    fight: Fight, dealt: int, taken: Counter[str], has_shallower: bool, say: Describer
) -> Iterator[str]:
    _ = say.language
    hero, log = fight.engine.arena.hero, fight.events
    if hero.alive:
        yield _("The battle was still undecided after {turns} turns.", turns=fight.turn)
    elif taken:
        source, amount = taken.most_common(1)[0]
        share = percent(round(amount / taken.total(), 2))
        yield _("{source} did {share} of the damage to you.", source=source, share=share)
    monsters = fight.engine.arena.monsters
    left = sum(float(m.hp) for m in monsters) / sum(float(m.max_hp) for m in monsters)
    if left > 0.5:
        yield _("The monsters still had {share} of their HP.", share=percent(round(left, 2)))
        if has_shallower:
            yield _("Strengthen the deck, or go less deep.")
    began_with = float(fight.engine.setup.hero_hp or hero.max_hp) / float(hero.max_hp)
    if began_with < 1 - 2 * _WORTH_TELLING:
        yield _(
            "You came in with only {share} of your HP.",
            share=percent(round(began_with, 2)),
        )
    lost_turns = sum(isinstance(e, events.SkipEvent) and e.actor == "hero" for e in log)
    if lost_turns > _WORTH_TELLING * fight.turn:
        yield _("You were kept from acting for {turns} turns.", turns=lost_turns)
    heals = (e for e in log if isinstance(e, events.HealEvent) and e.target != "hero")
    healed = sum(heal.amount - heal.overheal for heal in heals)
    if healed > _WORTH_TELLING * dealt > 0:
        share = percent(round(min(1, healed / dealt), 2))
        yield _("The monsters healed back {share} of your damage.", share=share)
    draws = [e for e in log if isinstance(e, events.SkillEvent) and e.actor == "hero"]
    plain = sum(draw.skill is None for draw in draws)
    if plain > 2 * _WORTH_TELLING * len(draws):
        yield _("{count} of your draws were only plain strikes.", count=plain)
