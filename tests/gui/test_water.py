"""Crossings in Set up, and boats on the map and in someone's pages."""

import pytest
from qgis.core import QgsPointXY
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtTest import QTest
from qgis.utils import iface

from venice_sim import api
from venice_sim.tests import afloat, town
from venice_sim.tests.gui.user import query
from venice_sim.tools.desktop import click, dock, find, run, settle
from venice_sim.venice_sim_plugin.layers.run_groups import layer_in
from venice_sim.venice_sim_plugin.layers.threads import in_fresh_thread

HIRED_BOAT = QColor(25, 70, 170)


@pytest.fixture
def folder(tmp_path):
    """The town on four islands as a data folder, with one attested crossing."""

    def write():
        rows = [town.row("Anzolo Bon", 650, -35, trade="PISTOR"), town.house("Anzolo Bon", 650, 35)]
        town.raw_register(*rows).to_file(tmp_path / "register.gpkg")
        afloat.streets().to_file(tmp_path / "streets.gpkg")
        ends = afloat.shapes(town.point(600, 25), town.point(600, -25)).to_crs(4326).get_coordinates()
        header = api.Assumptions().texts["crossings.csv"].splitlines()[0]
        (tmp_path / "assumptions").mkdir()
        cells = ",".join(map(str, ends.to_numpy().ravel()))
        (tmp_path / "assumptions/crossings.csv").write_text(f"{header}\nSan Vio,there,{cells},p. 1\n")

    in_fresh_thread(write)
    return tmp_path


def pixel_of(point):
    pixel = iface.mapCanvas().getCoordinateTransform().transform(QgsPointXY(point.x, point.y))
    return pixel.toQPointF().toPoint()


def crossings_of_the_run():
    path = dock().player.playback.run.path
    return query(path, "SELECT crossing, position FROM streets WHERE crossing != ''")


@pytest.mark.thorough
def test_a_crossing_is_unticked_and_another_drawn_and_the_project_keeps_both(folder, project):
    dock().setup.data.load(folder)
    settle()
    find("Ferry crossings").setCollapsed(False)
    run()
    assert crossings_of_the_run() == [("San Vio", "inferred")]

    find("crossings").item(0).setCheckState(Qt.CheckState.Unchecked)
    click("crossing_draw")
    for y in (22, -22):
        spot = pixel_of(town.point(700, y))
        QTest.mouseClick(iface.mapCanvas().viewport(), Qt.MouseButton.LeftButton, pos=spot)
    assert project.write(str(folder / "project.qgz"))
    iface.newProject(False)
    assert project.read(str(folder / "project.qgz"))
    run()
    assert crossings_of_the_run() == [("My crossing 1", "drawn")]

    find("crossings").setCurrentRow(0)
    click("crossing_remove")
    assert [find("crossings").item(row).text() for row in range(find("crossings").count())] == ["San Vio"]


def test_a_boat_is_drawn_under_its_passenger_whose_page_names_the_boatman(tmp_path):
    people = [afloat.rich_commuter() | {"geometry": town.point(300, 35)}]
    people.append(afloat.person("Zuanne Bon", "boatman", (200, 35)))
    path = in_fresh_thread(lambda: afloat.simulate(tmp_path, people).path)
    ((start_s, end_s),) = query(path, "SELECT start_s, end_s FROM voyages WHERE passengers LIMIT 1")
    dock().open_run(path)
    player = dock().player
    player.seek((start_s + end_s) / 2)
    at = player.frame.points[player.playback.agent_of_id["rich"]]
    canvas = iface.mapCanvas()
    canvas.setCenter(QgsPointXY(at.real, at.imag))
    canvas.zoomScale(300)
    settle()

    def colour_behind_him():
        astern = town.point(at.real - town.EAST - 2.5, at.imag - town.NORTH)
        return canvas.viewport().grab().toImage().pixelColor(pixel_of(astern))

    assert colour_behind_him() == HIRED_BOAT
    player.group.findLayer(layer_in(player.group, "voyages")).setItemVisibilityChecked(False)
    settle()
    assert colour_behind_him() != HIRED_BOAT

    player.ask_for_person("rich")
    assert "in a hired boat\nrowed by Zuanne Bon" in find("day").toPlainText()
    player.ask_for_person("Zuanne Bon")
    assert "aboard: rich" in find("day").toPlainText()
    assert "for hire" in find("profile").toPlainText()
