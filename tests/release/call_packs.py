"""The packs that the calls run on, made so that the lab's work on them is over at once."""

import shutil
from pathlib import Path

DECK, OTHER_DECK = "1x2,2,3x3,4x2@6,6,7", "1x9,2"

_MASTERY = "NodeId,Grade,f_Value,l_Cost\n1,1,0.01,500\n1,2,0.02,900\n2,1,0.02,700\n3,1,0.02,700\n"
_TINY = {
    "skills": "id,name,type,element,grade,source\n1,Spark,attack,fire,D,starter\n",
    "monsters": "id,name,type,level,hp,attack,dungeon\n1,Moth,boss,1,10,5,1\n",
    "dungeons": "id,name,type,level\n1,Nook,normal,1\n",
    "aims": 'figure,subject,claimed\nchain_bag,"3,3",90%\n',
}


def write_call_packs(stored, folder):
    """`small` gains dungeon 3, of one short battle. `patched` has a weaker Strike and odd prices."""
    small = shutil.copytree(stored / "small", Path(folder, "small"))
    _edit(
        small / "dungeons.csv",
        lambda text: text.replace("theme\n", "theme,depths\n") + "3,Nook,normal,,,1/2\n",
    )
    _edit(small / "monsters.csv", lambda text: text + "5,Moth,boss,1,40,30,,Nook,,,,,\n")
    patched = shutil.copytree(small, Path(folder, "patched"))
    _edit(patched / "skills.csv", lambda text: text.replace("D,100", "D,10"))
    (patched / "mastery.csv").write_text(_MASTERY)
    tiny = Path(folder, "tiny")
    tiny.mkdir()
    for table, text in _TINY.items():
        (tiny / f"{table}.csv").write_text(text)
    return small, patched, tiny


def _edit(file, change):
    file.write_text(change(file.read_text("utf-8")), "utf-8")
