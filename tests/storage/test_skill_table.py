"""The `Skill` table, which outside queries read."""

import csv
import io
import json

from chronodeck.content.loader import load_pack
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language
from tests.player import open_game, query

SKILLS = """id,name,type,element,damage_percent,keywords,hits,target,chance,value,buff,cooldown,효과
1,Slash,attack,,100,,,,,,,,
2,Ember,attack,fire,90,burn,,,,,,,"{""status"": {""type"": ""burn"", ""chance"": 30, ""stacks"": 2}}"
3,Hail,attack,ice,40,slow,3,all,80,40,,,
4,Reap,ultimate,,200,,,,,,,7,"{""payoff"": {""keyword"": ""burn"", ""per_stack_percent"": 50}}"
5,Rally,buff,,0,shield,,,,12,attack +20%,,"{""회복"": 5}"
6,Thorns,passive,,0,,,,,,,,"{""modifiers"": ""defence +10%""}"
"""
MONSTERS = "id,name,hp,attack\n1,Rat,50,5\n"
TRIGGERS = "owner,on,if,do,every\nThorns,struck,hp <= 50%,damage target 30% of amount,2\n"


def table_of(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def cards_of(path):
    catalogue = load_pack(path).catalogue
    say = Describer(catalogue, Language("en"))
    return {id_: say.skill(skill) for id_, skill in catalogue.skills.items()}


def test_a_pack_can_be_rebuilt_from_effect_json(write_pack, new_database):
    path, db = (
        write_pack(skills=SKILLS, triggers=TRIGGERS, monsters=MONSTERS),
        new_database("sqlite"),
    )
    open_game(path, db)
    columns = ("id", "name", "type", "element", "damage_percent", "effect_json")
    found = query(db, f'SELECT {", ".join(columns)} FROM "Skill" ORDER BY id')
    effects = {row[0]: json.loads(row[-1]) for row in found}
    assert effects[1] == {}
    assert effects[2]["status"] == [{"type": "burn", "chance": 30, "duration": 3, "stacks": 2}]
    assert (effects[3]["hits"], effects[4]["cooldown"], effects[5]["heal_percent"]) == (3, 7, 5)

    skills, triggers = [], []
    for row in found:
        effect = effects[row[0]]
        triggers += [{"owner": row[0], **each} for each in effect.pop("triggers", [])]
        own = {"keywords": effect.pop("keywords", ""), "effect_json": json.dumps(effect)}
        skills.append(dict(zip(columns, row, strict=True)) | own)
    rebuilt = write_pack("rebuilt", skills=table_of(skills), triggers=table_of(triggers))
    assert cards_of(rebuilt) == cards_of(path)
