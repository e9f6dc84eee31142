"""What is on the map is what prints."""

import io
import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from osgeo import gdal
from PIL import Image
from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsFeature,
    QgsFeatureRequest,
    QgsFillSymbol,
    QgsGeometry,
    QgsHeatmapRenderer,
    QgsMarkerSymbol,
    QgsNullSymbolRenderer,
    QgsPointClusterRenderer,
    QgsProcessingException,
    QgsProject,
    QgsReferencedRectangle,
    QgsRenderContext,
    QgsRendererCategory,
    QgsSingleSymbolRenderer,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor, QImage, QPainter
from qgis.PyQt.QtSvg import QSvgRenderer

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.layers.analyses import add_analysis, analysis_in
from venice_sim.venice_sim_plugin.layers.backdrop import (
    backdrop_picture,
    open_backdrop,
    remove_backdrop,
    set_backdrop,
)
from venice_sim.venice_sim_plugin.layers.comparisons import add_comparison
from venice_sim.venice_sim_plugin.layers.printing.atlas import atlas_sheet
from venice_sim.venice_sim_plugin.layers.printing.papers import PAPERS
from venice_sim.venice_sim_plugin.layers.printing.restyling import renderer_in, restyled
from venice_sim.venice_sim_plugin.layers.printing.saving import save_image
from venice_sim.venice_sim_plugin.layers.printing.scenes import read_result, scene_of, shown_result
from venice_sim.venice_sim_plugin.layers.printing.sheets import Look, add_sheet, map_sheet
from venice_sim.venice_sim_plugin.layers.run_groups import add_run, layer_in
from venice_sim.venice_sim_plugin.layers.styles import ABSENT_PROPERTY, apply_style

MAGENTA, GREEN = (255, 0, 255), (0, 255, 0)
ONE_COLUMN = len(PAPERS) - 1


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """A week of the sample city's first four barbers, with and without a closure, and its analyses."""
    folder = tmp_path_factory.mktemp("printing")
    for name, scenario in (("run", ""), ("closed", "rialto-closed")):
        settings = api.Settings(trade="barber", agents=4, days=7, scenario=scenario)
        api.run(folder / f"{name}.gpkg", settings=settings, reuse=True)
    run = api.read_run(folder / "run.gpkg")
    api.footfall(run).streets.to_file(folder / "footfall.gpkg")
    api.place_visits(run).to_file(folder / "visits.gpkg")
    api.compare_runs(run, folder / "closed.gpkg", folder / "comparison.gpkg")
    return folder


@pytest.fixture
def project(qgis_new_project):
    return QgsProject.instance()


@pytest.fixture
def group(project, files):
    """The run's group, with its footfall and visits."""
    group = add_run(project, api.read_run(files / "run.gpkg"))
    for style in ("footfall", "visits"):
        add_analysis(project, group, str(files / f"{style}.gpkg"), title=style, style=style)
    return group


def scene(project):
    return scene_of(project, read_result(shown_result(project)), view=None, seconds=8 * 3600)


def add_own_layer(project, name="My notes"):
    """A magenta patch of the user's, in the middle of the map and over all else."""
    area = scene(project).area
    layer = QgsVectorLayer(f"Polygon?crs={area.crs().authid()}", name, "memory")
    patch = QgsFeature()
    patch.setGeometry(QgsGeometry.fromPointXY(area.center()).buffer(area.width() / 10, 4))
    layer.dataProvider().addFeatures([patch])
    layer.setRenderer(QgsSingleSymbolRenderer(QgsFillSymbol.createSimple({"color": "magenta"})))
    project.addMapLayer(layer, False)
    project.layerTreeRoot().insertLayer(0, layer)
    return layer


def green_map(path, area, *, placed=True, shift_m=0):
    """A georeferenced picture that is green all over."""
    picture = gdal.GetDriverByName("GTiff").Create(str(path), 10, 10, 3)
    picture.GetRasterBand(2).Fill(255)
    if placed:
        cell = area.width() / 5
        picture.SetGeoTransform(
            [area.xMinimum() - 2 * cell + shift_m, cell, 0, area.yMaximum() + cell, 0, -cell]
        )
        picture.SetProjection(area.crs().toWkt())
    picture.FlushCache()
    return path


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def share_of(colour, path):
    return (np.abs(pixels(path) - colour).max(axis=2) < 12).mean()


