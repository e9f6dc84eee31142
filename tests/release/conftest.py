import lzma
from pathlib import Path

import pytest

from venice_sim import api


@pytest.fixture(scope="session")
def stored(tmp_path_factory):
    """A run that release 0.1.0 made. Tests must not change it."""
    path = tmp_path_factory.mktemp("format_1") / "run.gpkg"
    path.write_bytes(lzma.decompress((Path(__file__).with_name("format_1") / "run.gpkg.xz").read_bytes()))
    return api.read_run(path)
