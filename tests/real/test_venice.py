"""The whole pipeline on the real data. These tests skip where it is absent."""

import subprocess
import tomllib

import geopandas as gpd
import numpy as np
import pytest
import shapely

from venice_sim import api
from venice_sim.venice_sim_plugin.core.base.text import tokens
from venice_sim.venice_sim_plugin.core.inputs import download
from venice_sim.venice_sim_plugin.core.register.trades import Vocabulary

PUBLISHED = api.Settings(preset="published")


@pytest.fixture(scope="module")
def register(extract):
    return api.read_register(gpd.read_file(extract))


def venice_sim_run(venice, out, *arguments):
    command = ["venice-sim", "run", "--data", venice, "--out", out, *arguments]
    subprocess.run(command, check=True, capture_output=True)
    return api.read_run(out)


@pytest.fixture(scope="module")
def day(venice, tmp_path_factory):
    return venice_sim_run(venice, tmp_path_factory.mktemp("venice") / "run.gpkg")


def test_a_day_passes_the_checker(day, check_run):
    assert len(day.table("agents")) > 3500
    check_run(day.path)


def test_footfall_adds_up_to_the_walks_and_the_rialto_is_the_busiest_bridge(day):
    found, walks = api.footfall(day), day.table("trips").query("means == 'walk'").geometry
    streets = shapely.STRtree(found.streets.geometry.to_numpy())
    ends = np.concatenate([shapely.get_point(walks.to_numpy(), end) for end in (0, -1)])
    steps = streets.query_nearest(ends, return_distance=True, all_matches=False)[1]
    moved = day.table("doors_moved")
    door, end = shapely.STRtree(ends).query(
        shapely.get_point(moved.geometry.to_numpy(), 0).tolist(), "intersects"
    )
    steps[end] = moved.length.to_numpy()[door]
    from_doors = steps.sum()
    assert (found.streets.footfall * found.streets.length).sum() == pytest.approx(
        walks.length.sum() - from_doors, rel=1e-4
    )
    busiest = found.bridges.iloc[0]
    assert (busiest.near, busiest.crossings) == (
        "the Rialto bridge",
        (walks.distance(busiest.geometry) < 0.2).sum(),
    )


@pytest.mark.slow
def test_three_days_pass_the_checker(venice, tmp_path, check_run):
    check_run(venice_sim_run(venice, tmp_path / "run.gpkg", "--days", "3").path)


@pytest.mark.slow
def test_qgis_process_gives_the_same_day_and_passes_the_checker(
    venice, day, tmp_path, qgis_process, check_run
):
    qgis_process("runpipeline", DATA=venice, OUTPUT=tmp_path / "run.gpkg")
    assert api.read_run(tmp_path / "run.gpkg").table("stays").equals(day.table("stays"))
    check_run(tmp_path / "run.gpkg")


def test_the_published_method_gives_the_published_merchants_and_places(register):
    result = api.resolve_merchants(register, settings=PUBLISHED)
    merchants = result.merchants
    rossi = merchants[merchants.name.str.lower() == "antonio rossi"]
    assert (len(merchants), merchants.name.str.lower().nunique()) == (625, 596)
    assert (merchants.lives_at_shop == "yes").sum() == 354
    assert dict(zip(rossi.trade, rossi.shop_count, strict=True)) == {"barber": 1, "surgeon": 1, "tailor": 4}
    assert (api.extract_places(register, settings=PUBLISHED).places.source == "register").sum() == 3532


def test_the_vocabulary_covers_95_percent_of_rows_with_a_trade(register):
    vocabulary = Vocabulary(api.Assumptions().trades)
    known = register.trade[register.trade != ""].map(lambda cell: all(map(vocabulary.knows, tokens(cell))))
    assert known.mean() >= 0.95


def test_nobody_visits_an_absurd_place(day):
    places = day.table("places").set_index("place_id")
    visits = day.table("stays").query("mode == 'AT_DETOUR'").join(places[["type", "access"]], on="place_id")
    visits = visits.join(day.table("agents").set_index("agent_id").community, on="agent_id")
    absurd = r"per loro uso|appresso la scola|libertà del traghetto|livello sopra"
    absurd += r"|inaff?itt?at|geova|valdese|manin$|ã"
    assert not visits.place.str.contains(absurd, case=False).any()
    assert not visits["type"].isin(["GIARDINO", "ORTO", "CORTE"]).any()
    assert set(visits[visits.access != "public"][["type", "community"]].itertuples(index=False)) == {
        ("SINAGOGA", "ghetto")
    }
    assert places.source_rows[places["type"] == "SINAGOGA"].str.split(";").map(len).sum() >= 13


@pytest.mark.parametrize(
    ("merchants", "count"),
    [pytest.param("merchants_dataset.csv", 1024, marks=pytest.mark.slow), ("personas.json", 50)],
)
def test_the_studys_files_are_read(venice, real_file, tmp_path, check_run, merchants, count):
    files = (
        "--merchants",
        real_file(f"prototype-outputs/{merchants}"),
        "--pois",
        real_file("prototype-outputs/pois.json"),
    )
    run = venice_sim_run(venice, tmp_path / "run.gpkg", *files)
    assert len(run.table("agents")) == count
    check_run(run.path)


def test_the_manifest_has_the_hashes_of_the_real_files(venice, real_file):
    paths = [
        *venice.iterdir(),
        *map(real_file, ("extra/2024_Canals_EPSG32633.geojson", "extra/buildings_1808.csv")),
    ]
    hashes = {download.blob_hash(path.read_bytes()) for path in paths if path.is_file()}
    files = tomllib.loads(download.MANIFEST.read_text("utf-8"))["files"]
    register, *others = [file["blob"] in hashes for file in files]
    assert others == [True] * 7
    assert register == (venice / files[0]["name"]).exists()  # the extract may stand in for it


def test_every_custom_has_a_place_and_the_wednesday_market_is_held(venice, tmp_path):
    warnings = []
    settings, feedback = api.Settings(agents=800), api.Feedback(warn=warnings.append, on_left_out=print)
    run = api.read_run(api.run(tmp_path / "run.gpkg", data=venice, settings=settings, feedback=feedback).path)
    assert warnings == []
    assert "at the market in Campo San Polo" in set(run.table("stays").doing)
