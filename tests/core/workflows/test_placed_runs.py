"""Runs from a register that has addresses in place of coordinates."""

import json
import shutil
from pathlib import Path

import geopandas as gpd
import pytest

from venice_sim import api

CASES = Path(__file__).parents[2] / "cases"
REGISTER = CASES / "addresses_only.csv"
ADDRESSES = "street,number,lon,lat\nLong Street,3,4.4915,52.16005\nMill Lane,10,4.493,52.16095\n"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "haven"
    (folder / "assumptions").mkdir(parents=True)
    (folder / "assumptions/city.toml").write_text('name = "Haven"\n[columns]\nstreet = "where"')
    shutil.copy(CASES / "streets.geojson", folder)
    rows = REGISTER.read_text().replace("street,", "where,").strip()
    (folder / "register.csv").write_text(f"{rows}\nKit Hale,baker,Mil Lane,10\nLee Ives,baker,The Moor,1\n")
    (folder / "addresses.csv").write_text(ADDRESSES)
    return folder


def placed_by(run):
    rows = run.table("register_rows")
    return dict(zip(rows.tenant, rows.placed_by, strict=True))


def test_addresses_with_nothing_to_place_them_by_get_the_advice_to_geocode(tmp_path):
    with pytest.raises(api.InputError, match=r"streets have no names.*geocode the register first"):
        api.run(tmp_path / "run.gpkg", register=REGISTER, network=CASES / "streets.geojson")
    with pytest.raises(api.InputError, match=r"Place addresses.*geocode the register first"):
        api.read_register(api.read_table(REGISTER))


def test_addresses_are_placed_along_the_streets_of_those_names(tmp_path):
    streets = gpd.read_file(CASES / "streets.geojson").assign(name="Other Road")
    with pytest.raises(
        api.InputError, match=r"could be placed by its address\. Its streets are: Long Street, Mill"
    ):
        api.run(tmp_path / "run.gpkg", register=REGISTER, network=streets)

    streets.loc[[0, 2], "name"] = ["Long Street", "Mill Lane"]
    run = api.read_run(api.run(tmp_path / "run.gpkg", register=REGISTER, network=streets).path)
    rows = run.table("register_rows")
    assert list(rows.placed_at) == ["Long Street", "Mill Lane"]
    assert list(rows.placed_by) == ["street", "street"]
    assert list(rows.to_crs(4326).geometry.y) == pytest.approx([52.16, 52.1618], abs=1e-5)


def test_a_folder_with_addresses_runs_lists_the_rest_and_stores_the_rulings(folder, tmp_path):
    def run(**settings):
        summary = api.run(tmp_path / "run.gpkg", data=folder, settings=api.Settings(**settings), reuse=True)
        return api.read_run(summary.path)

    first = run()
    assert placed_by(first) == {"Ida Finch": "number", "Jon Gale": "beside a number"}
    left_out = first.table("left_out")
    assert dict(zip(left_out.name, left_out.reason, strict=True)) == {
        "Kit Hale": "row on a street whose proposed spelling is not confirmed",
        "Lee Ives": "row on a street that is not known",
    }
    assert json.loads(first.info["inputs"])["addresses"] == "addresses.csv"
    assert placed_by(run(accept_street_spellings=True))["Kit Hale"] == "number, proposed spelling"

    rulings = "spelling,street\nMil Lane,Mill Lane\n"
    (folder / "assumptions/street_names.csv").write_text(rulings)
    ruled = run()
    assert placed_by(ruled)["Kit Hale"] == "number, confirmed spelling"
    assert ruled.assumptions["street_names.csv"] == rulings
    again = api.read_run(api.repeat_run(ruled.path, tmp_path / "again.gpkg").path)
    assert placed_by(again) == placed_by(ruled)


def test_a_register_with_coordinates_runs_whatever_the_file_of_addresses_holds(folder, tmp_path):
    shutil.rmtree(folder / "assumptions")
    shutil.copy(CASES / "alone.csv", folder / "register.csv")
    (folder / "addresses.csv").write_text('"')
    run = api.read_run(api.run(tmp_path / "run.gpkg", data=folder).path)
    assert "addresses" not in json.loads(run.info["inputs"])


def test_an_experiment_cannot_vary_how_addresses_are_placed(folder, tmp_path):
    with pytest.raises(api.InputError, match="read once"):
        api.run_experiment(tmp_path / "out", {"accept_street_spellings": [False, True]}, data=folder)
