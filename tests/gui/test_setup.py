"""Setting a run up, running it and keeping it."""

import json
import shutil
import sys

import processing
import pytest
import qgis.utils
from qgis.core import QgsApplication, QgsProcessingUtils
from qgis.gui import QgsCollapsibleGroupBoxBasic, QgsRubberBand
from qgis.PyQt.QtCore import QCoreApplication, QObject, QTranslator
from qgis.PyQt.QtWidgets import QLabel, QScrollArea
from qgis.utils import iface

from venice_sim.tests import town
from venice_sim.tests.gui.user import (
    dots,
    lines,
    listed,
    name_file,
    notice,
    open_run,
    query,
    sample_of,
    start_choosing,
)
from venice_sim.tests.release.languages import compile_language, in_guillemets, translate
from venice_sim.tools.desktop import click, dock, find, run, settle, wait, wait_until
from venice_sim.venice_sim_plugin.core.base import templates
from venice_sim.venice_sim_plugin.core.base.about import ROOT
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.core.workflows import building
from venice_sim.venice_sim_plugin.gui.dock import Dock
from venice_sim.venice_sim_plugin.layers.threads import in_fresh_thread


def agents():
    return dock().player.playback.agents


def start_a_long_run():
    find("days").setValue(60)
    click("run")
    progress = find("progress")
    wait_until(lambda: progress.value() > 0)


def wait_for_tasks():
    wait_until(lambda: not QgsApplication.taskManager().countActiveTasks(), 30)
    wait(0.2)


def test_load_and_run_give_moving_merchants(project):
    click("load")
    assert "synthetic" in find("data").text()
    run()
    before = dots()
    wait_until(lambda: dots() != before, 30)
    assert len(before) == len(agents()) > 300
    assert "synthetic city" in find("clock").text()


@pytest.mark.thorough
def test_a_second_run_takes_over_and_the_first_comes_back_when_ticked(project):
    for seed, count in ((1, 7), (2, 9)):
        sample_of(count)
        find("seed").setValue(seed)
        run()
    second, first = project.layerTreeRoot().findGroups()[:2]
    assert (len(dots()), second.isVisible(), first.isVisible()) == (9, True, False)
    second.setItemVisibilityChecked(False)
    first.setItemVisibilityChecked(True)
    settle()
    assert len(dots()) == 7


def test_cancel_leaves_the_open_run_and_allows_another(player):
    before = player.playback
    start_a_long_run()
    click("cancel")
    wait_for_tasks()
    assert "Cancelled" in notice()
    assert not find("progress").isVisible()
    find("days").setValue(1)
    assert player.playback is before
    sample_of(4)
    run()
    assert len(dots()) == 4


def test_closing_the_project_mid_run_stops_it_and_adds_nothing_to_the_next(project):
    start_a_long_run()
    iface.newProject(False)
    wait_for_tasks()
    assert (project.count(), dock().player.playback, find("progress").isVisible()) == (0, None, False)


@pytest.mark.thorough
def test_the_plugin_unloads_mid_run_and_takes_the_run_on_the_map_up_again(player, monkeypatch):
    def traces():
        widgets = [iface.mainWindow().findChild(QObject, name) for name in ("VeniceSimDock", "bubble")]
        bands = [item for item in iface.mapCanvas().scene().items() if isinstance(item, QgsRubberBand)]
        return sum(widget is not None for widget in widgets), len(bands)

    people, (_, bands) = player.layer, traces()
    start_a_long_run()
    modules = dict(sys.modules)
    assert qgis.utils.unloadPlugin("venice_sim")
    wait_for_tasks()
    assert traces() == (0, bands - 1)  # someone's route
    assert QgsApplication.processingRegistry().providerById("venicesim") is None
    assert people.providerType() == "ogr"  # so that it still animates
    assert qgis.utils.loadPlugin("venice_sim")
    assert qgis.utils.startPlugin("venice_sim")
    settle()
    assert len(dots()) == 60
    find("days").setValue(1)
    sample_of(3)
    run()
    assert len(dots()) == 3

    # Later tests have imported the first modules, whose classes would not mix with those loaded since.
    assert qgis.utils.unloadPlugin("venice_sim")
    for name in [name for name in sys.modules if name.startswith("venice_sim.")]:
        del sys.modules[name]
    sys.modules.update(modules)
    assert qgis.utils.loadPlugin("venice_sim")
    assert qgis.utils.startPlugin("venice_sim")


@pytest.mark.thorough
def test_the_rows_selected_in_the_register_can_take_part():
    click("load")
    register = iface.activeLayer()
    find("only").setChecked(True)
    run()
    assert "Nothing is selected" in notice()
    register.selectByExpression("uid = 'SYN-0093'")
    run()
    assert list(agents().source_rows) == ["SYN-0032;SYN-0093"]


