"""What the map, its prints and the panel say of a city that is not Venice."""

import pytest
from qgis.core import QgsFeature, QgsLayoutItemLabel, QgsLayoutItemLegend, QgsProject, QgsVectorLayer

from venice_sim.tests.outputs import run_of_a_census, venetian_words_in, without_tags
from venice_sim.venice_sim_plugin.core.analysis.biography import read_biography
from venice_sim.venice_sim_plugin.core.analysis.place_day import PlaceIndex, read_place_day
from venice_sim.venice_sim_plugin.core.analysis.playback import Playback
from venice_sim.venice_sim_plugin.gui.person.mind_views import places_view
from venice_sim.venice_sim_plugin.gui.person.record import profile_page, register_page
from venice_sim.venice_sim_plugin.gui.place.pages import matches_page, place_page
from venice_sim.venice_sim_plugin.layers.colouring import Colouring, colour_people
from venice_sim.venice_sim_plugin.layers.printing.atlas import atlas_sheet
from venice_sim.venice_sim_plugin.layers.printing.scenes import scene_of
from venice_sim.venice_sim_plugin.layers.printing.sheets import Look, map_sheet
from venice_sim.venice_sim_plugin.layers.run_groups import add_run, layer_in
from venice_sim.venice_sim_plugin.layers.run_layers import file_layer
from venice_sim.venice_sim_plugin.layers.styles import apply_style

NOON_S = 12 * 3600


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return run_of_a_census(tmp_path_factory.mktemp("census"), population="everyone", social="on")[0]


def legend_of(layer):
    return [item.label() for item in layer.renderer().legendSymbolItems() if item.label()]


def labels_on(sheet):
    return " ".join(item.currentText() for item in sheet.items() if isinstance(item, QgsLayoutItemLabel))


def test_no_layer_legend_field_or_print_has_a_venetian_word(run, qgis_new_project):
    project = QgsProject.instance()
    group = add_run(project, run)
    texts = {"group": group.name()}
    for layer in project.mapLayers().values():
        fields = [field.displayName() for field in layer.fields()]
        texts[layer.name()] = " ".join([layer.name(), *fields, *legend_of(layer)])
    scene = scene_of(project, run, view=None, seconds=NOON_S)
    texts["map"] = labels_on(map_sheet(scene, Look()))
    atlas, _layers = atlas_sheet(scene, [run.rows("agents", "source_rows = 'john'")[0]["agent_id"]])
    assert atlas.atlas().beginRender() and atlas.atlas().first()
    texts["atlas"] = labels_on(atlas)

    assert venetian_words_in(texts) == {}
    assert "district" in texts["Homes"] and "Shops and workplaces" in texts
    assert "at the address that the register gives" in texts["atlas"]
    assert "A simulated day of 9 people" in texts["map"]


def test_venice_keeps_its_own_words_in_legends(inhabited, qgis_new_project):
    assert "Gondola" in legend_of(file_layer(inhabited, "voyages"))
    assert "sestiere" in [field.displayName() for field in file_layer(inhabited, "agents").fields()]


def test_the_panel_shows_a_recorded_household_as_archival_and_marks_a_drawn_age(run):
    (john,) = run.rows("agents", "source_rows = 'john'")
    biography = read_biography(run, john["agent_id"], 0)
    playback = Playback(run)
    place_day = read_place_day(run, playback.at(NOON_S).day, run.table("places").place_id[0])
    pages = {
        "profile": profile_page(biography, ""),
        "register": register_page(biography, "", 0.5),
        "places known": places_view(run, john["agent_id"], NOON_S),
        "place": place_page(place_day, playback, NOON_S),
    }
    assert venetian_words_in(pages) == {}

    archival, _heading, rest = without_tags(pages["profile"]).partition("Inferred")
    assert "Household" in archival and "Household" not in rest
    assert "Tom Amber child, aged 0" in archival and "aged 0 (drawn)" not in archival
    assert archival.count("(drawn)") == 1  # Jane's age

    (tom,) = run.rows("agents", "name = 'Tom Amber'")
    page = without_tags(profile_page(read_biography(run, tom["agent_id"], 0), ""))
    assert "Role child" in page.partition("Inferred")[2].partition("Generated")[0]
    assert playback.trade_of(playback.agent_of_id[tom["agent_id"]]) == "child"


def test_a_map_of_the_register_lists_the_groups_that_it_has(qgis_app):
    groups = ["Almshouses", "Markets", "Mills", "Schools", "Wells", "Yards"]
    layer = QgsVectorLayer("Point?field=group:string", "", "memory")
    for group in groups:
        feature = QgsFeature(layer.fields())
        feature["group"] = group
        layer.dataProvider().addFeature(feature)
    apply_style(layer, "institutional")
    assert legend_of(layer) == groups
    assert len({category.symbol().color().name() for category in layer.renderer().categories()}) == 6


def test_no_legend_lists_ferries_or_boats_in_a_run_that_has_none(run, sample_run, qgis_new_project):
    project = QgsProject.instance()
    group = add_run(project, run)
    people = layer_in(group, "positions")
    colour_people(people, Colouring.BY_TRADE)
    colour_people(people, Colouring.BY_ACTIVITY)
    assert legend_of(people) == [
        "Walking",
        "Visiting a place",
        "At leisure",
        "At the shop, or at work",
        "At home",
    ]
    assert legend_of(layer_in(group, "trips")) == ["Trail on foot"]
    streets = layer_in(group, "streets")
    assert (streets.name(), legend_of(streets)) == ("Streets", ["Street"])

    sheet = map_sheet(scene_of(project, run, view=None, seconds=NOON_S), Look())
    (legend,) = [item for item in sheet.items() if isinstance(item, QgsLayoutItemLegend)]
    node = legend.model().rootGroup().findLayer(streets)
    assert node.customProperty("legend/title-label") == "Streets"

    assert "On a ferry" in legend_of(file_layer(sample_run, "positions"))
    assert file_layer(sample_run, "streets").name().startswith("Streets and ferries")


def test_a_place_with_no_label_goes_by_its_kind_and_keeper(run):
    playback = Playback(run)
    day = playback.at(NOON_S).day
    place, *_others = run.query(
        "SELECT place_id, english, name FROM places JOIN shops ON row_id = source_rows WHERE label = ''"
    )
    title = f"{place['english'].capitalize()}, kept by {place['name']}"
    assert title in without_tags(matches_page(PlaceIndex(run).search(place["name"], day), None))
    assert title in without_tags(place_page(read_place_day(run, day, place["place_id"]), playback, NOON_S))
