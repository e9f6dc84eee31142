"""A new city's preview, its folder, and the tables that its user fills in."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.venice_sim_plugin.cli import main
from venice_sim.venice_sim_plugin.core.workflows.new_city.choices import NewCity
from venice_sim.venice_sim_plugin.core.workflows.new_city.folder import write_city
from venice_sim.venice_sim_plugin.core.workflows.new_city.preview import preview_city

CASES = Path(__file__).parents[2] / "cases"
DUTCH = (
    "Naam;Beroep;rent;lon;lat\nJan Bos;baker;30;4,49045;52,16004\nPiet Vis;haringpakker;50;4,49195;52,16004\n"
)
IN_DUTCH = {"tenant": "Naam", "trade": "Beroep"}


@pytest.fixture
def city(tmp_path):
    (tmp_path / "lijst.csv").write_text(DUTCH)
    files = {"register": str(tmp_path / "lijst.csv"), "network": str(CASES / "streets.geojson")}
    return NewCity(name="Haven", files=files, columns=IN_DUTCH, settings={"start": "1832-05-01"})


def agents_of(folder):
    run = api.read_run(api.run(folder.parent / "run.gpkg", data=folder).path)
    return run, run.table("agents").set_index("name")


def test_the_preview_has_the_columns_and_what_becomes_of_each_row(city):
    preview = preview_city(city)
    assert preview.examples["Beroep"] == ["baker", "haringpakker"]
    assert preview.column_of == IN_DUTCH | {"rent": "rent", "x": "lon", "y": "lat"}
    baker, packer = preview.rows
    assert (baker.name, baker.read_as, baker.fate) == ("Jan Bos", "baker", "shop")
    assert baker.location == "4.49045, 52.16004"
    assert packer.fate != "shop"
    assert "People: 2, of whom 1 keep a shop" in preview.outcome


def test_a_fault_is_shown_with_the_columns_from_which_to_mend_it(city):
    preview = preview_city(replace(city, columns=IN_DUTCH | {"x": "rent"}))
    assert "far apart" in preview.fault
    assert preview.column_of["x"] == "rent"


def test_the_folder_runs_as_previewed_and_its_table_of_occupations_can_be_filled_in(city, tmp_path):
    folder = tmp_path / "Haven"
    write_city(city, folder)
    run, people = agents_of(folder)
    assert (run.settings.start, run.settings.usual_rent) == ("1832-05-01", 40)
    assert (folder / "register.csv").read_text() == DUTCH
    assert people.role["Piet Vis"] != "merchant"

    sheet = folder / "assumptions/occupations.csv"
    table = pd.read_csv(sheet, dtype=str)
    assert list(table.occupation) == ["haringpakker"]
    table.assign(means="fishmonger").to_csv(sheet, index=False)
    assert main(["occupations", "--data", str(folder), "--out", str(sheet), "--all"]) == 0
    assert set(pd.read_csv(sheet).read_as) == {"baker", "fishmonger"}
    assert agents_of(folder)[1].trade["Piet Vis"] == "fishmonger"


@pytest.mark.thorough_after_first
@pytest.mark.parametrize("streets", ["nodbf/streets.shp", "nodes_edges.gpkg|layername=edges"])
def test_a_shapefile_or_a_named_layer_is_copied_whole(city, tmp_path, streets):
    write_city(replace(city, files={**city.files, "network": str(CASES / streets)}), tmp_path / "Haven")
    assert len(agents_of(tmp_path / "Haven")[1]) == 2


@pytest.mark.thorough
def test_a_placed_register_gets_a_table_of_spellings_whose_answers_are_kept(city, tmp_path):
    (tmp_path / "census.csv").write_text(
        "name,trade,address\nA Bos,baker,3 Mill Lane\nC Vis,tailor,5 Mlil Lane\n"
    )
    (tmp_path / "doors.csv").write_text(
        "street,number,lon,lat\nMill Lane,3,4.4905,52.16\nMill Lane,5,4.491,52.16\n"
    )
    files = {**city.files, "register": str(tmp_path / "census.csv"), "addresses": str(tmp_path / "doors.csv")}
    folder = tmp_path / "Haven"
    write_city(replace(city, files=files, columns={}), folder)
    assert list(agents_of(folder)[1].index) == ["A Bos"]

    sheet = folder / "assumptions/street_names.csv"
    table = pd.read_csv(sheet, dtype=str)
    as_excel_saves_it = {"sep": ";", "encoding": "cp1252", "index": False}
    table.assign(street=["Mill Läne", ""]).to_csv(sheet, **as_excel_saves_it)
    assert main(["addresses", "--data", str(folder), "--out", str(sheet)]) == 0
    assert set(pd.read_csv(sheet).finding) == {"matched", "confirmed"}
    assert len(agents_of(folder)[1]) == 2


def test_nothing_is_replaced_and_a_failure_leaves_nothing(city, tmp_path):
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(api.InputError, match="is not empty"):
        write_city(city, tmp_path)
    with pytest.raises(api.InputError, match="does not exist"):
        write_city(replace(city, files={**city.files, "network": "lost.gpkg"}), tmp_path / "Haven")
    assert sorted(tmp_path.rglob("*")) == before


def test_occupations_are_listed_without_streets(tmp_path):
    out = tmp_path / "occupations.csv"
    assert main(["occupations", "--register", str(CASES / "english.csv"), "--out", str(out)]) == 0
    assert list(pd.read_csv(out, dtype=str).occupation) == ["58220"]


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_any_text_stays_text_in_city_toml(text):
    city = NewCity(name="Haven", files={}, credit=f"<{text}>")
    assert city.assumptions().city.credit == f"<{text}>"