def words_in(svg):
    return [" ".join(text.itertext()).strip() for text in ElementTree.parse(svg).iterfind(".//{*}text")]


def test_each_ticked_layer_is_in_the_layout_in_the_maps_order_and_no_other(project, group):
    own = add_own_layer(project)
    group.findLayer(layer_in(group, "trips")).setItemVisibilityChecked(False)
    ticked = [node.layer() for node in project.layerTreeRoot().findLayers() if node.isVisible()]
    assert {own, analysis_in(group, "footfall"), layer_in(group, "names")} <= set(ticked)

    sheet = map_sheet(scene(project), Look())
    assert sheet.itemById("map").layers() == ticked
    assert layer_in(group, "trips") not in ticked

    agent_id = next(layer_in(group, "agents").getFeatures())["agent_id"]
    atlas, its_own = atlas_sheet(scene(project), [agent_id])
    still = [layer for layer in ticked if layer is not layer_in(group, "positions")]
    assert atlas.itemById("map").layers() == [*its_own[1:], *still]


def test_the_words_of_a_map_give_its_subject_its_numbers_and_its_names(process, project, group, tmp_path):
    add_own_layer(project, "<b>[% 1 + 1 %]")
    for style in ("positions", "trips"):
        group.findLayer(layer_in(group, style)).setItemVisibilityChecked(False)
    process("printmap", OUTPUT=tmp_path / "map.svg")
    words = words_in(tmp_path / "map.svg")
    assert "Visits and footfall in a simulated week of 4 barbers (synthetic)" in words
    assert "Wednesday 1 June 1740 to Tuesday 7 June 1740" in words
    assert "Walks along a street (there and back counts as two)" in " ".join(words)
    assert {"1 visit", "Nobody", "Ferries"} <= set(words)
    assert "Street" not in words  # every street is under a line of footfall
    assert any(re.fullmatch(r"Up to [\d.]+ walks a day", line) for line in words)
    assert "<b>[% 1 + 1 %]" in "".join(words).replace("\u200b", "")
    assert {name.upper() for name in api.read_run(read_result(group).path).table("names").name} & set(words)
    assert "Walking" not in words


def test_the_classes_of_a_few_peoples_footfall_are_all_in_use(group):
    footfall = analysis_in(group, "footfall")
    figures = [street["a_day"] for street in footfall.getFeatures()]
    nobody, *classes = footfall.renderer().ranges()
    assert (nobody.upperValue(), len(classes) >= 3) == (0, True)
    assert all(low.upperValue() == high.lowerValue() for low, high in pairwise(classes))
    assert classes[-1].lowerValue() < max(figures) <= classes[-1].upperValue()
    assert any(0 < figure <= classes[0].upperValue() for figure in figures)


