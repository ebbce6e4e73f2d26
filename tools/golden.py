"""What each bundled skill does in one fixed battle: `make golden` renews the record."""

import hashlib
import json
from pathlib import Path

from chronodeck import Battle, Monster, Pack, Stats, load_pack
from chronodeck.battle.corrections import RULES_VERSION

RECORD = Path(__file__).parent.parent / "tests" / "battle" / "golden.csv"

_SPARRING = Stats(attack=100, hp=3000, defence=40, evasion=0.05)
_TURNS = 30


def _line(pack: Pack, skill: int) -> str:
    """Both sides hold the skill, so that a monster's skills act too."""
    foes = [
        Monster("holder", _SPARRING, [skill] * 4),
        Monster("partner", _SPARRING, elements=["fire"]),
    ]
    battle = Battle(pack.deck([skill] * 4 + [1001, 1101] * 3), foes, hero=_SPARRING, seed=1)
    while not battle.over and battle.turn < _TURNS:
        battle.step()
    events = [event.to_dict() for event in battle.events]
    # The description covers what a battle cannot show, such as a shop discount.
    digest = hashlib.sha256(
        json.dumps([events, pack.skill(skill).description]).encode()
    ).hexdigest()
    left = sum(monster.hp for monster in battle.monsters)
    return f"{skill},{battle.turn},{battle.hero.hp},{left},{digest[:8]}"


def lines() -> list[str]:
    pack = load_pack()
    header = f"skill,turns,hero_hp,monsters_hp,digest under rules {RULES_VERSION}"
    return [header, *(_line(pack, skill) for skill in pack.skill_ids)]


if __name__ == "__main__":
    RECORD.write_text("\n".join([*lines(), ""]), "utf-8")
