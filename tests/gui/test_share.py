"""Leaving with a layout, an atlas or an animation."""

import re
import shutil

import pytest
from qgis.core import QgsLayoutExporter
from qgis.gui import QgsFileWidget
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QImage
from qgis.PyQt.QtWidgets import QApplication, QDateTimeEdit, QDialogButtonBox, QFileDialog, QTextEdit
from qgis.utils import iface

from venice_sim.tests.gui.user import (
    NOON,
    algorithm_dialog,
    choose,
    click_row,
    clock,
    finished,
    name_file,
    notice,
    open_run,
    sample_of,
)
from venice_sim.tools.desktop import click, find, settle, wait, wait_until
from venice_sim.venice_sim_plugin.gui.playback.clock import temporal_panels
from venice_sim.venice_sim_plugin.layers.run_groups import layer_in
from venice_sim.venice_sim_plugin.layers.temporal import moment


def test_sharing_without_a_run_or_a_person_says_what_to_do(run_file):
    click("layout")
    assert "No run is shown" in notice()
    open_run(run_file)
    click("atlas")
    assert "Nobody is chosen" in notice()


@pytest.mark.thorough
def test_the_print_layout_keeps_its_moment_while_the_map_moves_on(player):
    find("scrub").setValue(NOON)
    click("layout")
    sheet = iface.openLayoutDesigners()[0].layout()
    assert sheet.itemById("time").currentText() == "Wednesday 1 June 1740, 12:00"
    assert "simulation" in sheet.itemById("credit").currentText()
    assert sheet.itemById("map").layers() == iface.mapCanvas().layers()
    assert None not in (sheet.itemById("legend"), sheet.itemById("scale"))

    def map_without_text():
        return QgsLayoutExporter(sheet).renderPageToImage(0, dpi=50).copy(20, 50, 450, 290)

    settle()
    before = map_without_text()
    find("scrub").setValue(3 * 60)
    settle()
    assert map_without_text() == before


def test_the_routes_are_saved_as_a_grey_figure_in_a_few_clicks(player, tmp_path):
    find("tabs").setCurrentIndex(5)
    click("routes")
    finished()
    trails = player.group.findLayer(layer_in(player.group, "trips"))
    assert not trails.isVisible()
    choose("paper", "Journal column, 85 mm")
    find("greyscale").setChecked(True)
    try:
        name_file(tmp_path / "figure.svg")
        click("save_map")
    finally:
        choose("paper", "A4, landscape")
        find("greyscale").setChecked(False)
    drawing = (tmp_path / "figure.svg").read_text("utf-8")
    assert "Routes in 2 simulated days of 60" in drawing
    assert round(float(re.search(r'width="([\d.]+)mm', drawing)[1])) == 85
    assert all(red == green == blue for red, green, blue in re.findall(r'"#(..)(..)(..)"', drawing))
    player.show_people(True)
    assert trails.isVisible()


@pytest.mark.thorough
def test_the_crowds_are_printed_where_the_map_shows_them_in_place_of_dots(player):
    find("scrub").setValue(8 * 60)
    player.group.findLayer(layer_in(player.group, "crowds")).setItemVisibilityChecked(True)
    iface.mapCanvas().zoomScale(20_000)
    settle()
    on_map = [street["people"] for street in layer_in(player.group, "crowds").getFeatures()]
    click("layout")
    printed = iface.openLayoutDesigners()[0].layout().itemById("map").layers()
    (crowds,) = (layer for layer in printed if layer.name().startswith("Crowds"))
    assert [street["people"] for street in crowds.getFeatures()] == on_map
    assert (max(on_map) > 0, player.layer in printed) == (True, False)


def test_the_web_page_and_the_citation_are_written_from_the_dock(player, tmp_path):
    for name, words in (("web_page", "<canvas"), ("cite", "@misc")):
        click(name)
        dialog = algorithm_dialog()
        dialog.setParameters(dialog.createProcessingParameters() | {"OUTPUT": str(tmp_path / f"{name}.html")})
        dialog.runButton().click()
        wait_until(lambda name=name: f"{name}.html" in notice(), 60)
        dialog.close()
        assert words in (tmp_path / f"{name}.html").read_text("utf-8")
    find("ResultsViewer").hide()


@pytest.mark.thorough
def test_a_validation_takes_the_people_off_the_map_until_play_is_pressed(player, tmp_path):
    nodes = [player.group.findLayer(layer_in(player.group, style)) for style in ("positions", "trips")]
    find("validaterun").trigger()
    dialog = algorithm_dialog()
    dialog.setParameters(dialog.createProcessingParameters() | {"OUTPUT": str(tmp_path / "checked")})
    dialog.runButton().click()
    wait_until(lambda: "checked" in notice(), 60)
    dialog.close()
    find("ResultsViewer").hide()
    assert [node.isVisible() for node in nodes] == [False, False]
    click("play")
    assert [node.isVisible() for node in nodes] == [True, True]
    player.pause()


def test_the_atlas_has_a_page_for_each_person_selected(player, tmp_path):
    click_row(0)
    click_row(2, Qt.KeyboardModifier.ControlModifier)
    click("atlas")
    atlas = iface.openLayoutDesigners()[0].masterLayout().atlas()
    assert {atlas.nameForPage(n) for n in range(atlas.count())} == set(
        player.playback.agents.agent_id[[0, 2]]
    )
    click("atlas_pdf")
    dialog = algorithm_dialog()
    assert dialog.createProcessingParameters()["PEOPLE"] == ";".join(player.playback.agents.agent_id[[0, 2]])
    dialog.close()