@pytest.mark.thorough_after_first
@pytest.mark.parametrize("paper", PAPERS, ids=lambda paper: paper.label)
def test_a_long_title_and_the_legend_stay_on_the_page_and_off_the_map(project, group, paper, tmp_path):
    sheet = map_sheet(scene(project), Look(paper=paper, title="The barbers of the city, and their ways " * 5))
    save_image(sheet, tmp_path / "map.png", dpi=50)  # at which the legend takes its true size
    page = sheet.pageCollection().page(0).rect()
    boxes = [sheet.itemById(name) for name in ("title", "time", "map", "legend", "credit")]
    boxes = [item.mapRectToScene(item.rect()).adjusted(0.3, 0.3, -0.3, -0.3) for item in boxes]
    assert page.width() == pytest.approx(paper.width_mm)
    assert page.height() <= paper.height_mm + 0.01
    assert all(page.contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert boxes[0].height() > 2 * paper.title_pt * 25.4 / 72


@pytest.mark.thorough
def test_a_greyscale_map_has_no_colour_and_its_classes_still_differ(process, project, group, tmp_path):
    add_own_layer(project)
    set_backdrop(project, open_backdrop(green_map(tmp_path / "old.tif", scene(project).area)))
    process("printmap", PAPER=ONE_COLUMN, GREYSCALE=True, OUTPUT=tmp_path / "map.png")
    assert np.ptp(pixels(tmp_path / "map.png"), axis=2).max() <= 1
    assert Image.open(tmp_path / "map.png").width == pytest.approx(85 / 25.4 * 600, abs=1)

    people = layer_in(group, "positions").clone()
    people.removeCustomProperty(ABSENT_PROPERTY)  # for all the classes, though this run has no boats
    apply_style(people, "positions")
    renderer = renderer_in(restyled(people, symbol_scale=1, greyscale=True))
    dots = [symbol.symbolLayer(0) for symbol in renderer.symbols(QgsRenderContext())]
    assert len({(dot.shape(), dot.color().name()) for dot in dots}) == len(dots) == 8
    assert people.renderer().symbols(QgsRenderContext())[0].color().name() == "#d55e00"


def test_the_users_layers_print_however_they_are_drawn(process, project, group, tmp_path):
    points = layer_in(group, "places").materialize(QgsFeatureRequest().setLimit(40))
    ids = sorted(points.uniqueValues(points.fields().indexOf("place_id")))
    categories = [QgsRendererCategory(one, QgsMarkerSymbol(), one) for one in ids]
    renderers = {
        "Heat": QgsHeatmapRenderer(),
        "Unseen": QgsNullSymbolRenderer(),
        "Clusters": QgsPointClusterRenderer(),
        "Many": QgsCategorizedSymbolRenderer("place_id", categories),
    }
    for name, renderer in renderers.items():
        layer = points.clone()
        layer.setName(name)
        layer.setRenderer(renderer)
        project.addMapLayer(layer)
    project.addMapLayer(QgsVectorLayer("None?field=note:string", "A table", "memory"))
    project.addMapLayer(QgsVectorLayer("Point?crs=EPSG:4326", "Empty", "memory"))
    process("printmap", GREYSCALE=True, EXTENT="280000,300000,5030000,5040000", OUTPUT=tmp_path / "map.svg")
    words = " ".join(words_in(tmp_path / "map.svg"))
    assert "Many (40 classes, not listed)" in words
    assert "Clusters" in words
    assert not any(name in words for name in ("Unseen", "A table", "Empty"))


def test_a_grey_layout_is_grey_again_when_its_project_is_reopened(project, group, tmp_path):
    add_sheet(map_sheet(scene(project), Look(greyscale=True)), "Figure")
    assert project.write(str(tmp_path / "study.qgz"))
    assert project.read(str(tmp_path / "study.qgz"))
    save_image(project.layoutManager().layoutByName("Figure"), tmp_path / "map.png", dpi=60)
    assert np.ptp(pixels(tmp_path / "map.png"), axis=2).max() <= 1


def test_a_comparison_prints_with_its_scenario_and_figures(process, project, files, tmp_path):
    add_comparison(project, files / "comparison.gpkg")
    process("printmap", OUTPUT=tmp_path / "map.svg")
    words = words_in(tmp_path / "map.svg")
    assert "The Rialto bridge is closed: the change in simulated footfall (synthetic)" in words
    assert {"Closed (ringed if small)", "Ferry line"} <= set(words)
    assert any(line.endswith(" more a day") for line in words)
    assert any("Two single runs of 4 merchants (barber)" in line for line in words)


@pytest.mark.parametrize(("ending", "start"), [("pdf", b"%PDF"), ("svg", b"<?xml")])
def test_a_map_replaces_an_earlier_one_but_no_file_of_the_users(process, group, tmp_path, ending, start):
    path = tmp_path / f"map.{ending}"
    for _ in range(2):
        process("printmap", OUTPUT=path)
    assert path.read_bytes().startswith(start)
    path.write_bytes(start + b" <svg> my own")
    with pytest.raises(QgsProcessingException, match="would be lost"):
        process("printmap", OUTPUT=path)


def test_no_line_of_a_drawing_runs_beyond_the_maps_frame(process, project, group, tmp_path):
    area = scene(project).area.scaled(0.3)
    process("printmap", EXTENT=QgsReferencedRectangle(area, project.crs()), OUTPUT=tmp_path / "map.svg")
    page = QImage(594, 420, QImage.Format.Format_RGB32)
    page.fill(QColor("white"))
    with QPainter(page) as painter:
        QSvgRenderer(str(tmp_path / "map.svg")).render(painter)
    page.save(str(tmp_path / "map.png"))
    left_margin = pixels(tmp_path / "map.png")[:, :15]
    assert (left_margin.min(), pixels(tmp_path / "map.png").min() < 100) == (255, True)


def test_a_map_of_nothing_or_of_an_unknown_kind_is_refused(process, project, group, tmp_path):
    with pytest.raises(QgsProcessingException, match=r"End the name with \.pdf"):
        process("printmap", OUTPUT=tmp_path / "map.docx")
    with pytest.raises(QgsProcessingException, match="Zoom to one"):
        process("printmap", EXTENT="0,10,0,10", OUTPUT=tmp_path / "map.pdf")
    group.setItemVisibilityChecked(False)
    with pytest.raises(QgsProcessingException, match="No run is shown"):
        process("printmap", OUTPUT=tmp_path / "map.pdf")


def test_an_animation_shows_the_users_layer_and_leaves_the_map_alone(
    process, project, group, files, tmp_path
):
    add_own_layer(project)
    sources = [layer.source() for layer in project.mapLayers().values()]
    values = {"RUN": files / "run.gpkg", "STEP": 1800, "WIDTH": 400, "BY_TRADE": True}
    process("exportanimation", **values, OUTPUT=tmp_path / "day.gif")
    assert share_of(MAGENTA, tmp_path / "day.gif") > 0.002
    assert [layer.source() for layer in project.mapLayers().values()] == sources
    assert layer_in(group, "positions").renderer().classAttribute() == "state"


@pytest.mark.thorough
def test_the_backdrop_shows_under_a_new_run_and_in_its_export(process, project, group, files, tmp_path):
    backdrop = open_backdrop(green_map(tmp_path / "Ughi 1729.tif", scene(project).area))
    set_backdrop(project, backdrop)
    backdrop.renderer().setOpacity(1)
    later = add_run(project, api.read_run(files / "closed.gpkg"))
    sheet = map_sheet(scene(project), Look())
    save_image(sheet, tmp_path / "map.png", dpi=40)
    assert share_of(GREEN, tmp_path / "map.png") > 0.25
    assert sheet.itemById("credit").text().endswith("Backdrop: Ughi 1729.")

    exported = {"OUTPUT": tmp_path / "a.gpkg", "PROJECT": tmp_path / "a.qgz"}
    process("exportrun", RUN=files / "run.gpkg", **exported)
    process("exportrun", RUN=files / "run.gpkg", **exported, IMAGE=tmp_path / "a.png")
    assert share_of(GREEN, tmp_path / "a.png") > 0.25

    process("exportplayer", RUN=files / "run.gpkg", OUTPUT=tmp_path / "page.html")
    assert "Backdrop: Ughi 1729." in (tmp_path / "page.html").read_text("utf-8")
    for_the_page = backdrop_picture(backdrop, layer_in(later, "streets"))
    assert share_of(GREEN, io.BytesIO(for_the_page.jpeg)) > 0.95

    remove_backdrop(project)
    assert layer_in(later, "land") in scene(project).layers
    assert backdrop not in scene(project).layers


@pytest.mark.parametrize(
    ("where", "message"), [({"placed": False}, "not georeferenced"), ({"shift_m": 90_000}, "nowhere near")]
)
def test_a_backdrop_that_is_not_in_its_place_is_refused(project, group, tmp_path, where, message):
    count = project.count()
    with pytest.raises(api.InputError, match=message):
        set_backdrop(project, open_backdrop(green_map(tmp_path / "old.tif", scene(project).area, **where)))
    assert project.count() == count


def test_a_run_of_release_0_1_0_prints(process, project, stored, tmp_path):
    add_run(project, stored)
    process("printmap", OUTPUT=tmp_path / "map.svg")
    assert any(
        line.startswith("A simulated") or "simulated days" in line for line in words_in(tmp_path / "map.svg")
    )


def test_a_town_without_land_or_names_prints(process, project, tmp_path):
    add_run(project, town.simulate(tmp_path, [town.persona()]))
    process("printmap", PAPER=ONE_COLUMN, OUTPUT=tmp_path / "map.svg")
    assert "A simulated day of 1 barber" in words_in(tmp_path / "map.svg")