@pytest.mark.thorough
def test_selected_dots_count_only_at_the_moment_shown(player):
    find("scrub").setValue(8 * 60)
    player.use_file()
    iface.setActiveLayer(player.layer)
    player.layer.selectByExpression("state = 'walking' AND start_s >= 7 * 3600 AND start_s < 9 * 3600")
    walking = set(agents().agent_id[player.frame.day.columns["state"][player.frame.rows] == "walking"])
    find("only").setChecked(True)
    run()
    assert set(agents().agent_id) == walking


def test_with_everything_unfolded_the_panel_neither_scrolls_sideways_nor_clips_a_label():
    click("load")
    for box in dock().findChildren(QgsCollapsibleGroupBoxBasic):
        box.setCollapsed(False)
    wait(0.2)
    assert not dock().setup.findChild(QScrollArea).horizontalScrollBar().isVisible()
    labels = [label for label in dock().setup.findChildren(QLabel) if label.isVisible() and label.wordWrap()]
    assert len(labels) > 60
    assert [label.text() for label in labels if label.heightForWidth(label.width()) > label.height()] == []
    for box in dock().findChildren(QgsCollapsibleGroupBoxBasic):
        box.setCollapsed(True)


def test_a_bad_date_is_refused_in_plain_words():
    find("start").setText("June 1740")
    run()
    assert "June 1740" in notice()
    assert "Traceback" not in notice()
    assert dock().player.playback is None


@pytest.mark.thorough
def test_own_layers_are_guessed_and_simulated(project):
    def step(key, **values):
        processing.runAndLoadResults(f"venicesim:{key}", values)

    register = str(SAMPLE_CITY / "sample_register.geojson")
    click("own")
    run()
    assert "Choose a layer for Network and Places and Personas" in notice()
    click("own")
    temporary = "TEMPORARY_OUTPUT"
    step("preparenetwork", NETWORK=str(SAMPLE_CITY / "sample_streets.geojson"), OUTPUT=temporary)
    step("extractpois", REGISTER=register, OUTPUT=temporary)
    merchants = processing.run("venicesim:resolvemerchants", {"REGISTER": register, "OUTPUT": temporary})
    step("generatepersonas", MERCHANTS=merchants["OUTPUT"], OUTPUT=temporary)
    click("own")
    sample_of(6)
    start_choosing()
    assert len(lines("chosen")) == 6
    click("who_done")
    run()
    assert len(dots()) == 6, notice()


@pytest.mark.thorough
def test_a_run_from_the_toolbox_plays_in_the_dock():
    processing.run("venicesim:runpipeline", {"AGENTS": 8, "OUTPUT": "TEMPORARY_OUTPUT"})
    settle()
    assert (len(dots()), dock().player.layer.providerType()) == (8, "memory")


def test_a_saved_project_keeps_its_settings_and_its_unsaved_run(project, tmp_path):
    sample_of(11)
    find("seed").setValue(42)
    run()
    assert "not saved" in find("kept").text()
    (tmp_path / "here").mkdir()
    assert project.write(str(tmp_path / "here/study.qgz"))
    assert "study_run.gpkg" in find("kept").text()
    iface.newProject(False)
    assert (find("seed").value(), find("who").text()) == (1, "All of them…")
    there = shutil.move(tmp_path / "here", tmp_path / "there")
    iface.addProject(str(there / "study.qgz"))
    settle()
    assert (find("seed").value(), find("who").text()) == (42, "a sample of 11…")
    assert dock().player.playback.run.path == there / "study_run.gpkg"
    assert len(dots()) == 11
    assert all(layer.isValid() for layer in project.mapLayers().values())
    assert not any(
        QgsProcessingUtils.tempFolder() in layer.source() for layer in project.mapLayers().values()
    )


@pytest.mark.thorough
def test_an_unsaved_run_makes_qgis_ask_before_closing_but_playing_a_saved_one_does_not(project, tmp_path):
    sample_of(5)
    run()
    assert project.isDirty()
    click("play")
    name_file(tmp_path / "study.qgz")
    iface.actionSaveProject().trigger()
    click("play")
    wait(0.5)
    assert dock().player.playing
    assert not project.isDirty()


@pytest.mark.thorough
def test_a_saved_run_reopens(tmp_path):
    sample_of(5)
    run()
    name_file(tmp_path / "mine")
    click("save")
    assert query(tmp_path / "mine.gpkg", "SELECT count(*) FROM agents") == [(5,)]
    iface.newProject(False)
    open_run(tmp_path / "mine.gpkg")
    assert len(dots()) == 5


def test_a_file_that_is_no_run_is_refused(project, tmp_path):
    (tmp_path / "notes.gpkg").write_text("notes")
    open_run(tmp_path / "notes.gpkg")
    assert "notes.gpkg" in notice()
    assert not project.count()


