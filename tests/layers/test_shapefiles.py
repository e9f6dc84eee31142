"""Shapefiles, in a process where QGIS has switched GDAL's decoding off."""

import pytest
from osgeo import gdal
from pandas.testing import assert_frame_equal
from qgis.core import QgsVectorLayer

from venice_sim import api
from venice_sim.tests import town


def shapefile(folder, name, encoding, code_page=0, cpg=None):
    """With one tenant, in that encoding, and declaring what is given."""
    town.layer([{"tenant": "#" * 20, "geometry": town.point(0)}]).to_file(folder / "r.shp")
    content = bytearray((folder / "r.dbf").read_bytes().replace(b"#" * 20, name.encode(encoding).ljust(20)))
    content[29] = code_page
    (folder / "r.dbf").write_bytes(content)
    (folder / "r.cpg").unlink()
    if cpg:
        (folder / "r.cpg").write_text(cpg)
    return folder / "r.shp"


@pytest.mark.parametrize(
    ("name", "encoding", "declared", "setting"),
    [
        ("Dvořák", "cp1250", {"code_page": 0xC8}, "windows-1252"),
        ("Dvořák", "cp1250", {"cpg": "ANSI 1250"}, "windows-1252"),
        ("Dvořák", "cp1250", {"cpg": "1250"}, "windows-1252"),
        ("Dvořák", "iso8859-2", {"cpg": "88592"}, "windows-1252"),
        ("Иван", "cp866", {"code_page": 0x65}, "windows-1252"),
        ("Dvořák", "utf-8", {"cpg": "UTF-8"}, "windows-1252"),
        ("Dvořák", "utf-8", {}, "windows-1252"),
        ("Dvořák", "utf-8", {"code_page": 0x57}, "windows-1252"),
        ("Šimon", "cp1252", {"code_page": 0x57}, "windows-1252"),
        ("Dvořák", "cp1250", {}, "windows-1250"),
        ("Nicolò", "latin-1", {}, "latin-1"),
    ],
)
def test_a_shapefile_is_read_by_the_code_page_that_it_declares_or_else_by_the_setting(
    tmp_path, name, encoding, declared, setting
):
    path = shapefile(tmp_path, name, encoding, **declared)
    assert QgsVectorLayer(str(path), "", "ogr").isValid()  # after which QGIS has GDAL's decoding switched off
    before = gdal.GetConfigOption("SHAPE_ENCODING")
    assert list(api.read_table(path, encoding=setting).tenant) == [name]
    assert gdal.GetConfigOption("SHAPE_ENCODING") == before


@pytest.mark.filterwarnings("ignore")
def test_personas_survive_a_shapefile(sample_run, tmp_path):
    sample_run.table("agents").to_file(tmp_path / "people.shp")
    assert QgsVectorLayer(str(tmp_path / "people.shp")).isValid()  # which changes how GDAL reads text
    api.run(tmp_path / "run.gpkg", merchants=tmp_path / "people.shp")
    columns = ["personality", "routine", "source_rows"]
    assert_frame_equal(
        api.read_run(tmp_path / "run.gpkg").table("agents")[columns], sample_run.table("agents")[columns]
    )
