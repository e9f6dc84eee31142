"""The dialog New city."""

from pathlib import Path

from qgis.core import QgsProject
from qgis.PyQt.QtWidgets import QFileDialog

from venice_sim.tests.gui.user import listed, pick
from venice_sim.tools.desktop import click, dock, find, run, wait, wait_until

STREETS = Path(__file__).parents[1] / "cases/streets.geojson"


def verdict():
    label = find("city_verdict")
    wait_until(lambda: label.text() != "Reading…")
    return label.text()


def test_a_register_and_streets_become_a_folder_that_runs(tmp_path, monkeypatch):
    register = tmp_path / "lijst.csv"
    register.write_text(
        "Naam,Beroep,lon,lat\n<b>Jan</b> Bos,baker,4.49045,52.16\nIda Vis,widow,4.492,52.16\n"
    )
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    click("new_city")
    assert not find("write_city").isEnabled()
    find("city_register").setFilePath(str(register))
    find("city_network").setFilePath(str(STREETS))
    verdict()
    assert (find("role of lon").currentData(), find("role of Naam").currentData()) == ("x", "")

    pick("role of Naam", "tenant")
    pick("role of Beroep", "trade")
    assert "People: 2, of whom 1 keep a shop" in verdict()
    rows = find("city_rows")
    assert [rows.item(0, column).text() for column in (1, 3, 4)] == ["<b>Jan</b> Bos", "baker", "shop"]

    find("write_city").click()
    assert "Type the city's name" in verdict()
    find("city_name").setText("Haven")
    find("city_start").setText("1832-05-01")
    verdict()
    find("write_city").click()
    wait(0.1)
    assert dock().setup.data.folder == tmp_path / "Haven"
    assert QgsProject.instance().crs().authid() == "EPSG:32631"  # although both files are in degrees
    assert find("start").text() == "1832-05-01"
    assert dock().setup.data.attested_crossings("") == []
    scenarios = find("scenario")
    assert scenarios.view().isRowHidden(scenarios.findData("carnival"))
    assert not scenarios.view().isRowHidden(scenarios.findData("news"))
    run()
    assert len(listed()) == 2
