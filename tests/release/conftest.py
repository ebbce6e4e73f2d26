import shutil

import pytest

from tests.release.harness import RELEASES, STORED


@pytest.fixture(scope="session", params=RELEASES)
def stored(request):
    """The folder that one release wrote."""
    return STORED / request.param


@pytest.fixture(scope="session")
def packs(stored, tmp_path_factory):
    """The `--pack` of each of its packs, by name."""
    folder = tmp_path_factory.mktemp("packs")
    shutil.unpack_archive(stored / "packs.zip", folder)
    return {pack.name: pack for pack in folder.iterdir()} | {
        "small": stored / "small",
        "bundled": None,
    }
