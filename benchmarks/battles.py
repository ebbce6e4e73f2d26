"""Actions a second on one core, statistics included: `make bench`."""

from time import perf_counter

from chronodeck.battle.series import fight_series
from chronodeck.content.loader import load_pack
from chronodeck.lab.runner.scenario import Hero, scenario_of
from chronodeck.lab.runner.workers import COMPILED

SECONDS_A_TRY = 0.5
TRIES = 3
LEVEL = 3
FOES = {"one monster": "101", "three monsters": "1,2,3"}


def cal() -> None:
    """A yardstick that carries figures between machines."""
    x = 0
    for i in range(5_000_000):
        x = (x * 31 + i) & 0xFFFF


def seconds(work, *arguments) -> float:
    began = perf_counter()
    work(*arguments)
    return perf_counter() - began


def main() -> None:
    pack = load_pack()

    def card(keyword: str) -> int:
        books = (book for book in pack.world.books.values() if book.for_players)
        return next(
            b.skill.id for b in books if b.skill.type == "attack" and keyword in b.skill.keywords
        )

    mixed = ("erode", "freeze", "stun", "bleed", "poison", "shatter", "shock", "submerge", "curse")
    decks = {
        "plain": "1001x8,2001x2",
        "fire chain": f"{card('burn')}x4,{card('incinerate')}x3,{card('combust')}x3",
        "mixed combos": ",".join(str(id_) for id_ in (*map(card, mixed), 2001)),
    }
    yardstick = min(seconds(cal) for _ in range(TRIES))
    print(f"{'Compiled' if COMPILED else 'Interpreted'}; cal() takes {yardstick:.3f} s")
    for deck_name, deck in decks.items():
        for foes_name, foes in FOES.items():
            scenario = scenario_of(pack, Hero(level=LEVEL), foes, "", None)
            series = (pack.catalogue, scenario.setup(pack, pack.deck(deck)), 1, 0)
            trial = 2000 if COMPILED else 100
            battles = int(trial * SECONDS_A_TRY / seconds(fight_series, *series, trial))
            actions = fight_series(*series, battles)[0]["totals"]["actions"]
            rate = actions / min(seconds(fight_series, *series, battles) for _ in range(TRIES))
            figures = f"{rate:>12,.0f} a second{rate * yardstick:>12,.0f} a cal()"
            print(f"{deck_name:13}{foes_name:15}{figures}")


if __name__ == "__main__":
    main()
