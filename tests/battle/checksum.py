"""Prints whether the engine is compiled, and a digest of many battles in each pack given."""

import hashlib
import json
import random
import sys

import chronodeck
from chronodeck.lab.runner.workers import COMPILED

BATTLES = 96


def digest(path, battles):
    pack = chronodeck.load_pack(path or None)
    dice = random.Random(7)
    total = hashlib.sha256()
    for _ in range(battles):
        battle = chronodeck.Battle(
            pack.deck(
                dice.choices(pack.skill_ids, k=10), uses=dict.fromkeys(pack.skill_ids[::2], 1500)
            ),
            dice.choices(pack.monster_ids, k=dice.randint(1, 5)),
            hero=pack.hero(dice.randint(1, 100)),
            seed=dice.getrandbits(63),
            ultimate=dice.choice(["auto", "manual"]),
        )
        total.update(json.dumps([e.to_dict(explain=True) for e in battle.finish()]).encode())
    return total.hexdigest()


if __name__ == "__main__":
    paths = sys.argv[1:]
    digests = [digest(path, BATTLES // len(paths)) for path in paths]
    print(json.dumps({"compiled": COMPILED, "digests": digests}))
