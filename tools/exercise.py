"""Random battles of the bundled pack, from which the compiler learns the engine's common paths."""

from random import Random

from chronodeck.battle.fight import Fight
from chronodeck.battle.model.entities import DECK_SIZE, Slot
from chronodeck.battle.series import fight_series
from chronodeck.content.loader import load_pack
from chronodeck.lab.runner.scenario import Hero, Scenario, Target

SETUPS = 400
BATTLES = 120


def main() -> None:
    pack, dice = load_pack(), Random(1)
    skills = [book.skill for book in pack.world.books.values() if book.for_players]
    themes = [keyword for skill in skills for keyword in skill.keywords]
    for seed in range(SETUPS):
        monster, species = dice.choice(list(pack.world.species.items()))
        target = Target((monster,) * dice.choice((1, 1, 3)))
        # Players build around a keyword, which brings combos and tiers.
        theme = dice.choice(themes)
        kin = [skill for skill in skills if theme in skill.keywords]
        chosen = dice.choices(kin, k=dice.randint(1, 6)) + dice.sample(skills, 2)
        deck = tuple(map(Slot, dice.choices(chosen, k=DECK_SIZE)))
        setup = Scenario(Hero(level=species.level), target).setup(pack, deck)
        fight_series(pack.catalogue, setup, seed, 0, BATTLES)
        Fight(pack.catalogue, setup, seed).finish()


if __name__ == "__main__":
    main()
