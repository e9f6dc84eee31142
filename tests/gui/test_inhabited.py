"""Seeing an inhabited city: crowds, households and workmates, places, and purposes."""

import pytest
from qgis.core import QgsPointXY, QgsProject
from qgis.PyQt.QtCore import Qt, QUrl
from qgis.PyQt.QtTest import QTest
from qgis.utils import iface

from venice_sim import api
from venice_sim.tests.gui.user import choose, pick, query, start_choosing
from venice_sim.tools.desktop import click, dock, find, run, settle
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.layers.printing.atlas import atlas_sheet
from venice_sim.venice_sim_plugin.layers.printing.scenes import scene_of
from venice_sim.venice_sim_plugin.layers.run_groups import layer_in
from venice_sim.venice_sim_plugin.layers.threads import in_fresh_thread


@pytest.fixture(scope="module")
def city(tmp_path_factory):
    path, settings = tmp_path_factory.mktemp("city") / "run.gpkg", api.Settings(population="everyone")
    return in_fresh_thread(lambda: api.run(path, data=SAMPLE_CITY, settings=settings).path)


@pytest.fixture
def player(city):
    dock().open_run(city)
    settle()
    return dock().player


def click_link(page, text):
    """Follow the first link that bears this text."""
    cursor = find(page).document().find(text)
    while not cursor.charFormat().isAnchor():
        assert not cursor.isNull(), f"There is no link '{text}'."
        cursor = find(page).document().find(text, cursor)
    find(page).anchorClicked.emit(QUrl(cursor.charFormat().anchorHref()))


def front_tab():
    return find("tabs").tabText(find("tabs").currentIndex())


def people_on_streets(layer):
    return sum(street["people"] for street in layer.getFeatures())


@pytest.mark.thorough
def test_everyone_is_offered_and_a_parish_takes_whole_households():
    click("load")
    choose("population", "everyone")
    start_choosing()
    pick("parish", "Ghetto")
    click("who_done")
    run()
    assert {"head", "spouse", "child"} <= set(dock().player.playback.agents.relation)


def test_crowds_stand_in_for_the_dots_until_the_map_is_zoomed_in_or_the_layer_unticked(player):
    crowds = layer_in(player.group, "crowds")
    everyone = len(player.playback.agents)
    by_day = people_on_streets(crowds)
    player.seek(3600)
    assert people_on_streets(crowds) == 0 < by_day
    assert player.layer.featureCount() == 0

    home = player.frame.points[0]
    iface.mapCanvas().setCenter(QgsPointXY(home.real, home.imag))
    iface.mapCanvas().zoomScale(1500)
    view = iface.mapCanvas().extent().buffered(25)
    assert 0 < player.layer.featureCount() < everyone / 4
    assert all(view.contains(dot.geometry().asPoint()) for dot in player.layer.getFeatures())

    player.group.findLayer(crowds).setItemVisibilityChecked(False)
    assert player.layer.featureCount() == everyone


@pytest.mark.thorough
def test_a_saved_project_shows_its_crowds_again(player, tmp_path):
    project = QgsProject.instance()
    assert project.write(str(tmp_path / "city.qgz"))
    iface.newProject(False)
    assert project.read(str(tmp_path / "city.qgz"))
    settle()
    assert [layer.name() for layer in project.mapLayers().values()].count("Crowds (synthetic)") == 1
    assert people_on_streets(layer_in(player.group, "crowds")) > 0


def test_links_lead_from_a_keeper_to_the_household_the_shop_and_a_customer(player, city):
    sql = (
        "SELECT keeper_id, wife.agent_id, wife.name, customer_id, customer.name FROM purchases "
        "JOIN agents wife ON wife.household_id = keeper_id AND wife.relation = 'spouse' "
        "JOIN agents customer ON customer.agent_id = customer_id AND customer.evidence = 'attested' "
        "WHERE goods = 'shaving' ORDER BY time_s"
    )
    keeper_id, wife_id, wife, customer_id, customer = query(city, sql)[0]
    player.ask_for_person(keeper_id)
    assert "Landlord" in find("profile").toPlainText()
    click_link("profile", wife.split(",")[0])
    assert player.followed_person().agent_id == wife_id
    assert "This person is invented" in find("register").toPlainText()

    player.ask_for_person(keeper_id)
    click_link("profile", "Who came to the workplace")
    assert front_tab() == "Place"
    assert "care: bought shaving from" in find("place").toPlainText()
    click_link("place", customer)
    assert (front_tab(), player.followed_person().agent_id) == ("Person", customer_id)
    assert "bought shaving from" in find("day").toPlainText()


@pytest.mark.thorough
def test_a_place_is_found_by_search_or_by_a_click_and_a_rows_fate_by_its_id(player):
    find("tabs").setCurrentIndex(3)
    QTest.keyClicks(find("place_search"), "rialto market")
    click_link("place", "the Rialto market")
    assert "shopping" in find("place").toPlainText()
    click("zoom_place")
    settle()

    find("place_search").setText("syn-0032")
    assert "Row SYN-0032: shop. Its tenant is Mattio Torello" in find("place").toPlainText()
    viewport = iface.mapCanvas().viewport()
    QTest.mouseClick(viewport, Qt.MouseButton.LeftButton, pos=viewport.rect().center())
    assert find("place").toPlainText().startswith("the Rialto market")


@pytest.mark.thorough
def test_people_are_coloured_by_purpose(player):
    choose("colour", "Purpose")
    labels = [symbol.label() for symbol in player.layer.renderer().legendSymbolItems()]
    assert "Worship and school" in labels
    iface.mapCanvas().zoomScale(3000)
    assert {"home", "work"} <= {dot["purpose"] for dot in player.layer.getFeatures()}


@pytest.mark.thorough
def test_what_was_drawn_for_a_tenant_is_marked_in_the_panel_and_the_atlas(player, city):
    sql = "SELECT agent_id, trade FROM agents WHERE evidence = 'attested' AND role_basis = 'assigned'"
    agent_id, trade = query(city, sql)[0]
    assert player.playback.trade_of(player.playback.agent_of_id[agent_id]) == f"{trade} (drawn)"
    sheet, _layers = atlas_sheet(scene_of(QgsProject.instance(), player.playback.run, view=None), [agent_id])
    sheet.atlas().beginRender()
    sheet.atlas().first()
    assert sheet.itemById("day").currentText().startswith(f"{trade} (drawn), ")

    (agent_id,) = query(city, "SELECT agent_id FROM agents WHERE home_basis = 'drawn' AND role = 'merchant'")[
        0
    ]
    player.ask_for_person(agent_id)
    profile = find("profile").toPlainText()
    assert profile.index("Generated") < profile.index("Parish")


@pytest.mark.thorough
def test_zooming_to_a_place_lets_go_of_the_followed_person(player):
    player.follow(0)
    find("tabs").setCurrentIndex(3)
    find("place_search").setText("Mattio Torello")
    click_link("place", "barbier")
    click("zoom_place")
    assert player.followed is None
