"""A pack whose depths open by clears: one battle a run, an easy boss and a deadly one."""

SKILLS = """\
id,name,name_en,type,keywords,damage_percent,dispel,charge,interruptible,source
1,베기,Slash,attack,,,,,,starter
2,기절타,Bash,attack,stun,,,,,drop/craft
3,풀기,Unweave,attack,,,1,,,shop
8,결계 치기,Raise Ward,buff,ward,,,,,monster
9,종말,Ruin,attack,,900,,1,yes,monster
"""
MONSTERS = """\
id,name,name_en,type,level,hp,attack,dungeon,skills,mechanic,mechanic_en,mechanic_hint,\
mechanic_hint_en,mechanic_signs,answers
1,이끼,Moss,boss,1,60,0,1,8x10,가시 결계,Thorn Ward,결계를 걷어 내세요.,Strip its ward.,ward,dispel
2,폭군,Tyrant,boss,1,9000,900,2,9x10,긴 주문,Long Spell,주문을 끊으세요.,Break its spell.,9,interrupt
3,고목,Old Oak,boss,10,60,0,1,,,,,,,
"""


def write_deep_pack(folder, clear_opens=1, depths="1/5/10/150", **tables):
    folder.mkdir(exist_ok=True)
    tables = {
        "skills": SKILLS,
        "monsters": MONSTERS,
        "dungeons": f"id,name,name_en,depths\n1,숲,Wood,{depths}\n2,탑,Tower,{depths}\n",
        "settings": f"key,value\nclear_opens,{clear_opens}\npromotion,no\n",
        "scaling": "level,hp,attack,defence,speed,gold,experience\n"
        "1,100,10,1,10,10,1\n200,299,10,1,10,2000,200\n",
        "pack": "key,value\nid,deep\nstarter_deck,1x10\n",
    } | tables
    for name, text in tables.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder
