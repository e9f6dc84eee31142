"""The toolbox's group Maps and exports."""

import re
import shutil

import geopandas as gpd
import pytest
from PIL import Image, ImageChops, ImageSequence
from qgis.core import QgsProcessingException, QgsProcessingFeedback, QgsProject
from qgis.PyQt.QtGui import QImage

from venice_sim import api
from venice_sim.tests import town


@pytest.fixture(scope="module")
def small_run(tmp_path_factory):
    people = [town.persona(name, shops=[(900, 5)]) for name in ("a", "it's", "c")]
    return town.simulate(tmp_path_factory.mktemp("small"), people).path


def test_the_atlas_has_a_page_for_each_person(process, small_run, tmp_path):
    process("exportatlas", RUN=small_run, PEOPLE="a; it's", OUTPUT=tmp_path / "atlas.pdf")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "atlas.pdf").read_bytes())) == 2


def test_the_atlas_names_an_unknown_person_and_leaves_the_earlier_file(process, small_run, tmp_path):
    process("exportatlas", RUN=small_run, PEOPLE="a", OUTPUT=tmp_path / "atlas.pdf")
    earlier = (tmp_path / "atlas.pdf").read_bytes()
    with pytest.raises(QgsProcessingException, match="no agent nobody"):
        process("exportatlas", RUN=small_run, PEOPLE="a;nobody", OUTPUT=tmp_path / "atlas.pdf")
    assert (tmp_path / "atlas.pdf").read_bytes() == earlier


def test_the_walkers_move_in_the_gif_and_in_the_frames(process, small_run, tmp_path):
    files = {"OUTPUT": tmp_path / "day.gif", "FRAMES": tmp_path / "frames"}
    process("exportanimation", RUN=small_run, FROM="07:52", UNTIL="07:55", STEP=60, WIDTH=800, **files)
    in_gif = [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(files["OUTPUT"]))]
    on_disk = [Image.open(file).convert("RGB") for file in sorted(files["FRAMES"].iterdir())]
    for frames in (in_gif, on_disk):
        assert [frame.width for frame in frames] == [800] * 3
        maps = [frame.crop((0, 70, 800, 500)) for frame in frames]  # without the clock
        assert ImageChops.difference(maps[0], maps[2]).getbbox()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"UNTIL": "06:00"}, "end after it starts"),
        ({"UNTIL": "24:00", "STEP": 1}, "shorten it"),
        ({"FROM": "dawn"}, "From"),
    ],
)
def test_an_impossible_animation_is_refused(process, small_run, values, message):
    with pytest.raises(QgsProcessingException, match=message):
        process("exportanimation", RUN=small_run, **values)


def test_a_cancelled_animation_leaves_the_earlier_file(process, small_run, tmp_path):
    process("exportanimation", RUN=small_run, STEP=1800, WIDTH=300, OUTPUT=tmp_path / "day.gif")
    earlier = (tmp_path / "day.gif").read_bytes()
    feedback = QgsProcessingFeedback()
    feedback.progressChanged.connect(feedback.cancel)
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        process("exportanimation", feedback, RUN=small_run, OUTPUT=tmp_path / "day.gif")
    assert (tmp_path / "day.gif").read_bytes() == earlier


def test_an_exported_project_opens_ready_to_play_from_another_folder(process, sample_run, tmp_path):
    files = {"OUTPUT": "run.gpkg", "PROJECT": "venice.qgz", "IMAGE": "map.png"}
    process(
        "exportrun", RUN=sample_run.path, **{key: tmp_path / "here" / name for key, name in files.items()}
    )
    there = shutil.move(tmp_path / "here", tmp_path / "there")
    project = QgsProject()
    assert project.read(str(there / "venice.qgz"))
    assert all(layer.isValid() and str(there) in layer.source() for layer in project.mapLayers().values())
    assert project.mapLayersByName("People (synthetic)")[0].temporalProperties().isActive()
    assert project.readEntry("TemporalControllerWidget", "/StartDateTime")[0].startswith("1740-06-01T00:00")
    assert QImage(str(there / "map.png")).width() > 2000


def test_export_refuses_a_time_outside_the_run(process, sample_run):
    with pytest.raises(QgsProcessingException, match="ends with day 1"):
        process("exportrun", RUN=sample_run.path, DAY=2)


@pytest.mark.thorough
def test_movingpandas_reads_what_the_algorithm_saves(process, tmp_path):
    import movingpandas

    run = api.run(tmp_path / "run.gpkg", settings=api.Settings(agents=80)).path
    process(
        "exporttrajectories",
        RUN=run,
        EVERY_S=60,
        POINTS=tmp_path / "points.gpkg",
        CSV=tmp_path / "kepler.csv",
    )
    points = gpd.read_file(tmp_path / "points.gpkg")
    tracks = movingpandas.TrajectoryCollection(points, "trajectory_id", t="t")
    assert {str(track.get_start_time())[:19] for track in tracks} == {"1740-06-01 00:00:00"}
    assert (len(tracks), len((tmp_path / "kepler.csv").read_text().splitlines())) == (80, len(points) + 1)
