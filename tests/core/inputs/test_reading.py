"""Registers, personas, places and totals as people save and type them."""

import csv
import io
import json
from contextlib import suppress

import numpy as np
import pandas as pd
import pyogrio
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.cli import main
from venice_sim.venice_sim_plugin.core.base.files import write_csv
from venice_sim.venice_sim_plugin.core.base.output_kinds import Kind
from venice_sim.venice_sim_plugin.core.tables.coordinates import on_map

ROWS = [
    ["uid", "tenant", "function", "rent", "x", "y"],
    ["007", "Nicolò Bon", "casa, e bottega da caffè", "12.5", "300100.25", "5025005.5"],
    ["008", "Zuanne Na", "casa", "1200", "300300.75", "5025005.5"],
]


def typed(rows=ROWS, separator=",", end="\n"):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=end).writerows(rows)
    return text.getvalue()


def read(folder, content, name="r.csv", fields=None, crs="", feedback=api.Feedback()):  # noqa: B008
    if content is not None:
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    table = api.read_table(folder / name, columns=(fields or {}).values(), feedback=feedback)
    placed = on_map({"register": table, "network": town.high_street()}, fields or {}, crs, feedback)
    return api.read_register(placed["register"], fields=fields, feedback=feedback)


def assert_clean(register):
    assert list(register["id"]) == ["007", "008"]
    assert list(register.tenant) == ["Nicolò Bon", "Zuanne Na"]
    assert (list(register.amount), list(register.trade)) == ([12.5, 1200], ["CAFFE", ""])
    assert np.allclose(register.geometry.x, [300100.25, 300300.75], atol=0.01, rtol=0)


@pytest.mark.parametrize(
    "content",
    [
        typed(),
        typed(separator="\t", end="\r"),
        typed(separator="|", end="\r\n").encode("utf-8-sig"),
        typed(separator=";").replace(".", ",").replace("1200", "1.200").encode("cp1252"),
        typed(separator="\t").encode("utf-16"),
        typed().encode("utf-16-le"),
        typed().encode("utf-16-be"),
        typed().encode("utf-32"),
        "sep=;\n" + typed(separator=";"),
        typed([["Rents, 1740", "", ""], [], *ROWS[:2], [""] * 6, ROWS[0], ROWS[2], []]),
        typed([[f" {name.upper()} " for name in ROWS[0]], *ROWS[1:]]),
        typed([[n or "", *row, ""] for n, row in enumerate(ROWS)]),
        typed([[*ROWS[0][:4], "WKT"], *([*row[:4], "POINT ({} {})".format(*row[4:])] for row in ROWS[1:])]),
    ],
    ids=range(13),
)
def test_any_way_of_saving_gives_the_clean_result(tmp_path, content):
    assert_clean(read(tmp_path, content))


def test_a_workbook_is_read_from_the_sheet_that_holds_the_register(tmp_path):
    for name, rows in {"Notes": [["By", "whom"], ["a", "b"]], "1740": [["Rents"], *ROWS]}.items():
        (tmp_path / f"{name}.csv").write_text(typed([list("ABCDEF"), *rows]))
        sheet = pyogrio.read_dataframe(tmp_path / f"{name}.csv")
        pyogrio.write_dataframe(sheet, tmp_path / "r.xlsx", layer=name, append=True)
    assert_clean(read(tmp_path, None, "r.xlsx"))


def test_any_columns_in_any_system_are_read_once_they_are_named(tmp_path):
    points = read(tmp_path, typed()).to_crs(3004).geometry
    rows = [[*row[:4], at.y, at.x] for row, at in zip(ROWS[1:], points, strict=True)]
    content = typed([["Fitti"], ["n", "chi", "cosa", "quanto", "nord", "est"], *rows])
    fields = {"id": "n", "tenant": "chi", "function": "cosa", "rent": "quanto", "x": "est", "y": "nord"}
    with pytest.raises(api.InputError, match="Give its code in the setting crs"):
        read(tmp_path, content, fields=fields)
    assert_clean(read(tmp_path, content, fields=fields, crs="EPSG:3004"))


