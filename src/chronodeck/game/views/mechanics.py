"""A monster's mechanic: what it is, when it shows in battle, and the cards that answer it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict

from chronodeck import events
from chronodeck.battle.compile.deck import applied_states, skills_of
from chronodeck.battle.fight import Fight
from chronodeck.battle.model.triggers import SKILL
from chronodeck.errors import N_
from chronodeck.progression import world as sources
from chronodeck.progression.answers import answering_books
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import Book, Mechanic, World
from chronodeck.text.describe import Describer

_CARDS_NAMED = 4
_ROLE_NAMES = {
    "interrupt": N_("Interrupting"),
    "dispel": N_("Removing buffs"),
    "cleanse": N_("Removing debuffs"),
    "area": N_("Area attacks"),
    "multi_hit": N_("Multi-hit attacks"),
    "heal": N_("Healing yourself"),
    "tick": N_("Damage over time"),
    "guard": N_("Guarding"),
    "pierce": N_("Piercing defence"),
}
# The surest way to a card first.
_SOURCE_NAMES = {
    sources.SHOP: N_("Shop"),
    sources.CRAFT: N_("Crafting"),
    sources.PUZZLE: N_("Puzzles"),
    sources.DROP: N_("Dropped by monsters"),
    sources.RARE_SHOP: N_("The shop's rare stock"),
    sources.RAID: N_("Raid"),
}


class MechanicView(TypedDict):
    name: str
    hint: str
    answers: list[str]  # in words
    cards: list[int]  # every card of the pack that answers it


class LessonView(TypedDict):
    """What a defeat should teach of a mechanic."""

    name: str
    hint: str
    advice: list[str]


def mechanic_view(world: World, mechanic: Mechanic, say: Describer) -> MechanicView:
    _ = say.language
    return {
        "name": _.name(mechanic.name),
        "hint": _.name(mechanic.hint),
        "answers": [
            *(_(_ROLE_NAMES[role]) for role in mechanic.answering_roles),
            *map(say.term, mechanic.answering_keywords),
        ],
        "cards": [book.skill.id for book in answering_books(world, mechanic)],
    }


def mechanics_of(world: World, monsters: Iterable[int]) -> list[Mechanic]:
    found = (world.species[id_].mechanic for id_ in monsters if id_ in world.species)
    return list(dict.fromkeys(filter(None, found)))


def mechanics_in(world: World, fight: Fight) -> list[Mechanic]:
    met = (fighter.loadout.monster for fighter in fight.engine.arena.monsters)
    return mechanics_of(world, (monster.id for monster in met if monster))


def signals(world: World, fight: Fight, log: Sequence[events.Event]) -> dict[int, Mechanic]:
    """The places in the log at which a mechanic shows, once a turn for each."""
    mechanics = mechanics_in(world, fight)
    if not mechanics:
        return {}
    rules = world.catalogue.rules
    of_the_deck = applied_states(rules, skills_of(list(fight.engine.setup.deck)))

    def is_sign(event: events.Event, mechanic: Mechanic) -> bool:
        state, bearer = _state_shown(event)
        if state in mechanic.sign_states:
            # The hero's own poison on a boss is no sign of the boss's.
            is_where_cast = rules.vocabulary.keyword_by_name[state].hostile != (bearer == "hero")
            return not (state in of_the_deck and is_where_cast)
        return _monster_skill_shown(event) in mechanic.sign_skills

    first: dict[tuple[int, Mechanic], int] = {}
    for place, event in enumerate(log):
        for mechanic in mechanics:
            if is_sign(event, mechanic):
                first.setdefault((event.turn, mechanic), place)
    return {place: mechanic for (_, mechanic), place in first.items()}


def _state_shown(event: events.Event) -> tuple[str, int | str]:
    """A state that lands or acts, and who bears it."""
    match event:
        case events.StateEvent() if event.stacks > 0:
            return event.keyword, event.target
        case events.BlockEvent():
            return event.by, event.target
        case events.RuleEvent():
            return event.owner, event.actor
    return "", ""


def _monster_skill_shown(event: events.Event) -> int | None:
    match event:
        case events.ChargeEvent(turns=0):
            return None
        case events.SkillEvent() | events.TriggerEvent() | events.ChargeEvent():
            return None if event.actor == "hero" else event.skill
        # A quiet row leaves only what it did.
        case events.DamageEvent(target="hero") | events.HealEvent(target=int()):
            kind, _, id_ = event.origin.partition(":")
            return int(id_) if kind == SKILL else None
    return None


def lesson_view(
    world: World, mechanic: Mechanic, deck: Sequence[int], owner: Profile | None, say: Describer
) -> LessonView:
    """Without an `owner`, as in a replay, there is only the deck to speak of."""
    return {
        "name": say.language.name(mechanic.name),
        "hint": say.language.name(mechanic.hint),
        "advice": list(_advice(world, mechanic, deck, owner, say)),
    }


def deck_advice(world: World, mechanic: Mechanic, deck: Sequence[int], say: Describer) -> str:
    """Empty where no card at all answers the mechanic."""
    _, books = say.language, answering_books(world, mechanic)
    if held := [book for book in books if book.skill.id in deck]:
        return _("Answers in your deck: {cards}", cards=_names(held, say))
    return _("Nothing in your deck answers it.") if books else ""


def _advice(
    world: World, mechanic: Mechanic, deck: Sequence[int], owner: Profile | None, say: Describer
) -> Iterator[str]:
    _, books = say.language, answering_books(world, mechanic)
    if books:
        yield deck_advice(world, mechanic, deck, say)
    if owner is None:
        return
    others = [
        book
        for book in books
        if book.skill.id not in deck and world.is_unlocked(book.skill.grade, owner.level)
    ]
    if spare := [book for book in others if book.skill.id in owner.books]:
        grades = world.catalogue.rules.grades
        spare.sort(key=lambda book: -grades[book.skill.grade].multiplier)
        yield _(
            "Answers that you own but left out: {cards}", cards=_names(spare[:_CARDS_NAMED], say)
        )
    elif others and not any(book.skill.id in deck for book in books):
        offers = sorted(
            (place, book.price, f"{say.skill_name(book.skill.id)} ({_(name)})")
            for book in others
            for place, name in _surest_source(book)
        )
        cards = ", ".join(text for *_order, text in offers[:_CARDS_NAMED])
        if cards:
            yield _("You own no answer yet. Look for: {cards}", cards=cards)


def _surest_source(book: Book) -> list[tuple[int, str]]:
    named = enumerate(_SOURCE_NAMES.items())
    return [(place, name) for place, (source, name) in named if source in book.sources][:1]


def _names(books: Iterable[Book], say: Describer) -> str:
    return ", ".join(say.skill_name(book.skill.id) for book in books)
