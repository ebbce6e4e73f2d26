"""Random battles of the bundled pack, from which the compiler learns the engine's common paths."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from chronodeck.battle.fight import Fight
from chronodeck.battle.model.entities import DECK_SIZE, Slot
from chronodeck.battle.series import fight_series
from chronodeck.content.loader import load_pack
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.runner.scenario import Hero, Scenario, Target

SETUPS = 340
SETUPS_WITH_ROWS = 60
BATTLES = 120
# Common kinds of trigger row, so that a pack's own mechanics are not compiled as rare code.
ROWS = (
    "hit,,damage target 30% of attack,,2",
    "struck,,damage target 20% of amount,,",
    "cast,not target_has mark,apply target mark,50,",
    "hit,target_has burn,heal self 5% of max_hp; remove target burn 1,,",
    "turn,hp <= 80%,apply self bless,,",
    "kill,,cast 2001,,",
)


def with_rows(pack: LoadedPack, dice: Random) -> LoadedPack:
    lines = [f"{skill},{dice.choice(ROWS)}" for skill in pack.catalogue.skills]
    with TemporaryDirectory() as folder:
        Path(folder, "triggers.csv").write_text("\n".join(["owner,on,if,do,chance,every", *lines]))
        return load_pack(Path(folder))


def fight(pack: LoadedPack, dice: Random, setups: int) -> None:
    skills = [book.skill for book in pack.world.books.values() if book.for_players]
    themes = [keyword for skill in skills for keyword in skill.keywords]
    for seed in range(setups):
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


def main() -> None:
    pack, dice = load_pack(), Random(1)
    fight(pack, dice, SETUPS)
    fight(with_rows(pack, dice), dice, SETUPS_WITH_ROWS)


if __name__ == "__main__":
    main()
