import pytest

import chronodeck
from tests.player import SMALL_PACK

PLAIN_TABLES = {
    "skills": """id,name,type,grade,damage_percent,effect_json
1,Strike,attack,D,100,
2,Mend,heal,D,0,"{""heal_percent"": 10}"
3,Crush,attack,D,300,
""",
    "synergies": "id,name,requires,modifiers\n",
    "density": "keyword,count,modifiers\n",
    "combos": "opener,follower,modifiers\n",
}


@pytest.fixture(scope="session")
def small():
    return chronodeck.load_pack(SMALL_PACK)


@pytest.fixture
def plain_pack(write_pack):
    """Writes a pack in which no deck earns a bonus, so that a battle can be worked out by hand."""
    return lambda **tables: write_pack(**PLAIN_TABLES | tables)