@pytest.mark.thorough
def test_the_animation_starts_from_the_present_moment(player, tmp_path):
    find("scrub").setValue(1440 + NOON)
    click("animation")
    dialog = algorithm_dialog()
    values = dialog.createProcessingParameters()
    assert (values["DAY"], values["FROM"], values["UNTIL"]) == (2, "12:00", "12:30")
    dialog.setParameters(values | {"UNTIL": "12:01", "OUTPUT": str(tmp_path / "day.gif")})
    dialog.runButton().click()
    wait_until(lambda: "day.gif" in notice(), 60)
    assert (tmp_path / "day.gif").exists()
    dialog.close()


@pytest.mark.thorough
def test_exploring_the_register_adds_its_layers_outside_the_run(player, project, tmp_path):
    iface.setActiveLayer(player.layer)
    before = len(player.group.findLayers()), project.count()
    click("explore")
    dialog = algorithm_dialog()
    dialog.setParameters(dialog.createProcessingParameters() | {"OUTPUT": str(tmp_path / "page.html")})
    dialog.runButton().click()
    wait_until(lambda: "page.html" in notice(), 60)
    wait(0.5)
    assert (len(player.group.findLayers()), project.count()) == (before[0], before[1] + 7)
    dialog.close()
    find("ResultsViewer").hide()


@pytest.mark.thorough
def test_export_animation_of_qgis_itself_gives_frames_that_differ(player, tmp_path):
    find("speed").setValue(75)
    temporal_panels()[0].exportAnimation.emit()
    wait(0.3)
    (dialog,) = (w for w in QApplication.topLevelWidgets() if w.inherits("QgsAnimationExportDialog"))
    dialog.findChild(QgsFileWidget).setFilePath(str(tmp_path))
    for name, minute in (("mStartDateTime", 8 * 60), ("mEndDateTime", 8 * 60 + 15)):
        dialog.findChild(QDateTimeEdit, name).setDateTime(moment(player.playback.run, minute * 60))
    dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Save).click()
    wait_until(lambda: len(list(tmp_path.glob("*.png"))) >= 3, 60)
    wait(0.5)
    first, second, third = (QImage(str(file)) for file in sorted(tmp_path.glob("*.png"))[:3])
    assert first != second != third
    clock().next()
    assert player.layer.providerType() == "memory"


@pytest.mark.thorough
def test_an_analysis_and_an_experiment_start_from_the_dock(player, project, tmp_path):
    find("footfall").trigger()
    dialog = algorithm_dialog()
    dialog.runButton().click()
    wait_until(lambda: project.mapLayersByName("Footfall (synthetic)"), 60)
    dialog.close()
    settle()
    assert "Footfall (synthetic)" in [node.name() for node in player.group.children()]
    sample_of(15)
    project.setPresetHomePath(str(tmp_path))
    find("experiment").trigger()
    dialog = algorithm_dialog()
    dialog.setParameters(dialog.createProcessingParameters() | {"SEEDS": 2})
    dialog.runButton().click()
    wait_until(lambda: project.mapLayersByName("Difference in footfall (synthetic)"), 80)
    dialog.close()
    assert "--agents=15" in (tmp_path / "venice_sim_experiment/experiment.html").read_text("utf-8")


def test_the_dock_lists_the_numbers_of_the_assumptions(player, project, tmp_path):
    project.setPresetHomePath(str(tmp_path))
    find("sensitivity").trigger()
    dialog = algorithm_dialog()
    dialog.setParameters(dialog.createProcessingParameters() | {"LIST": True})
    dialog.runButton().click()
    wait_until(lambda: "numbers are listed" in find("notice").text(), 60)
    dialog.close()
    assert "detours.urge.FREE_TIME" in (tmp_path / "venice_sim_sensitivity/ranges.csv").read_text("utf-8")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("entry", "typed"),
    [("sensitivity", {"NUMBERS": "detours.urge"}), ("experiment", {"VARY": "walk_speed = 1, 2"})],
)
def test_a_cancelled_dialog_opens_again_as_it_was_left(player, project, tmp_path, entry, typed):
    sample_of(15)
    project.setPresetHomePath(str(tmp_path))
    typed = typed | {"WORKERS": 1}
    find(entry).trigger()
    dialog = algorithm_dialog()
    dialog.setParameters(dialog.createProcessingParameters() | typed)
    dialog.runButton().click()
    wait_until(lambda: any(tmp_path.glob("*/runs/*.json")), 80)
    dialog.cancelButton().click()
    wait_until(dialog.runButton().isEnabled, 60)
    assert any("To resume" in log.toPlainText() for log in dialog.findChildren(QTextEdit))
    dialog.close()
    settle()

    find(entry).trigger()
    dialog = algorithm_dialog()
    values = dialog.createProcessingParameters()
    dialog.close()
    assert {name: values[name] for name in typed} == typed
    assert values["OUTPUT"] == str(tmp_path / f"venice_sim_{entry}")


@pytest.mark.thorough
def test_a_run_is_not_saved_over_another_that_is_on_the_map(run_file, tmp_path, monkeypatch):
    first = shutil.copy(run_file, tmp_path / "first.gpkg")
    open_run(first)
    open_run(run_file)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(first), ""))
    click("save")
    assert "is another run on the map" in notice()
