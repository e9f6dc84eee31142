"""Choosing people, correcting the record and comparing, with the panel's own widgets."""

import lzma
import shutil

import processing
import pytest
from qgis.core import QgsPointXY, QgsRenderContext
from qgis.PyQt.QtCore import QPoint, Qt
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QMessageBox
from qgis.utils import iface

from venice_sim.tests import town
from venice_sim.tests.gui.user import (
    choose,
    click_item,
    click_row,
    dots,
    drag,
    finished,
    in_dialog,
    lines,
    listed,
    name_file,
    notice,
    open_run,
    pick,
    query,
    start_choosing,
    tick_trade,
)
from venice_sim.tests.town import house, row
from venice_sim.tools.desktop import click, dock, find, run, settle, wait
from venice_sim.venice_sim_plugin.core.base.about import ROOT
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.layers.comparisons import comparison_file
from venice_sim.venice_sim_plugin.layers.run_groups import layer_in, result_groups
from venice_sim.venice_sim_plugin.layers.styles import WATER
from venice_sim.venice_sim_plugin.layers.threads import in_fresh_thread

LEFT = Qt.MouseButton.LeftButton
ROWS = (
    row("Antonio Rossi", 100, trade="SARTOR", an_rendi=30, place="calle larga"),
    row("Antonio Rossi", 900, trade="SARTOR", an_rendi=12, place="ruga"),
    row("Antonio Rossi", 1900, trade="BARBIER", parish="B", sestiere="South"),
    row("Piero Belato", 800, trade="PISTOR"),
    house("Piero Belato", 400),
    row("Zuanne Gritti", 600, trade="FORNER"),
    row("Marco Zen", 1700, trade="PISTOR", parish="B", sestiere="South"),
    row("", 700, trade="PISTOR"),
    row("Oste Bianchi", 300, trade="OSTERIA"),
)


@pytest.fixture
def study(tmp_path):
    """A project's folder, with the data of a small town loaded from it. A back street runs round 500 m."""
    data = tmp_path / "study/data"
    data.mkdir(parents=True)
    high_street = [(x, 0) for x in range(0, 2001, 100)]
    streets = town.network(high_street, [(400, 0), (400, 200), (600, 200), (600, 0)])

    def write():
        town.raw_register(*ROWS).to_file(data / "register.gpkg")
        streets.to_file(data / "streets.gpkg")

    in_fresh_thread(write)
    dock().setup.data.load(data)
    settle()
    return data.parent


def pixel(x, y):
    point = QgsPointXY(town.EAST + x, town.NORTH + y)
    return iface.mapCanvas().getCoordinateTransform().transform(point).toQPointF().toPoint()


def agents(column):
    return list(dock().player.playback.agents[column])


def open_correct(search):
    find("search").setText(search)
    click_row(0)
    find("tabs").setCurrentIndex(2)
    find("pages").setCurrentIndex(5)
    wait(0.1)


def rerun():
    click("rerun")
    finished()


def reopen(project, study):
    """Saves the project, moves its folder, and opens it there."""
    assert project.write(str(study / "study.qgz"))
    iface.newProject(False)
    iface.addProject(str(shutil.move(study, study.with_name("moved")) / "study.qgz"))
    settle()
    assert all(layer.isValid() for layer in project.mapLayers().values())


@pytest.mark.thorough
def test_the_bakers_of_a_sestiere_are_previewed_run_for_a_week_and_mapped(study, project):
    start_choosing()
    find("trade_search").setText("pistor")
    tick_trade("baker")
    find("trade_search").clear()
    (oven_keepers,) = find("trade").findItems("forner", Qt.MatchFlag.MatchContains)
    click_item(find("trade"), oven_keepers, x=60)
    assert find("sestiere").itemText(1) == "North (2)"
    pick("sestiere", "North")
    wait(0.3)
    assert lines("chosen") == ["Piero Belato\nbaker, A", "Zuanne Gritti\noven keeper, A"]
    assert lines("passed_over") == ["No tenant: bottega (r8)\nshop with no tenant named"]
    click("who_done")
    find("days").setValue(7)
    run()
    group = dock().player.group
    assert group.name() == "Run 1: baker, oven keeper, North, 2 people, 7 days, seed 1"
    sizes = [dot.size() for dot in dock().player.layer.renderer().symbols(QgsRenderContext())]
    assert (
        min(sizes)
        > max(dot.size() for dot in layer_in(group, "places").renderer().symbols(QgsRenderContext())) * 0.8
    )

    click("where")
    finished()
    finished()
    assert "Where they go" in find("run_page").toPlainText()
    assert "bottega" in find("run_page").toPlainText()
    reopen(project, study)
    assert find("who").text() == "baker, oven keeper, North…"
    (footfall,) = project.mapLayersByName("Footfall")
    assert dock().player.group.findLayer(footfall) is not None
    assert (
        max(street["a_day"] for street in footfall.getFeatures())
        > footfall.renderer().ranges()[-1].lowerValue()
    )


