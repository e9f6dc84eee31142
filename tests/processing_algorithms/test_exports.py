import re

import pytest
from PIL import Image, ImageChops, ImageSequence
from qgis.core import QgsProcessingException, QgsProcessingFeedback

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
    in_gif = [each.convert("RGB") for each in ImageSequence.Iterator(Image.open(files["OUTPUT"]))]
    on_disk = [Image.open(each).convert("RGB") for each in sorted(files["FRAMES"].iterdir())]
    for frames in (in_gif, on_disk):
        assert [each.width for each in frames] == [800] * 3
        maps = [each.crop((0, 70, 800, 500)) for each in frames]  # without the clock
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


def test_exploring_counts_what_the_register_says_and_keeps_its_text_as_text(process, tmp_path):
    owner = "<script>Ca' Foscari</script>"
    town.raw_register(
        town.row("Piero Rossi", 0, trade="BARBIER", owner_name=owner),
        town.house("Piero Rossi", 40, owner_name=owner),
        town.row("Piero Rossi", 3000, trade="SARTOR", owner_name="Zen", parish="B", sestiere="South"),
        town.row("Nane Bon", 200, trade="BARBIER", uses="CASA,BOTTEGA", owner_name=owner),
        town.row("Marco Polo", 500, kind="CASINO", owner_name="Zen"),
    ).to_file(tmp_path / "register.gpkg")
    found = process("exploreregister", REGISTER=tmp_path / "register.gpkg", OUTPUT=tmp_path / "page.html")
    rows = {
        name: [each.attributes() for each in found[name].getFeatures()] for name in found if name != "OUTPUT"
    }
    assert [each[:2] for each in rows["OWNERS"]] == [[owner, 3], ["Zen", 2]]
    assert rows["TRADES"] == [["barber", "care", 2], ["tailor", "clothing", 1]]
    assert [each[:3] for each in rows["NAMESAKES"]] == [["Piero Rossi", 2, 3]]
    assert rows["HOMES"][:2] == [["Lives at the shop", 1, 0.5], ["Lives elsewhere", 1, 0.5]]
    mapped = [[each[0] for each in rows[name]] for name in ("ECONOMIC", "SOCIAL", "INSTITUTIONAL")]
    assert mapped == [["r1", "r3", "r4"], ["r5"], []]
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "<script>" not in page
    assert "&lt;script&gt;" in page
    assert page.count("<img") >= 7