def test_a_guessed_encoding_and_system_are_told(tmp_path):
    feedback, said = town.messages()
    read(tmp_path, typed().encode("cp1252"), feedback=feedback)
    assert all(
        words in " ".join(said)
        for words in ("If 'Nicolò' or 'caffè' looks wrong", "UTM zone 33N fits the streets")
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (typed().replace("x,y", "y,x"), "x and y are swapped"),
        ("tenant,lon,lat\nA B,45.35,12.447", "x and y are swapped"),
        (typed().replace('"', ""), "row 2 has more cells than the header"),
        (typed().replace('è"', "è"), "quotation mark that is not closed"),
        (typed().replace("rent", "Tenant"), "two columns are named Tenant"),
        (typed().replace("12.5", "1.200"), "1.200 could have a decimal mark or a mark for thousands"),
        ("tenant,lon,lat\nA B,13°43'E,45°08'N", "nothing under lon and lat can be read as a location"),
        ("tenant,trade\nA B,baker", "no columns named x and y"),
        ("", "is empty"),
    ],
    ids=range(9),
)
def test_what_is_unclear_is_refused_by_its_cause(tmp_path, content, message):
    with pytest.raises(api.InputError, match=message):
        read(tmp_path, content)


def test_utf_8_is_never_taken_for_another_encoding_however_mixed_its_names(tmp_path):
    names = ["½ casa", "Müller", "Иван", "½ casa", "€ 5"]
    (tmp_path / "r.csv").write_text(
        "id,name\n" + "".join(f"{n},{name}\n" for n, name in enumerate(names)), "utf-8"
    )
    assert list(api.read_table(tmp_path / "r.csv")["name"]) == names


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_polygons_in_a_shapefile_that_states_nothing_are_read(tmp_path, encoding):
    rows = read(tmp_path, typed())
    rows = rows.set_geometry(rows.buffer(2, 1))[["id", "tenant", "function", "rent", "geometry"]]
    pyogrio.write_dataframe(rows, tmp_path / "r.shp", encoding=encoding)
    for suffix in ("cpg", "prj"):
        (tmp_path / f"r.{suffix}").unlink()
    assert_clean(read(tmp_path, None, "r.shp"))


@pytest.mark.parametrize("spoilt", ['"type": "feature"', '"typ": "Feature"'])
def test_a_geojson_row_that_gdal_would_skip_is_named(tmp_path, spoilt):
    whole = read(tmp_path, typed())[["id", "tenant", "function", "rent", "geometry"]].to_json()
    assert_clean(read(tmp_path, whole, "r.geojson"))
    with pytest.raises(api.InputError, match=r"1 of the 2 rows in r.geojson would be lost, .* row 2"):
        read(tmp_path, spoilt.join(whole.rsplit('"type": "Feature"', 1)), "r.geojson")


@pytest.mark.parametrize("name", ["r.geojson", "r.json"])
def test_a_slip_in_typed_geojson_is_found_by_its_line(tmp_path, name):
    with pytest.raises(api.InputError, match=rf"{name} cannot be read .* before line 2\)"):
        read(tmp_path, '{"type": "FeatureCollection",\n"features": [] "name": "r"\n}', name)


@pytest.mark.parametrize("name", ["r.geojson", "r.json"])
def test_sound_geojson_is_parsed_by_gdal_alone(tmp_path, monkeypatch, name):
    rows = town.raw_register(town.row("A B", 100), town.row("C D", 300))
    (tmp_path / name).write_text(rows.assign(note=["geometry", "properties"]).to_json())
    parsed, loads = [], json.loads
    monkeypatch.setattr(json, "loads", lambda text, **options: parsed.append(text) or loads(text, **options))
    assert list(api.read_table(tmp_path / name).note) == ["geometry", "properties"]
    assert not any("FeatureCollection" in str(text) for text in parsed)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_json_list_of_rows_is_told_from_geojson(tmp_path, encoding):
    (tmp_path / "r.json").write_text('\n [{"tenant": "Nicolò"}]', encoding)
    assert list(api.read_table(tmp_path / "r.json").tenant) == ["Nicolò"]


