"""What the player's file holds. tests/player drives it in a browser."""

import base64
import json
import re
import zipfile
import zlib

import numpy as np
import pandas as pd
import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tools.package import build
from venice_sim.venice_sim_plugin.core.base.about import ROOT
from venice_sim.venice_sim_plugin.core.base.errors import Cancelled, InputError
from venice_sim.venice_sim_plugin.core.base.text import split_ids
from venice_sim.venice_sim_plugin.core.player.assets import FOLDER
from venice_sim.venice_sim_plugin.core.player.page import write_player
from venice_sim.venice_sim_plugin.core.player.sampling import people_shown
from venice_sim.venice_sim_plugin.core.player.withholding import Withholding


def contents_of(path):
    letters = re.search(r'id="contents"[^>]*>([^<]*)', path.read_text("utf-8"))[1]
    return json.loads(zlib.decompress(base64.b64decode(letters)))


def all_text_of(path):
    return path.read_text("utf-8") + json.dumps(contents_of(path), ensure_ascii=False)


def column(packed):
    return [packed["values"][number] for number in packed["numbers"]]


@pytest.fixture
def small_run(tmp_path):
    return town.simulate(tmp_path, [town.persona()])


def test_a_run_gives_the_same_bytes_and_no_path_of_this_computer(sample_run, tmp_path):
    first = write_player(sample_run, tmp_path / "one.html")
    second = write_player(api.read_run(sample_run.path), tmp_path / "other.html")
    assert first.path.read_bytes() == second.path.read_bytes()
    assert first.size_bytes == first.path.stat().st_size
    assert "522 people over 1 day" in str(first) and "contains rows of the register" in str(first)
    assert "sample:" not in str(first)
    text = all_text_of(first.path)
    assert [path for path in (ROOT, sample_run.path.parent, tmp_path) if str(path) in text] == []


def test_a_correction_has_its_mark_and_note(tmp_path):
    register = town.raw_register(town.row("Zuane Ponte", 100, trade="BARBIER"))
    corrections = pd.DataFrame([{"row_id": "r1", "what": "trade", "value": "baker", "note": "By his will."}])
    summary = api.run(
        tmp_path / "run.gpkg", register=register, network=town.high_street(), corrections=corrections
    )
    page = write_player(api.read_run(summary.path), tmp_path / "page.html").path
    (profile,) = map(dict, column(contents_of(page)["people"]["profile"]))
    assert list(profile) == ["corrected", "archival", "inferred", "generated"]
    assert profile["corrected"] == [["Trade", "baker"], ["Note", "By his will."]]
    assert ["Trade", "BARBIER"] in profile["archival"]
    assert all(f'<template id="mark-{mark}">' in page.read_text("utf-8") for mark in profile)


def test_it_says_first_that_the_page_will_contain_rows(small_run, tmp_path):
    said = []
    feedback = api.Feedback(info=said.append, warn=said.append, on_progress=said.append)
    write_player(small_run, tmp_path / "page.html", feedback=feedback)
    assert "will contain rows of the register" in said[0] and "--no-register-rows" in said[0]
    said.clear()
    written = write_player(small_run, tmp_path / "page.html", register_rows=False, feedback=feedback)
    assert said == sorted(said) and said[-1] == 1
    assert "rows are left out" in str(written)


@pytest.mark.thorough_after_first
@pytest.mark.parametrize("run_name", ["inhabited", "stored"])
def test_without_rows_no_owner_address_rent_or_wording_is_in_the_file(request, run_name, tmp_path):
    run = request.getfixturevalue(run_name)
    rows = run.table("register_rows")
    cells = {cell.lower() for name in ("owner", "address", "function") for cell in rows[name] if " " in cell}
    remaining = " ".join(
        [*run.table("agents").name, *run.table("places").query("source != 'register'").label]
    )
    cells = {cell for cell in cells if cell not in remaining.lower()}

    def quoted(register_rows):
        page = write_player(run, tmp_path / "page.html", register_rows=register_rows, most_people=300).path
        contents = contents_of(page)
        del contents["ground"]  # whose names come from the parishes and the landmarks
        text = " ".join(set(re.findall(r'"([^"]*)"', json.dumps(contents, ensure_ascii=False).lower())))
        return {cell for cell in cells if cell in text}, re.findall(r"\d+ ducats", text), contents

    found, rents, _ = quoted(register_rows=True)
    assert len(found) > 20
    assert rents or run_name == "stored"  # which gives its rents no unit
    found, rents, contents = quoted(register_rows=False)
    assert (found, rents) == (set(), [])
    assert contents["people"]["rows"]["values"] == contents["people"]["links"]["values"] == [[]]
    assert set(contents["names"]) <= set(run.table("agents").name)


