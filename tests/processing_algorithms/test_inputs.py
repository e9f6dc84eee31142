"""Spreadsheets and untidy streets, through the toolbox."""

import pandas as pd
import pytest
from qgis.core import QgsProcessingException, QgsProject, QgsVectorLayer

from venice_sim import api
from venice_sim.tests import town

REGISTER = "Fitti del 1740;;;\n\nChi;Function;Est;Nord\n"
REGISTER += "=Nicolò Bon;bottega da pistor;300100,5;5025005\n;osteria;300300;5025005\n"
FIELDS = {"TENANT_FIELD": "Chi", "X_FIELD": "Est", "Y_FIELD": "Nord", "CRS": "EPSG:32633"}


@pytest.fixture
def files(tmp_path):
    (tmp_path / "register.csv").write_text(REGISTER, "cp1252")
    town.network([(0, 0), (200, 0)], [(202, 0), (400, 0)], [(0, 90), (9, 90)]).to_file(
        tmp_path / "streets.gpkg"
    )
    return tmp_path / "register.csv", tmp_path / "streets.gpkg"


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_spreadsheet_goes_through_every_step_and_a_formula_stays_text(process, files, tmp_path, suffix):
    merchants = process("resolvemerchants", REGISTER=files[0], **FIELDS)["OUTPUT"]
    personas = process("generatepersonas", MERCHANTS=merchants, OUTPUT=tmp_path / f"personas.{suffix}")[
        "OUTPUT"
    ]
    places = process("extractpois", REGISTER=files[0], **FIELDS, OUTPUT=tmp_path / f"places.{suffix}")[
        "OUTPUT"
    ]
    assert suffix != "csv" or list(pd.read_csv(personas)["name"]) == ["'=Nicolò Bon"]
    run = api.read_run(
        process("simulate", PERSONAS=personas, NETWORK=files[1], PLACES=places, SHOW=False)["OUTPUT"]
    )
    (agent,) = run.table("agents").itertuples()
    assert (agent.name, agent.trade, town.local(agent.geometry)) == ("=Nicolò Bon", "baker", [(100.5, 5)])
    assert set(run.table("places").kind) == {"shop", "hospitality"}


def test_a_filter_on_a_csv_layer_counts(process, tmp_path):
    (tmp_path / "r.csv").write_text("name,trade,lon,lat\nA B,baker,12.3,45.4\nC D,tailor,12.3,45.4\n")
    layer = QgsVectorLayer(str(tmp_path / "r.csv"), "register", "ogr")
    assert layer.setSubsetString("trade = 'tailor'")
    assert [
        feature["name"] for feature in process("resolvemerchants", REGISTER=layer)["OUTPUT"].getFeatures()
    ] == ["C D"]


def test_a_geojson_row_that_qgis_would_skip_is_named_but_a_filter_may_skip_any(process, tmp_path):
    whole = town.raw_register(town.row("A B", 100), town.row("C D", 300)).to_json()
    (tmp_path / "whole.geojson").write_text(whole)
    layer = QgsVectorLayer(str(tmp_path / "whole.geojson"), "register", "ogr")
    assert layer.setSubsetString("ten_name = 'C D'")
    assert process("resolvemerchants", REGISTER=layer)["OUTPUT"].featureCount() == 1
    (tmp_path / "spoilt.geojson").write_text(whole.replace('"Feature"', '"feature"', 1))
    with pytest.raises(QgsProcessingException, match=r"1 of the 2 rows in spoilt\.geojson would be lost"):
        process("resolvemerchants", REGISTER=tmp_path / "spoilt.geojson")


def test_swapped_pickers_are_noticed(process, files):
    with pytest.raises(QgsProcessingException, match="x and y are swapped"):
        process(
            "runpipeline",
            REGISTER=files[0],
            NETWORK=files[1],
            **FIELDS | {"X_FIELD": "Nord", "Y_FIELD": "Est"},
        )


def test_repairs_and_islands_come_as_styled_layers(process, files):
    process("preparenetwork", load=True, NETWORK=files[1])
    layers = [QgsProject.instance().mapLayersByName(name)[0] for name in ("Repairs", "Islands")]
    assert [(layer.featureCount(), layer.renderer().type()) for layer in layers] == [(1, "RuleRenderer")] * 2


def test_columns_under_a_title_can_be_typed(process, files):
    values = {"REGISTER": files[0], "CRS": "EPSG:32633"}
    found = process("resolvemerchants", **values, COLUMNS="Tenant = Chi; x=Est, y=Nord;")["OUTPUT"]
    assert [feature["name"] for feature in found.getFeatures()] == ["=Nicolò Bon"]
    with pytest.raises(QgsProcessingException, match="'Chi' names no column"):
        process("resolvemerchants", **values, COLUMNS="Chi")


@pytest.mark.parametrize("output", ["OUTPUT", "REPAIRS"])
def test_a_step_never_writes_over_its_input(process, files, output):
    before = files[1].read_bytes()
    with pytest.raises(QgsProcessingException, match="is an input"):
        process("preparenetwork", NETWORK=files[1], **{output: files[1]})
    assert files[1].read_bytes() == before


def test_two_outputs_cannot_share_a_file(process, files, tmp_path):
    with pytest.raises(QgsProcessingException, match="Give each a file of its own"):
        process("preparenetwork", NETWORK=files[1], OUTPUT=tmp_path / "a.gpkg", REPAIRS=tmp_path / "a.gpkg")
