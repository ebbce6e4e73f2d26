import pytest

import chronodeck
from tests.player import SMALL_PACK


@pytest.fixture(scope="session")
def small():
    return chronodeck.load_pack(SMALL_PACK)