def test_the_installation_check_names_a_missing_package_and_the_steps_for_each_system(monkeypatch):
    click("check")
    assert "Everything that Venice Sim needs is here" in find("findings").text()
    find("installation").close()
    wait(0.1)
    monkeypatch.setitem(sys.modules, "networkx", None)
    click("check")
    pages = find("installation").findChild(QObject, "remedies")
    assert "✗ networkx" in find("installation").findChild(QObject, "findings").text()
    assert [pages.tabText(n) for n in range(3)] == ["Windows", "macOS", "Linux"]
    assert all("networkx" in pages.widget(n).toPlainText() for n in range(3))
    find("installation").close()
    run()
    assert "networkx" in notice()


def test_a_folder_of_spreadsheets_is_loaded_and_run(tmp_path):
    in_fresh_thread(lambda: town.high_street().to_file(tmp_path / "streets.gpkg"))
    (tmp_path / "register.csv").write_text(
        "A directory\nName;Trade;X;Y\nJosé Bos;cooper;300100,5;5025005", "cp1252"
    )
    dock().setup.data.load(tmp_path)
    run()
    assert listed()[0].startswith("José Bos\ncooper")


def test_the_panel_speaks_the_language_of_qgis_and_keeps_its_object_names(tmp_path):
    def names(panel):
        return {child.objectName() for child in panel.findChildren(QObject)}

    translator = QTranslator()
    assert translator.load(str(compile_language(translate(tmp_path, in_guillemets()))))
    english = Dock()
    QCoreApplication.installTranslator(translator)
    translated = Dock()
    try:
        captions = [translated.findChild(QObject, name).text() for name in ("run", "load", "check", "data")]
        captions += [translated.findChild(QObject, name).tabText(0) for name in ("tabs", "pages")]
        assert all(caption.startswith("«") for caption in captions)
        assert names(translated) == names(english)
    finally:
        QCoreApplication.removeTranslator(translator)
        translated.remove()
        english.remove()


def test_the_dock_loads_without_jinja2_and_says_that_it_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "jinja2", None)
    templates._environment.cache_clear()
    other = Dock()
    try:
        assert other.findChild(QObject, "seed").toolTip().startswith("The same inputs")
        other.findChild(QObject, "check").click()
        assert "✗ jinja2" in other.findChild(QObject, "findings").text()
        assert "jinja2" in other.findChild(QObject, "remedies").currentWidget().toPlainText()
        other.findChild(QObject, "installation").close()
    finally:
        other.remove()


def test_the_settings_of_a_project_of_version_1_are_restored(project):
    stored = json.loads((ROOT / "tests/release/format_1/project_settings.json").read_text())
    project.writeEntry("venice_sim", "dock", json.dumps(stored))
    dock().setup.restore()
    shown = dock().setup.parameters()
    assert {name: shown[name.upper()] for name in stored["settings"]} == stored["settings"]
    assert (shown["SEED"], find("agents").value(), dock().setup.data.folder) == (7, 12, SAMPLE_CITY)


@pytest.mark.thorough
def test_a_citys_own_settings_show_while_it_is_loaded(project, tmp_path):
    (shutil.copytree(SAMPLE_CITY, tmp_path / "haven") / "assumptions").mkdir()
    text = 'name = "Haven"\n[settings]\nstart = 1832-05-01\ngap_m = 5\nferry_fare = 9'
    (tmp_path / "haven/assumptions/city.toml").write_text(text)
    find("ferry_fare").setValue(4)

    def shown():
        return find("start").text(), find("gap_m").value(), find("ferry_fare").value()

    name_file(tmp_path / "haven")
    find("load").menu().actions()[1].trigger()
    assert shown() == ("1832-05-01", 5, 4)
    find("gap_m").setValue(3)  # which is also the default
    sample_of(2)
    run()
    settings = dock().player.playback.run.settings
    assert (settings.start, settings.gap_m, settings.ferry_fare) == ("1832-05-01", 3, 4)
    click("load")
    assert shown() == ("1740-06-01", 3, 4)


@pytest.mark.thorough
def test_a_warning_is_shown_with_the_run_and_not_only_in_the_log():
    click("load")
    sample_of(5)
    run()
    assert "so nobody makes one" not in notice()
    find("detours_until_h").setValue(find("detours_from_h").value())
    run()
    wait(0.3)
    assert notice().startswith("5 people") and "so nobody makes one" in notice()


@pytest.mark.thorough
def test_long_warnings_are_left_to_the_log(monkeypatch):
    def warn_at_length(_people, _city, _synthetic, context):
        for number in range(3):
            context.feedback.warn(f"Fault {number} takes many words to explain, and more to mend.")
        return []

    monkeypatch.setattr(building, "check_customs", warn_at_length)
    click("load")
    sample_of(5)
    run()
    wait(0.3)
    assert notice().splitlines()[1:] == ["Warnings: 3. Read them in the Log, under Set up."]
