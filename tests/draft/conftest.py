import shutil
from pathlib import Path

import pytest

from chronodeck.content.loader import load_pack
from tests.draft.drafter import DRAFT_PACK, Drafter
from tests.player import open_game


@pytest.fixture(scope="session")
def draft_pack():
    return load_pack(DRAFT_PACK)


@pytest.fixture
def drafter(draft_pack):
    return Drafter(open_game(draft_pack))


@pytest.fixture
def editable(tmp_path):
    return Path(shutil.copytree(DRAFT_PACK, tmp_path / "drafting"))