def test_an_area_is_drawn_by_its_corners_and_holds_those_who_live_in_it(study):
    start_choosing()
    click("only_area")
    for corner in ((1500, -100), (2000, -100), (2000, 100), (1500, 100)):
        QTest.mouseClick(iface.mapCanvas().viewport(), LEFT, pos=pixel(*corner))
    QTest.mouseClick(iface.mapCanvas().viewport(), Qt.MouseButton.RightButton, pos=pixel(1500, 100))
    wait(0.3)
    assert [line.split("\n")[0] for line in lines("chosen")] == ["Antonio Rossi", "Marco Zen"]


def test_namesakes_are_joined_and_a_routine_changed_and_all_is_kept_and_marked(study, project):
    run()
    open_correct("Rossi M-r1")
    shown = find("namesake_page").toPlainText()
    assert all(
        words in shown for words in ("800 m", "sartor (tailor)", "calle larga", "ruga", "12 ducats a year")
    )
    click("namesake_same")
    QTest.keyClicks(find("latest_note"), "<b>One will")
    assert "barbier" in find("namesake_page").toPlainText()

    click("view_routine")
    bar = find("routine_bar")
    drag(bar, QPoint(bar.width() * 10 // 24, 10), QPoint(bar.width() * 12 // 24, 10))
    pick("routine_place", "P-r9")
    rerun()
    assert "M-r2" not in agents("agent_id")
    path = dock().player.playback.run.path
    assert query(
        path, "SELECT place_id FROM stays WHERE agent_id = 'M-r1' AND 39600 BETWEEN start_s AND end_s"
    ) == [("P-r9",)]

    reopen(project, study)
    assert find("profile").isVisible()
    corrected, rest = find("profile").toPlainText().split("Archival")
    assert all(
        words in corrected for words in ("Corrected", "r1 and r2 are one", "<b>One will", "10:00-12:00 visit")
    )
    assert "rules, except the routine" in rest
    assert lines("corrections") == [
        "Antonio Rossi: r1 and r2 are one person.\n<b>One will",
        "Antonio Rossi: r1 has a routine of yours.",
    ]

    find("corrections").setCurrentRow(0)
    find("correction_undo").click()
    result = processing.run("venicesim:runpipeline", {"OUTPUT": "TEMPORARY_OUTPUT", "SHOW": False})
    marks = query(result["OUTPUT"], "SELECT agent_id, corrected FROM agents WHERE name = 'Antonio Rossi'")
    assert marks == [("M-r1", "routine"), ("M-r2", ""), ("M-r3", "")]


@pytest.mark.thorough
def test_a_trade_a_home_and_no_person_are_set_saved_as_a_table_and_opened_again(study):
    run()
    open_correct("Zen")
    click("view_facts")
    click("correct_no_person")
    rerun()
    assert "Marco Zen is not in this run: not a person" in notice()
    open_correct("Gritti")
    find("correct_trade").lineEdit().selectAll()
    QTest.keyClicks(find("correct_trade").lineEdit(), "barbier\r")
    click("correct_home")
    QTest.mouseClick(iface.mapCanvas().viewport(), LEFT, pos=pixel(1000, 0))
    rerun()
    person = dock().player.followed_person()
    assert "Marco Zen" not in agents("name")
    assert (person.event["name"], person.event["trade"]) == ("Zuanne Gritti", "barber")
    dock().player.seek(0)
    assert dots()[person.agent_id].x() - town.EAST == pytest.approx(1000, abs=10)

    find("search").setText("corrected")
    assert [text.split("\n")[0] for text in listed()] == ["Zuanne Gritti (corrected)"]
    find("corrections").setCurrentRow(0)
    find("corrections").activated.emit(find("corrections").currentIndex())
    assert "Marco Zen is not in this run: not a person" in notice()
    made = lines("corrections")
    name_file(study / "mine")
    find("corrections_save").click()
    iface.newProject(False)
    assert lines("corrections") == []
    name_file(study / "mine.csv")
    find("corrections_open").click()
    assert lines("corrections") == made


@pytest.mark.thorough
def test_the_queue_and_a_verdict_typed_into_links_both_reach_the_next_run(study):
    run()
    find("tabs").setCurrentIndex(2)
    wait(0.1)
    assert "Piero Belato" in find("review").itemText(0)  # joined, but only just
    click("review_different")
    links = layer_in(dock().player.group, "links")
    (link,) = links.getFeatures("row_a = 'r1' AND row_b = 'r3'")
    links.startEditing()
    links.changeAttributeValue(link.id(), links.fields().indexOf("verdict"), "Same ")
    run()
    assert {"r1;r3", "r4"} <= set(agents("source_rows"))
    find("corrections").setCurrentRow(1)
    find("correction_undo").click()
    run()
    links.rollBack()
    assert {"r1", "r3", "r4"} <= set(agents("source_rows"))


@pytest.mark.thorough
def test_a_drawn_closure_gives_its_difference_map_which_the_project_keeps(study, project):
    click("compare")
    assert "nothing to compare" in notice()
    click("scenario_draw")
    drag(iface.mapCanvas().viewport(), pixel(460, -40), pixel(540, 40))
    assert find("scenario").currentText() == "closure 1"
    click("compare")
    finished()
    reopen(project, study)

    (group,) = result_groups(project)
    assert group.name() == "Comparison 1: closure 1 against none"
    (closure,) = layer_in(group, "scenario_areas").getFeatures()
    assert closure.geometry().area() == pytest.approx(80 * 80, rel=0.15)
    changes = {
        street.geometry().boundingBox().height(): street["change"]
        for street in layer_in(group, "difference").getFeatures()
    }
    assert changes[200] == "more"
    find("tabs").setCurrentIndex(5)
    page = find("run_page").toPlainText()
    assert all(words in page for words in ("Kilometres walked", "95% interval", "whole report"))
    assert "more a day" in layer_in(group, "difference").renderer().legendSymbolItems()[0].label()
    run()
    assert layer_in(dock().player.group, "scenario_areas").featureCount() == 1
    assert not group.isVisible()

    path = comparison_file(group)
    iface.newProject(False)
    open_run(path)
    assert [group.name() for group in result_groups(project)] == ["Comparison 1: closure 1 against none"]


def test_the_list_of_runs_shows_renames_compares_and_removes_them(study, project):
    run()
    find("seed").setValue(2)
    run()
    find("tabs").setCurrentIndex(5)
    second, first = result_groups(project)
    names = [layer.name() for layer in project.mapLayers().values()]
    assert len(set(names)) == len(names)
    checks = first.findGroup("Checks on the data")
    assert (checks.isExpanded(), layer_in(checks, "links").name()) == (False, "Links between rows · run 1")

    click_item(find("runs"), find("runs").item(1))
    settle()
    assert (dock().player.group, second.isVisible(), find("runs").isVisible()) == (first, False, True)
    click("rename")
    QTest.keyClicks(find("runs").focusWidget(), "Plain\r")
    wait(0.1)
    assert lines("runs") == ["Run 2: 7 people, seed 2", "Run 1: Plain"]

    find("compare_with").menu().actions()[0].trigger()
    finished()
    assert lines("runs")[0] == "Comparison 1: Run 1 against Run 2"
    for _ in range(3):
        in_dialog(lambda question: question.button(QMessageBox.StandardButton.Yes).click())
        click("remove")
        wait(0.1)
    assert (lines("runs"), sorted(layer.name() for layer in project.mapLayers().values())) == (
        [],
        ["Register", "Streets"],
    )
    run()
    assert dock().player.group.name().startswith("Run 3:")


@pytest.mark.thorough
def test_an_earlier_run_has_its_water_back_after_one_without_land(player, study, project):
    first = project.layerTreeRoot().findGroups()[1]
    run()
    assert project.backgroundColor() != WATER
    dock().player.group.setItemVisibilityChecked(False)
    first.setItemVisibilityChecked(True)
    settle()
    assert project.backgroundColor() == WATER


def test_what_a_scenario_has_set_goes_with_it_unless_the_user_has_changed_it():
    def shown():
        return find("days").value(), find("social").currentText(), find("start").text()

    for scenario in ("news", "carnival", "None"):
        choose("scenario", scenario)
    assert shown() == (1, "off", "1740-06-01")
    choose("scenario", "news")
    find("days").setValue(5)
    choose("scenario", "None")
    assert shown() == (5, "off", "1740-06-01")


@pytest.mark.thorough
def test_a_project_saved_by_the_first_release_opens_whole_and_can_be_corrected(project, tmp_path):
    for name in ("project.qgs", "run.gpkg"):
        (tmp_path / name).write_bytes(
            lzma.decompress((ROOT / f"tests/release/format_1/{name}.xz").read_bytes())
        )
    shutil.copytree(SAMPLE_CITY, tmp_path / "sample_city")
    iface.addProject(str(tmp_path / "project.qgs"))
    settle()
    assert project.count() > 15
    assert all(layer.isValid() for layer in project.mapLayers().values())
    assert len(dots()) == query(tmp_path / "run.gpkg", "SELECT count(*) FROM agents")[0][0]
    assert (find("who").text(), find("seed").value()) == ("barber…", 7)
    assert dock().setup.data.folder == tmp_path / "sample_city"
    assert lines("runs") == [dock().player.group.name()]

    open_correct("")
    click("view_facts")
    pick("correct_trade", "goldsmith")
    rerun()
    assert dock().player.followed_person().event["trade"] == "goldsmith"
    assert [line[:6] for line in lines("runs")] == ["Run 2:", "Run 1:"]