@pytest.fixture(scope="module")
def withholding(tmp_path_factory):
    register = town.raw_register(
        town.row("Zuane Ponte", 100, owner_name="Alvise Donà", place="in calle", an_rendi="12"),
        town.row("Marco Bon", 200, owner_name="Zuane Ponte", place="calle del Forno", an_rendi="40"),
        town.row("Piero Rosso", 300, owner_name="Scuola", place="ponte", an_rendi="2", parish="Calle Longa"),
    )
    path = tmp_path_factory.mktemp("town") / "run.gpkg"
    return Withholding(api.read_run(api.run(path, register=register, network=town.high_street()).path))


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("Marco Bon: I owe 12 ducats to ALVISE DONA.", "Marco Bon: I owe […] ducats to […]."),
        ("Marco Bon: I am 40, and come on day 2, at 12:12 sharp.", None),
        ("Marco Bon: I live in Calle Longa, near the bridge.", None),
        ("Marco Bon: A lantern in Calle del Forno would help.", "Marco Bon: A lantern […] would help."),
        (
            "Zuane Ponte: Good day.\nMarco Bon: I pay Zuane Ponte.",
            "Zuane Ponte: Good day.\nMarco Bon: I pay […].",
        ),
    ],
)
def test_a_conversation_loses_only_the_registers_words(withholding, said, shown):
    assert withholding.conversation(said) == (shown or said)


def test_a_sample_counts_days_and_takes_whole_households(inhabited):
    shown, others = people_shown(inhabited, 1000)
    assert 480 < len(shown) <= 500  # for two days
    assert {one["household_id"] for one in shown}.isdisjoint(one["household_id"] for one in others)
    fewer, _ = people_shown(inhabited, 300)
    assert all(one in shown for one in fewer)
    fewest, _ = people_shown(inhabited, 1)
    assert len({one["household_id"] for one in fewest}) == 1


def test_a_sample_says_so_and_keeps_every_boat_that_its_people_are_in(inhabited, tmp_path):
    written = write_player(inhabited, tmp_path / "page.html", most_people=1500)
    words = f"this is a sample: {written.people} of its {len(inhabited.table('agents')):,} people"
    assert words in str(written) and words in written.path.read_text("utf-8")

    contents = contents_of(written.path)
    shown = set(column(contents["people"]["id"]))
    name_of = inhabited.table("agents").set_index("agent_id").name
    expected = [
        (voyage.start_s, name_of[voyage.agent_id], [name_of[one] for one in split_ids(voyage.aboard)])
        for voyage in inhabited.table("voyages").itertuples()
        if shown & {voyage.agent_id, *split_ids(voyage.aboard)}
    ]
    voyages, names = contents["voyages"], contents["names"]
    kept = [
        (start_s, names[boatman], [names[one] for one in aboard])
        for start_s, boatman, aboard in zip(
            np.cumsum(voyages["start"]), voyages["boatman"], voyages["aboard"], strict=True
        )
    ]
    assert sorted(kept) == sorted(expected)
    assert max(voyages["boatman"]) >= len(shown)  # someone is rowed by a boatman who is only named


@pytest.mark.parametrize(
    ("name", "options", "refusal"),
    [
        ("mine.html", {}, "is not a page made by Venice Sim"),
        ("page.pdf", {}, "End it with .html"),
        ("page.html", {"most_people": 0}, "Give 1 or more"),
    ],
)
def test_bad_input_is_refused_before_any_work(small_run, tmp_path, name, options, refusal):
    (tmp_path / "mine.html").write_text("<p>My article")
    feedback, said = town.messages()
    with pytest.raises(InputError, match=refusal):
        write_player(small_run, tmp_path / name, feedback=feedback, **options)
    assert said == []
    assert (tmp_path / "mine.html").read_text() == "<p>My article"


def test_a_cancelled_page_leaves_no_file(small_run, tmp_path):
    shares = [0]
    feedback = api.Feedback(on_progress=shares.append, cancelled=lambda: shares[-1] > 0.5)
    with pytest.raises(Cancelled):
        write_player(small_run, tmp_path / "page.html", feedback=feedback)
    assert list(tmp_path.glob("*.html")) == []


def test_the_zip_holds_every_file_of_the_page(tmp_path):
    with zipfile.ZipFile(build(tmp_path)) as archive:
        zipped = set(archive.namelist())
    assert {f"venice_sim/templates/player/{path.name}" for path in FOLDER.iterdir()} <= zipped
