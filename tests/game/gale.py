"""A small pack with elements, keywords and trigger rows of its own."""

import shutil
from pathlib import Path

from chronodeck.content.mechanics.keyword_rows import MOST_ELEMENTS

GALE_PACK = Path(__file__).parent / "gale_pack"
# With the seven that it borrows and its own two, as many as a pack may have, each as long as may be.
MORE_ELEMENTS = [f"원소{n:02}".ljust(50, "소") for n in range(MOST_ELEMENTS - 9)]


def gale_copy(folder, **rows):
    """A copy with more rows in some of its tables."""
    shutil.copytree(GALE_PACK, folder)
    add_rows(folder, **rows)
    return folder


def add_rows(folder, **rows):
    for table, lines in rows.items():
        with (folder / f"{table}.csv").open("a", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)


def crowded_gale(folder):
    """With every element that it may have, and 120 more keywords in one chain of combos."""
    return gale_copy(
        folder,
        keywords=[f"{id_},,,element,,,,," for id_ in MORE_ELEMENTS]
        + [f"hex{n},,A very long hex number {n},debuff,sand,3,,," for n in range(120)],
        combos=[f"hex{n},hex{n + 1},damage +10%" for n in range(119)],
        skills=[f"7,긴 것,Long,attack,{MORE_ELEMENTS[-1]},D,hex7,drop,,"],
    )
