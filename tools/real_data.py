"""Finds the real data for tests and benchmarks. It may not be redistributed, so it lies outside."""

import os
from pathlib import Path

from ..venice_sim_plugin.core.base.about import ROOT

VARIABLE = "VENICE_SIM_TEST_DATA"
EXTRACT = "catastici_1740_extract.geojson"  # the part of the register from which the docs' figures come
HOW_TO_NAME_IT = f"name its folder in {VARIABLE} (see docs/development.md)"


def root() -> Path:
    """The folder that the developer has named, or else `shared` beside the checkout."""
    return Path(os.environ.get(VARIABLE) or ROOT.parent / "shared").expanduser().resolve()


def venice() -> Path:
    """Venice's data folder: the subfolder `venice` if there is one, or else the named folder itself."""
    return root() / "venice" if (root() / "venice").is_dir() else root()
