import pytest

from venice_sim.tests.loop_town import write_closure, write_town


@pytest.fixture(scope="module")
def loop_town(tmp_path_factory):
    return write_town(tmp_path_factory.mktemp("loop_town"))


@pytest.fixture(scope="module")
def closure(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenarios") / "drafts, private"
    folder.mkdir()
    return write_closure(folder)
