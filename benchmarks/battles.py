"""Actions a second on one core, statistics included, and the cost of an engine: `make bench`."""

from pathlib import Path
from random import Random
from time import perf_counter

from chronodeck.battle.compile.loadout import LoadoutCache
from chronodeck.battle.model.entities import DECK_SIZE, Slot
from chronodeck.battle.runtime.engine import Engine
from chronodeck.battle.series import fight_series
from chronodeck.content.loader import load_pack
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.runner.scenario import Hero, Scenario, scenario_of
from chronodeck.lab.runner.workers import COMPILED

SECONDS_A_TRY = 0.5
TRIES = 3
LEVEL = 3
FOES = {"one monster": "101", "three monsters": "1,2,3"}
# Packs of its own, so that retuning the bundled game moves no figure.
PLAIN_PACK = Path(__file__).with_name("plain_pack")
CUSTOM_PACK = Path(__file__).with_name("custom_pack")  # all its states and relics are its own rows
ENGINES = 500


def cal() -> None:
    """A yardstick that carries figures between machines."""
    x = 0
    for i in range(5_000_000):
        x = (x * 31 + i) & 0xFFFF


def seconds(work, *arguments) -> float:
    began = perf_counter()
    work(*arguments)
    return perf_counter() - began


def best_seconds(work, *arguments) -> float:
    return min(seconds(work, *arguments) for _ in range(TRIES))


def scenario(pack: LoadedPack, foes: str) -> Scenario:
    return scenario_of(pack, Hero(level=LEVEL), foes, "", None)


def actions_a_second(pack: LoadedPack, deck: str, foes: str) -> float:
    series = (pack.catalogue, scenario(pack, foes).setup(pack, pack.deck(deck)), 1, 0)
    trial = 2000 if COMPILED else 100
    battles = int(trial * SECONDS_A_TRY / seconds(fight_series, *series, trial))
    actions = fight_series(*series, battles)[0]["totals"]["actions"]
    return actions / best_seconds(fight_series, *series, battles)


def seconds_an_engine(pack: LoadedPack) -> float:
    """For a new deck of ten random cards, as a search sets one up."""
    dice, fight = Random(1), scenario(pack, FOES["one monster"])
    slots = [Slot(book.skill) for book in pack.world.books.values() if book.for_players]
    setups = [fight.setup(pack, tuple(dice.sample(slots, DECK_SIZE))) for _ in range(ENGINES)]
    loadouts = LoadoutCache(pack.catalogue, ())

    def set_up() -> None:
        for setup in setups:
            Engine(pack.catalogue, setup, None, loadouts)

    return best_seconds(set_up) / ENGINES


def main() -> None:
    pack = load_pack(PLAIN_PACK)

    def card(keyword: str) -> int:
        books = (book for book in pack.world.books.values() if book.for_players)
        return next(
            b.skill.id for b in books if b.skill.type == "attack" and keyword in b.skill.keywords
        )

    mixed = ("erode", "freeze", "stun", "bleed", "poison", "shatter", "shock", "submerge", "curse")
    decks = {
        "plain": (pack, "1001x8,2001x2"),
        "fire chain": (pack, f"{card('burn')}x4,{card('incinerate')}x3,{card('combust')}x3"),
        "mixed combos": (pack, ",".join(str(id_) for id_ in (*map(card, mixed), 2001))),
        "custom rows": (load_pack(CUSTOM_PACK), "1x2,2x2,3x2,4,5,7,8"),
    }
    yardstick = best_seconds(cal)
    print(f"{'Compiled' if COMPILED else 'Interpreted'}; cal() takes {yardstick:.3f} s")
    for deck_name, (own_pack, deck) in decks.items():
        for foes_name, foes in FOES.items():
            rate = actions_a_second(own_pack, deck, foes)
            figures = f"{rate:>12,.0f} a second{rate * yardstick:>12,.0f} a cal()"
            print(f"{deck_name:13}{foes_name:15}{figures}")
    print(f"Setting up an engine takes {seconds_an_engine(load_pack()) * 1e6:,.0f} µs")


if __name__ == "__main__":
    main()