def test_a_stray_row_is_listed_once_and_not_simulated(tmp_path):
    rows = town.raw_register(
        *(town.row(f"A {n}", x, trade="PISTOR") for n, x in zip("BCD", (9, 99, -300_000), strict=True))
    )
    run = api.read_run(api.run(tmp_path / "run.gpkg", register=rows, network=town.high_street()).path)
    assert run.table("left_out")[["row_id", "reason"]].to_numpy().tolist() == [
        ["r3", "row over 50 km from the others"]
    ]
    assert list(run.table("agents").source_rows) == ["r1", "r2"]


def test_personas_places_and_totals_from_a_spreadsheet_give_the_run_of_the_layers(tmp_path):
    people = town.layer(
        [
            town.persona(rent=7.5, lives_at_shop="no"),
            town.persona("b", (90, 5), rent=80.0, lives_at_shop="no"),
        ]
    )
    places = town.layer([town.place("inn", 400, opens="06:00", closes="24:00")])
    totals = pd.DataFrame({"trade": ["barber"], "total": [1200.5]})
    town.high_street().to_file(tmp_path / "streets.gpkg")
    clean = api.run(
        tmp_path / "a.gpkg", merchants=people, places=places, totals=totals, network=tmp_path / "streets.gpkg"
    )
    edits = {
        "merchants": people.assign(
            routine=town.WORKDAY.lower().replace("08:00", "8.00").replace("_", " "), lives_at_shop="No"
        ),
        "pois": places.assign(opens="6:00", kind="Hospitality"),
        "totals": totals.assign(trade="BARBER", total="1.200,5"),
    }
    for name, table in edits.items():
        table = table.to_crs(4326).to_wkt(rounding_precision=12) if "geometry" in table else table
        text = table.rename(columns=lambda column: column.replace("_", " ").title()).to_csv(
            sep=";", decimal=",", index=False
        )
        (tmp_path / f"{name}.csv").write_text(f"My {name}\n\n{text};;\n", "utf-16")
    flags = [f"--{name}={tmp_path / name}.csv" for name in edits]
    assert main(["run", f"--out={tmp_path}/b.gpkg", f"--network={tmp_path}/streets.gpkg", *flags]) == 0
    one, other = api.read_run(clean.path), api.read_run(tmp_path / "b.gpkg")
    assert_frame_equal(*(town.timeline(run).drop(columns="geometry") for run in (one, other)))
    assert list(other.table("agents").weight) == [600.25, 600.25]


cells = st.text(
    st.characters(codec="utf-8", exclude_categories=["Cc"]) | st.sampled_from(",;\"'\n=|"), max_size=8
).map(str.strip)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(cells, cells), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
)
def test_any_cells_come_back_as_they_were(tmp_path, rows, separator, encoding, titled):
    rows = [[f"r{n}", f"a{one}", f"b{other}"] for n, (one, other) in enumerate(rows)]
    text = typed([["A title"]] * titled + [["id", "tenant", "owner"], *rows], separator)
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    assert api.read_table(tmp_path / "t.csv").to_numpy().tolist() == rows


@settings(max_examples=60)
@given(st.integers(0, 130), st.integers(0, 9), st.binary(max_size=4))
def test_a_spoilt_file_is_read_or_refused_and_never_crashes(tmp_path, at, cut, junk):
    content = typed().encode()
    with suppress(api.InputError):
        register = read(tmp_path, content[:at] + junk + content[at + cut :])
        assert register["id"].is_unique


def test_a_formula_stays_text_in_csv_and_is_read_back(tmp_path):
    table = pd.DataFrame({"name": ["=1+1", "@A", "plain"], "total": ["1", "2", "3"]})
    write_csv(table, tmp_path / "t.csv", Kind("a table"))
    assert (tmp_path / "t.csv").read_text().splitlines()[1] == "'=1+1,1"
    assert list(api.read_table(tmp_path / "t.csv")["name"]) == list(table["name"])
