"""Packs of random keywords, triggers, skills and monsters, all of which load."""

import csv
from random import Random

from chronodeck.content.mechanics.trigger_table import EVENTS
from chronodeck.content.notation.actions import BASES, RECEIVERS

ELEMENTS = ["none", "physical", "fire", "lightning", "wind"]
BORROWED = ["burn", "combust", "freeze", "shatter", "shock", "shield", "ward", "infect", "reflux"]
OWN = [f"own{number}" for number in range(8)]
SKILLS, PASSIVES, MONSTERS = range(1, 25), range(25, 33), range(1, 9)
STATS = ["attack", "defence", "tempo", "evasion", "taken", "healing", "damage", "wind.taken"]
OF_A_STATE = {"land", "expire", "end", "break"}


class Rows(Random):
    def some(self, chance, value):
        return value if self.random() < chance else ""

    def several(self, make, least, most, separator="; "):
        return separator.join(str(make()) for _ in range(self.randint(least, most)))

    def share(self):
        return f"{self.choice([5, 10, 30, 50, 100, 400])}%"

    def state(self):
        return self.choice(OWN * 2 + BORROWED)

    def condition(self):
        tests = [
            f"{self.choice(['hp <=', 'hp >=', 'target_hp <='])} {self.randint(10, 100)}%",
            f"{self.choice(['has', 'target_has'])} {self.state()} {self.some(0.3, 2)}",
            f"element {self.choice(ELEMENTS)}",
            f"type {self.choice(['attack', 'heal'])}",
            self.choice(["boss", "is_boss", "alone", "repeated"]),
        ]
        return self.some(0.4, "not ") + self.choice(tests)

    def shift(self):
        return f"{self.choice(STATS)} {self.choice('+-')}{self.share()}"

    def modifier(self):
        return self.shift() + self.some(0.3, f" if {self.condition()}")

    def amount(self, owner):
        share = f"{owner}.size" if owner in OWN and self.random() < 0.5 else self.share()
        count = self.choice(["stack", "removed", self.state()])
        scaled = f"{share} of {self.choice(list(BASES.spellings))}"
        return self.choice([scaled, scaled, "25"]) + self.some(0.3, f" per {count}")

    def action(self, owner):
        who = self.choice(list(RECEIVERS.spellings))
        apply = f"apply {who} {self.state()} {self.some(0.4, 3)} {self.some(0.2, 'for 1')}"
        actions = {
            f"damage {who} {self.amount(owner)} {self.some(0.3, self.choice(ELEMENTS))}": 6,
            f"tick {who} {self.amount(owner)}": 1,
            f"heal {who} {self.amount(owner)}": 4,
            apply: 10,
            f"remove {who} {self.choice([self.state(), 'buffs', 'debuffs'])} {self.some(0.5, 1)}": 4,
            f"cast {self.choice(SKILLS)}": 4,
            f"act {who} {self.state()}": 1,
            f"drain {self.share()}": 0.5,
            f"kill {who}": 0.2,
        }
        return self.choices(list(actions), list(actions.values()))[0]

    def keyword(self, name):
        return {
            "id": name,
            "kind": self.choice(["debuff", "debuff", "buff", "buff", "hostile", "support"]),
            "element": self.choice(ELEMENTS),
            "chance": self.choice([50, 100]),
            "turns": self.randint(1, 5),
            "cap": self.choice([1, 3, 9]),
            "modifiers": f"{name}.size {self.share()}",
            "while": self.several(self.modifier, 0, 2),
            "per_stack": self.some(0.3, self.shift()),
            "disables": self.some(0.1, self.choice(["50%", "100%"])),
            "blocks": self.some(0.15, self.choice(["debuffs", "attacks"])),
        }

    def trigger(self):
        owner = self.choice([*OWN * 3, *PASSIVES, *PASSIVES, *SKILLS[:8]])
        event = self.choice([each for each in EVENTS if owner in OWN or each not in OF_A_STATE])
        return {
            "owner": owner,
            "on": event,
            "if": "hp <= 60%" if event == "low_hp" else self.some(0.3, self.condition()),
            "do": self.several(lambda: self.action(owner), 1, 3),
            "chance": self.some(0.2, 50),
            "every": self.some(0.2, 3),
            "limit": self.some(0.2, 2),
        }

    def skill(self, number):
        rare = {
            "hits": 3,
            "target": self.choice(["all", "random"]),
            "heal_percent": 20,
            "buff": self.shift(),
            "debuff": self.shift(),
            "modifiers": self.modifier(),
            "cleanse": 1,
            "dispel": 2,
            "rewind": self.randint(1, 4),
            "age": 2,
            "echo": "yes",
            "summon": self.choice(MONSTERS),
            "revive_percent": 50,
            "allies": "yes",
            "hp_cost": 30,
            "cooldown": 3,
            "charge": 1,
            "hp_gate": 50,
            "once": "yes",
        }
        return {
            "id": number,
            "name": f"Skill {number}",
            "type": self.choice(["attack"] * 5 + ["ultimate", "heal", "buff", "debuff"]),
            "element": self.choice(ELEMENTS),
            "keywords": self.several(self.state, 0, 2, "/"),
        } | {column: self.some(0.08, value) for column, value in rare.items()}

    def passive(self, number):
        if self.random() < 0.25:
            event = self.choice(["start", "death", "low_hp"])
            return self.skill(number) | {"type": "passive", "trigger": event, "trigger_hp": 50}
        rare = self.choice(["revive.count +1", "endure.count +1", f"{self.state()}.on_hit 50%"])
        modifiers = self.choice([self.modifier(), rare])
        return {"id": number, "name": f"Skill {number}", "type": "passive", "modifiers": modifiers}

    def monster(self, number):
        phase = f"{self.randint(20, 80)}%: cast {self.choice(SKILLS)}; {self.shift()}"
        return {
            "id": number,
            "name": f"Monster {number}",
            "type": self.choice(["common", "common", "boss"]),
            "hp": self.choice([100, 600, 3000]),
            "attack": self.randint(3, 25),
            "speed": self.randint(5, 20),
            "evasion": self.some(0.3, 30),
            "element": self.choice(ELEMENTS),
            "skills": self.several(lambda: self.choice([*SKILLS, *PASSIVES]), 0, 8, ","),
            "phases": self.some(0.3, phase),
        }

    def combo(self, opener):
        follower = self.choice([each for each in OWN if each != opener])
        return {"from": opener, "to": follower, "modifiers": "multiplier x2"}


def write_random_pack(folder, seed):
    rows = Rows(seed)
    tables = {
        "keywords": [{"id": "wind", "kind": "element"}, *map(rows.keyword, OWN)],
        "triggers": [rows.trigger() for _ in range(50)],
        "skills": [*map(rows.skill, SKILLS), *map(rows.passive, PASSIVES)],
        "monsters": [*map(rows.monster, MONSTERS)],
        "combos": [*map(rows.combo, OWN + BORROWED)],
    }
    folder.mkdir()
    for name, table in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list({column: 0 for row in table for column in row}))
            writer.writeheader()
            writer.writerows(table)
    return folder
