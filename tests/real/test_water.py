"""The crossings and the boats of the real city."""

import geopandas as gpd
import pytest
import shapely

from venice_sim import api
from venice_sim.tests import afloat


@pytest.fixture(scope="module")
def canals(real_file):
    return gpd.read_file(real_file("extra/2024_Canals_EPSG32633.geojson"))


@pytest.fixture(scope="module")
def heads(venice, canals, tmp_path_factory):
    path, settings = (
        tmp_path_factory.mktemp("heads") / "run.gpkg",
        api.Settings(population="city", agents=4000),
    )
    return api.read_run(api.run(path, data=venice, canals=canals, settings=settings).path)


def test_each_attested_crossing_leads_over_the_grand_canal_and_at_least_eight_are_used(heads, canals):
    crossings = api.footfall(heads).crossings
    assert len(crossings) == len(api.Assumptions().crossings)
    grand_canal = canals.query("NAME == 'GRANDE'").union_all()
    assert (crossings.intersection(grand_canal).length > 30).all()
    ashore = crossings.intersection(
        heads.table("land").union_all()
    )  # from the middle of a street to its edge
    assert (ashore.length < crossings.length / 4).all()
    assert (crossings.passengers > 0).sum() >= 8


def test_each_row_that_a_crossing_cites_lies_by_one_of_its_landings(heads, extract):
    point_of_row = gpd.read_file(extract).set_index("uid").geometry
    cited = heads.table("streets").query("crossing != ''")
    cited = cited.assign(row=cited.source.str.findall(r"X-\d+")).explode("row").dropna(subset="row")
    assert len(cited) > 15
    assert shapely.distance(cited.boundary.to_numpy(), point_of_row[cited.row].to_numpy()).max() < 110


def test_the_boats_keep_the_rules_and_the_grand_canal_is_among_the_busiest(heads, check_run):
    check_run(heads.path)
    assert afloat.faults(heads) == []
    assert "Canal Grande" in list(api.water_traffic(heads).canals.canal[:10])
