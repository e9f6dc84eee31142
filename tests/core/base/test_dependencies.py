"""What is said of a package that is missing or too old."""

import sys

import numpy as np
import pytest

from venice_sim import api
from venice_sim.venice_sim_plugin.core.base import dependencies


def test_a_missing_package_is_named_with_its_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(api.InputError, match=r"(?s)networkx is missing.*install"):
        dependencies.require_packages()


@pytest.mark.parametrize("platform", ["win32", "darwin", "linux"])
def test_no_remedy_replaces_the_numpy_of_qgis(platform):
    steps = " ".join(dependencies.remedy(["openai"], platform))
    assert f"numpy=={np.__version__}" in steps and "openai>=1.56" in steps
    assert platform == "linux" or "--upgrade" not in steps


def test_a_package_that_is_too_old_is_not_pinned_where_it_is():
    steps = " ".join(dependencies.remedy(["pyogrio"], "win32"))
    assert '"pyogrio>=0.9"' in steps and "pyogrio==" not in steps and "shapely==" in steps
