"""Simulated drafters: ways of answering an offer, and whole drafts on the run loop."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from chronodeck.battle.model.entities import DECK_SIZE
from chronodeck.battle.runtime.engine import HERO_WINS, Engine, Setup
from chronodeck.battle.series import fight_endings
from chronodeck.lab.runner.expedition import Expedition
from chronodeck.lab.runner.policy import CAUTIOUS, Policy
from chronodeck.progression import encounters
from chronodeck.progression.dice import Dice
from chronodeck.progression.draft import DraftCourse, DraftStage, draft_stage, draft_stages
from chronodeck.progression.hero import hero_max_hp, perks_under, slots_of
from chronodeck.progression.levels import hero_body
from chronodeck.progression.profile import Encounter
from chronodeck.progression.run_loop import (
    Begin,
    Choice,
    Fought,
    RunState,
    SkipCards,
    TakeCard,
    TakeWay,
    advance,
)
from chronodeck.progression.world import World

Deck = tuple[int, ...]
Answer = TakeCard | SkipCards


class Offer(NamedTuple):
    """All that a drafter knows. `dice` are its own, and tell nothing of the draft's."""

    world: World
    deck: Deck
    cards: Sequence[int]
    won: int
    dice: Dice


Drafter = Callable[[Offer], Answer]

_TRIALS = (1, 3, 8)  # against each foe, in each round of the race between the answers
_KEPT_A_ROUND = 1 / 3
_STAGES_KEPT = 256


def at_random(offer: Offer) -> Answer:
    return TakeCard(offer.dice.pick(offer.cards), offer.dice.pick(range(DECK_SIZE)))


def by_grade(offer: Offer) -> Answer:
    """The highest grade in place of the lowest, unless that would be a step down."""
    catalogue = offer.world.catalogue
    order = list(catalogue.rules.grades)

    def rank(id_: int) -> int:
        return order.index(catalogue.skills[id_].grade)

    best, worst = max(offer.cards, key=rank), min(offer.deck, key=rank)
    return TakeCard(best, offer.deck.index(worst)) if rank(best) > rank(worst) else SkipCards()


def by_simulation(offer: Offer) -> Answer:
    """Every answer's deck fights what lies ahead, and the best few fight on."""
    world, deck = offer.world, offer.deck
    swaps = [
        TakeCard(card, deck.index(held))
        for card in offer.cards
        for held in dict.fromkeys(deck)
        if held != card
    ]
    answers: list[Answer] = [SkipCards(), *swaps]
    stages = draft_stages(world)
    next_boss = next((stage for stage in stages[offer.won :] if stage.is_boss), stages[-1])
    ahead = dict.fromkeys((next_boss, stages[-1]))
    engines = [[_engine(world, stage, _after(deck, each)) for stage in ahead] for each in answers]
    scores = dict.fromkeys(range(len(answers)), 0.0)
    for trials in _TRIALS:
        for place, stage in enumerate(ahead):
            for foes in (stage, _before_the_boss(stage)):
                met, seed = encounters.roll_encounter(world, foes, offer.dice), offer.dice.seed()
                for at in scores:
                    _meet(world, engines[at][place], stage, met)
                    endings = fight_endings(engines[at][place], seed, 0, trials)
                    scores[at] += sum(reached + hp * has_won for has_won, _, hp, reached in endings)
        ranked = sorted(scores, key=lambda at: -scores[at])
        scores = {at: scores[at] for at in ranked[: ceil(len(ranked) * _KEPT_A_ROUND)]}
    return answers[next(iter(scores))]


DRAFTERS: dict[str, Drafter] = {"random": at_random, "grade": by_grade, "simulation": by_simulation}


class DraftEnding(NamedTuple):
    is_cleared: bool
    won: int
    turns: int  # of the battles that were won
    deck: Deck


def play_draft(world: World, drafter: Drafter, seed: int, ways: Policy = CAUTIOUS) -> DraftEnding:
    """Its hero meets no room, as a player who walks past them."""
    deck, turns, dice = world.draft.deck, 0, Dice(seed, 0)
    run = RunState(seed, 0, 0)
    choice: Choice = Begin()
    while True:
        stage = draft_stage(world, run.won)
        perks = perks_under(world, slots_of(world, deck, {}), world.theme_modifiers(stage.dungeon))
        run = run._replace(max_hp=hero_max_hp(world, stage.level, perks))
        run = advance(DraftCourse(world, deck, perks), run, choice)[0]
        if run.outcome is not None:
            return DraftEnding(run.outcome == "cleared", run.won, turns, deck)
        if run.battle is not None:
            engine = _engine(world, stage, deck)
            _meet(world, engine, stage, run.battle.encounter)
            engine.hero_hp = run.hp
            engine.start(run.battle.seed)
            engine.finish()
            choice = Fought(engine.winner == HERO_WINS, engine.arena.hero.hp)
            turns += engine.arena.turn * choice.has_won
        elif run.offer:
            choice = drafter(Offer(world, deck, run.offer, run.won, dice))
            deck = _after(deck, choice)
        else:
            choice = TakeWay(ways.pick(run.ways, run.hp, run.max_hp))


def _after(deck: Deck, answer: Answer) -> Deck:
    if isinstance(answer, SkipCards):
        return deck
    return (*deck[: answer.slot], answer.skill, *deck[answer.slot + 1 :])


@lru_cache(_STAGES_KEPT)
def _before_the_boss(stage: DraftStage) -> DraftStage:
    return replace(stage, is_boss=False)


@lru_cache(_STAGES_KEPT)
def _site(world: World, stage: DraftStage) -> Expedition:
    setup = Setup(hero=hero_body(world.hero, stage.level, world.hero_evasion), deck=(), monsters=())
    return Expedition(world, (stage.dungeon.id, stage.depth), stage.level, setup, keeps_rolls=False)


def _engine(world: World, stage: DraftStage, deck: Deck) -> Engine:
    site = _site(world, stage)
    setup = replace(site.setup, deck=slots_of(world, deck, {}))
    return Engine(site.catalogue, setup, None, site.loadouts)


def _meet(world: World, engine: Engine, stage: DraftStage, encounter: Encounter) -> None:
    bestiary = _site(world, stage).catalogue.monsters
    engine.meet(tuple([bestiary[id_] for id_ in encounter.monsters]), encounter.ambush)
