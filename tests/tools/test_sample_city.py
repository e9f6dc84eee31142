import geopandas as gpd
import pandas as pd

from venice_sim.api import Settings, prepare_network
from venice_sim.benchmarks.identities import METHODS, joined_pairs
from venice_sim.tools.sample_city.__main__ import write_city
from venice_sim.venice_sim_plugin.core.base.about import ROOT
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY


def test_the_generator_makes_the_shipped_register(tmp_path):
    write_city(tmp_path)
    made, shipped = (gpd.read_file(folder / "sample_register.geojson") for folder in (tmp_path, SAMPLE_CITY))
    pd.testing.assert_frame_equal(made, shipped)
    assert shipped.sestiere.nunique() == 6


def test_every_layer_says_that_it_is_synthetic():
    assert [gpd.read_file(path).synthetic.all() for path in SAMPLE_CITY.glob("*.geojson")] == [True] * 5


def test_only_the_rialto_bridge_and_the_ferries_cross_the_canal():
    streets = gpd.read_file(SAMPLE_CITY / "sample_streets.geojson")
    no_bridge = streets.drop(streets[streets.Type == "road"].index[-1])
    on_foot = Settings(ferry_limit_m=0)
    assert len(prepare_network(streets, settings=on_foot).components) == 1
    assert len(prepare_network(no_bridge, settings=on_foot).components) == 2
    assert len(prepare_network(no_bridge).components) == 1


def test_the_docs_give_the_measured_precision_and_recall():
    figures = (ROOT / "docs/figures.md").read_text("utf-8")
    for name, settings in METHODS.items():
        right, joined, true = joined_pairs(settings)
        cells = (f"{right / whole:.2f} ({right} of {whole})" for whole in (joined, true))
        assert f"| `{name}` | {' | '.join(cells)} |" in figures
