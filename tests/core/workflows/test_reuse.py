"""A second run uses the prepared register and streets again, but only if nothing behind them has changed."""

import hashlib
import os
import shutil

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY, find_files
from venice_sim.venice_sim_plugin.core.workflows import pipeline

REUSED = "The data are unchanged, so the prepared register and streets are used again."


@pytest.fixture
def run(tmp_path):
    """Makes a run of a small town from files, and returns it with all that was said."""
    rows = [town.row("Zuanne Rossi", 100, trade="PISTOR"), town.row("Piero Bon", 300), town.row(None, 500)]
    town.raw_register(*rows).to_file(tmp_path / "register.shp")
    town.high_street().to_file(tmp_path / "streets.geojson")
    count = iter(range(99))

    def make(**arguments):
        feedback, said = town.messages()
        files = {"register": tmp_path / "register.shp", "network": tmp_path / "streets.geojson"}
        fields = {"trade": "PP_Bottega", "class": "PP_Functio"}
        arguments = files | {"reuse": True, "fields": fields} | arguments
        summary = api.run(tmp_path / f"run-{next(count)}.gpkg", feedback=feedback, **arguments)
        return api.read_run(summary.path), said

    return make


@pytest.mark.filterwarnings("ignore")
def test_a_second_run_prepares_nothing_and_is_the_same_with_the_same_messages(run, monkeypatch):
    run()
    settings = api.Settings(seed=5, days=2)
    fresh, said_fresh = run(settings=settings, reuse=False)
    monkeypatch.setattr(pipeline, "prepare", None)
    again, said_again = run(settings=settings)

    town.assert_same_tables(fresh, again)
    for entry in ("inputs", "input_rows", "input_hashes"):
        assert again.info[entry] == fresh.info[entry]
    said_again.remove(REUSED)
    assert said_again == said_fresh
    assert any(message.startswith("Left out") for message in said_fresh)


@pytest.mark.filterwarnings("ignore")
def test_an_edit_is_seen_even_in_a_file_beside_the_input_and_with_its_old_date(run, tmp_path):
    run()
    attributes = tmp_path / "register.dbf"
    before = attributes.stat()
    attributes.write_bytes(attributes.read_bytes().replace(b"Piero", b"Marco"))
    os.utime(attributes, ns=(before.st_atime_ns, before.st_mtime_ns))
    edited, said = run()
    assert REUSED not in said
    assert "Marco Bon" in set(edited.table("agents").name)


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore")
def test_other_settings_assumptions_files_or_tables_are_prepared_afresh(run, tmp_path):
    trades = api.Assumptions().texts["trades.csv"].replace("baker", "breadmaker")
    for change in (
        {"settings": api.Settings(link_threshold=0.9)},
        {"assumptions": api.Assumptions(texts={"trades.csv": trades})},
        {"network": shutil.copy(tmp_path / "streets.geojson", tmp_path / "other.geojson")},
        {"network": town.high_street(1000)},
    ):
        run()
        assert REUSED not in run(**change)[1]
        assert REUSED in run(**change)[1]


@pytest.mark.filterwarnings("ignore")
def test_a_file_beside_an_input_that_cannot_be_read_only_prevents_the_reuse(run, monkeypatch):
    run()

    def locked(*_):
        raise PermissionError

    monkeypatch.setattr(hashlib, "file_digest", locked)
    assert REUSED not in run()[1]


def test_a_mix_with_the_sample_city_is_still_refused_after_it_was_asked_for_by_name(tmp_path):
    register = api.read_table(find_files(SAMPLE_CITY, frozenset())["register"]).drop(columns="synthetic")
    given = {"register": register, "reuse": True, "settings": api.Settings(agents=3)}
    api.run(tmp_path / "named.gpkg", data=SAMPLE_CITY, **given)
    with pytest.raises(api.InputError, match="sample"):
        api.run(tmp_path / "unnamed.gpkg", **given)
