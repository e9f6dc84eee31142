"""Scenarios, the whole city and the calendar, from the dock."""

import pytest
from qgis.core import QgsReferencedRectangle
from qgis.PyQt.QtWidgets import QDialogButtonBox

from venice_sim.tests.gui.user import algorithm_dialog, as_read, choose, name_file, notice, sample_of
from venice_sim.tools.desktop import click, dock, find, run, wait, wait_until
from venice_sim.venice_sim_plugin.layers.run_groups import layer_in


def test_a_shipped_scenario_runs_on_its_own_date_and_the_clock_tells_venetian_time():
    choose("scenario", "carnival")
    sample_of(5)
    run()
    click("play")
    find("scrub").setValue(12 * 60)
    click("italian")
    clock = as_read(find("clock").text())
    click("italian")
    assert all(words in clock for words in ("Thursday 25 February 1740", "1739 more veneto", "Carnival"))
    assert "18:0" in clock  # the sun sets at about 17:25


@pytest.mark.thorough
def test_an_area_drawn_on_the_map_closes_its_streets(player, tmp_path):
    streets = layer_in(player.group, "streets")
    box = streets.extent().scaled(0.1)
    find("scenario_add").trigger()
    dialog = algorithm_dialog()
    values = {"EXTENT": QgsReferencedRectangle(box, streets.crs()), "OUTPUT": str(tmp_path / "mine.toml")}
    dialog.setParameters(dialog.createProcessingParameters() | values)
    dialog.runButton().click()
    wait_until(lambda: find("scenario").currentText() == "mine.toml", 30)
    dialog.close()
    sample_of(100)
    run()
    assert "gave a trip up" in notice()
    (area,) = layer_in(player.group, "scenario_areas").getFeatures()
    assert abs(area.geometry().area() / box.area() - 1) < 0.01
    assert layer_in(player.group, "obstacles").featureCount()


def test_the_editor_names_a_misspelt_key_and_saves_a_copy_of_a_shipped_scenario(project, tmp_path):
    choose("scenario", "no-traghetti")
    find("scenario_edit").trigger()
    text, buttons = find("scenario_text"), find("scenario_editor").findChild(QDialogButtonBox)
    original = text.toPlainText()
    text.setPlainText(original + 'untill = "12:00"')
    assert "you may mean 'until'" in find("verdict").text()
    text.setPlainText(original + 'until = "12:00"')
    name_file(tmp_path / "mornings")
    buttons.button(QDialogButtonBox.StandardButton.Save).click()
    wait(0.2)
    assert find("scenario").currentData() == str(tmp_path / "mornings.toml")
    assert (tmp_path / "mornings.toml").read_text().endswith('until = "12:00"')
    assert "mornings.toml" in project.readEntry("venice_sim", "dock")[0]


@pytest.mark.thorough
def test_an_assigned_role_is_shown_as_generated():
    choose("population", "city")
    sample_of(30)
    run()
    agents = dock().player.playback.agents
    number = int((agents.role_basis == "assigned").argmax())
    dock().player.follow(number)
    profile = find("profile").toPlainText()
    assert profile.index("Generated") < profile.index(f"Role\n{agents.role[number]}")
    assert "Stands for" in profile
