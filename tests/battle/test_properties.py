import gc
import json
import subprocess
import sys
from collections import Counter
from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chronodeck.battle.fight import Fight
from chronodeck.battle.model.entities import Slot
from chronodeck.battle.rng import LARGEST_SEED, Rng, nth_seed
from chronodeck.battle.runtime.bag import Bag
from chronodeck.battle.runtime.engine import Engine, Setup
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.content.loader import load_pack
from chronodeck.progression.levels import hero_body
from tests.battle import checksum
from tests.battle.random_packs import write_random_pack
from tests.bench import Bench, hit

RANDOM_PACKS = 12

seeds = st.integers(0, LARGEST_SEED)


@given(seed=seeds)
@settings(max_examples=25)
def test_each_ten_turn_cycle_draws_every_slot_once(bundled, seed):
    log = Bench(bundled.rules, bundled.words).cast(
        deck=[hit(damage_percent=n + 10) for n in range(10)], turns=30, seed=seed
    )
    drawn = [event.drawn for event in log.of("skill", actor="hero")]
    assert [sorted(drawn[start : start + 10]) for start in (0, 10, 20)] == [list(range(1, 11))] * 3


def chi_square(counts, cells):
    expected = sum(counts.values()) / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


@pytest.mark.parametrize("cycle", [0, 1])
def test_all_orders_are_equally_likely(cycle):
    orders = Counter()
    for index in range(12_000):
        bag = Bag(5, Rng(nth_seed(1, index), 1))
        orders[tuple(bag.draw() for _ in range(5 * cycle + 5))[-5:]] += 1
    assert chi_square(orders, list(permutations(range(5)))) < 172.4  # 119 degrees, p = 0.001


def test_each_of_ten_slots_is_as_likely_at_each_place_for_consecutive_seeds():
    places = Counter()
    for seed in range(5000):
        bag = Bag(10, Rng(seed, 1))
        places.update((place, bag.draw()) for place in range(10))
    cells = [(place, slot) for place in range(10) for slot in range(10)]
    assert chi_square(places, cells) * 0.9 < 126.1  # 81 degrees, p = 0.001


@pytest.fixture(scope="module")
def random_paths(tmp_path_factory):
    folder = tmp_path_factory.mktemp("random")
    return [write_random_pack(folder / str(seed), seed) for seed in range(RANDOM_PACKS)]


@pytest.fixture(scope="module", params=["bundled", "field", "random"])
def packs(request):
    if request.param == "random":
        return [load_pack(path) for path in request.getfixturevalue("random_paths")]
    return [request.getfixturevalue(request.param)]


def battles(packs, count):
    """Plain dice, since shrinking a whole battle takes minutes and tells no more than its seed."""
    for number in range(count):
        dice, pack = Random(number), packs[number % len(packs)]
        skills, monsters = (
            list(each.values()) for each in (pack.catalogue.skills, pack.catalogue.monsters)
        )
        slots = [Slot(dice.choice(skills), dice.randint(1, 6)) for _ in range(dice.randint(1, 10))]
        setup = Setup(
            hero=hero_body(pack.world.hero, dice.randint(1, 100), 0.05),
            deck=tuple(slots * 10)[:10],
            monsters=tuple(dice.choices(monsters, k=dice.randint(1, 5))),
            manual=dice.random() < 0.5,
            steady=dice.random() < 0.5,
        )
        yield pack.catalogue, setup, dice.getrandbits(63)


def stack_limit(arena, state):
    """The keyword's own, raised by every table row and every skill in the battle that raises it."""
    rules, keyword = arena.rules, state.keyword
    loadouts = [fighter.loadout for fighter in (arena.hero, *arena.monsters)]
    skills = [each.skill for own in loadouts for each in (*own.deck, *own.cards) if each.skill]
    rows = [*rules.tiers, *rules.transcendences.values(), *skills]
    return keyword.base_cap + sum(
        m.value for row in rows for m in row.modifiers if m.quantity.slot == keyword.cap
    )


def assert_in_bounds(arena):
    assert arena.living <= 5
    assert len(arena.monsters) <= 15
    assert 0 <= arena.hero.gauge <= 100
    for fighter in (arena.hero, *arena.monsters):
        assert 0 <= fighter.hp <= fighter.max_hp
        assert fighter.alive == (fighter.hp > 0)
        for state in fighter.states:
            assert 1 <= state.stacks <= state.cap <= stack_limit(arena, state)
            assert 1 <= state.depth <= 3
            assert 0 <= state.pool <= fighter.max_hp


def test_any_battle_ends_in_bounds_and_replays_from_its_inputs(packs):
    for battle in battles(packs, 120):
        assert_sound(*battle)


def test_a_dropped_fight_is_freed_without_a_collection(packs):
    def fighters():
        return sum(type(each) is Fighter for each in gc.get_objects())

    gc.disable()
    try:
        before = fighters()
        for battle in battles(packs, 24):
            Fight(*battle).replay([], 15)
        assert fighters() <= before
    finally:
        gc.enable()


def assert_sound(catalogue, setup, seed):
    fight = Fight(catalogue, setup, seed)
    arena, whim = fight.engine.arena, Rng(seed, 9)
    while not fight.engine.over:
        living = arena.standing_monsters()
        if whim.below(4) == 0:
            fight.aim(living[whim.below(len(living))].position)
        if (ready := fight.engine.reservable()) and whim.below(2):
            fight.reserve(ready[-1])
        assert len(fight.step()) < 5000
        assert_in_bounds(arena)
    assert fight.turn <= 100
    assert fight.events[-1].winner in ("hero", "monsters")
    assert all(event.depth <= 3 for event in fight.events if event.kind == "combo")
    again = Fight(catalogue, setup, seed)
    again.replay(fight.inputs, fight.turn)
    assert (again.new_events, again.events) == ([], fight.events)
    halfway, resumed = fight.turn // 2, Fight(catalogue, setup, seed)
    resumed.replay([each for each in fight.inputs if each[0] <= halfway], halfway)
    assert resumed.step() == [event for event in fight.events if event.turn == halfway + 1]
    assert resumed.events == [event for event in fight.events if event.turn <= halfway + 1]


def result_of(engine):
    fighters = (engine.arena.hero, *engine.arena.monsters)
    return engine.winner, engine.actions, engine.uses(), [fighter.hp for fighter in fighters]


def test_a_reused_silent_engine_fights_as_a_fresh_one_that_is_heard(packs):
    for catalogue, setup, seed in battles(packs, 60):
        reused = Engine(catalogue, setup, None)
        for each in (seed // 2, seed):
            reused.start(each)
            reused.finish()
        fresh = Fight(catalogue, setup, seed)
        fresh.finish()
        assert result_of(reused) == result_of(fresh.engine), seed


@pytest.mark.parametrize("source", ["bundled", "field_path", "random_paths"])
def test_a_seed_gives_the_same_battles_compiled_and_interpreted(installed, request, source):
    paths = "" if source == "bundled" else request.getfixturevalue(source)

    def run(python):
        command = [
            python,
            "-I",
            checksum.__file__,
            *(paths if isinstance(paths, list) else [paths]),
        ]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    compiled, interpreted = run(installed / "python"), run(sys.executable)
    assert (compiled["compiled"], interpreted["compiled"]) == (True, False)
    assert compiled["digests"] == interpreted["digests"]
