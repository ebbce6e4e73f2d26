"""A depth grows the monsters of a single battle, as a dungeon with depths would."""

import pytest

from chronodeck import InputError, lab, load_pack


def test_a_monster_at_a_depth_fights_like_one_with_the_grown_numbers(own_pack):
    (own_pack / "scaling.csv").write_text(
        "level,hp,attack,defence,speed,gold,experience\n1,100,10,1,10,1,1\n100,300,20,1,10,1,1\n"
    )
    with (own_pack / "monsters.csv").open("a") as monsters:
        monsters.write("6,Grown King,boss,100,360,20,,,\n")
    work = {"pack": load_pack(own_pack), "battles": 20, "seed": 1}

    def outcomes(**foes):
        alone = lab.simulate("1x10", **foes, **work).data
        paired = lab.compare(["1x10", "3x10"], **foes, **work).data
        return alone["turns"], alone["hp_percent_left"], paired["against"]

    assert outcomes(vs=3, depth=100) == outcomes(vs=6) != outcomes(vs=3)
    with pytest.raises(InputError, match="A depth goes with"):
        lab.simulate("1x10", vs="dummy", depth=5, **work)
