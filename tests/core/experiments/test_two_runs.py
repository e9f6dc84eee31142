"""Any two runs of one city can be compared."""

import shutil

import pyogrio
import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.loop_town import ENDS, LONG_WAY, SHORT_WAY
from venice_sim.venice_sim_plugin.core.experiments.comparison_file import read_comparison
from venice_sim.venice_sim_plugin.core.experiments.measures import figures_of, measures_of_file
from venice_sim.venice_sim_plugin.core.tables import geometry


def commute(folder, streets, people=1, **settings):
    """Each person walks from one end of the town to the other, and back, once a day."""
    folder.mkdir()
    personas = [town.persona(f"p{number}", home=(0, 5), shops=((400, 5),)) for number in range(people)]
    return town.simulate(folder, personas, streets=streets, **settings).path


def streets_of(comparison):
    return pyogrio.read_dataframe(comparison.path, layer="difference_1")


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    return commute(tmp_path_factory.mktemp("runs") / "open", town.network(SHORT_WAY, LONG_WAY, *ENDS))


def test_a_closure_moves_people_and_no_interval_is_pretended(baseline, closure, tmp_path):
    closed = commute(tmp_path / "closed", town.network(SHORT_WAY, LONG_WAY, *ENDS), scenario=str(closure))
    comparison = api.compare_runs(baseline, closed, tmp_path / "out.gpkg", other_name="closed")
    streets = streets_of(comparison)
    walks = streets.baseline[0]
    assert list(streets.delta) == [-walks, walks, 0, 0]
    assert list(streets.change) == ["fewer", "more", "unchanged", "unchanged"]
    assert streets[["low", "high"]].isna().all(axis=None)
    assert (comparison.title, comparison.seeds) == ("closed against run", 1)
    assert comparison.summary == "More footfall on 0.4 km of street, less on 0.2 km."
    assert {figure[3:6] for figure in comparison.figures} == {(None, None, False)}
    (walked,) = [figure for figure in comparison.figures if figure.label.startswith("Kilometres")]
    assert walked.difference == pytest.approx(0.2 * walks)
    (caution,) = comparison.cautions
    assert "no intervals" in caution

    for pair in ((closed, baseline), (closed, closed)):  # the closure is drawn once, whoever has it
        api.compare_runs(*pair, comparison.path)
        assert len(pyogrio.read_dataframe(comparison.path, layer="scenario_areas_1")) == 1


def test_runs_may_differ_in_streets_days_people_and_coordinate_system(baseline, tmp_path, monkeypatch):
    monkeypatch.setattr(geometry, "utm_zone", lambda *_: "EPSG:32632")
    divided = town.network(
        [(0, 0), (100, 0)], [(100, 0), (130, 0)], [(130, 0), (300, 0)], [(300, 0), (400, 0)]
    )
    other = commute(tmp_path / "other", divided, people=2, days=2)
    assert api.read_run(other).table("streets").crs != api.read_run(baseline).table("streets").crs
    comparison = api.compare_runs(other, baseline, tmp_path / "out.gpkg")
    streets = streets_of(comparison)
    assert list(streets.length) == pytest.approx([100, 30, 170, 100, 400], abs=1)
    assert list(streets.delta) == pytest.approx(list(-streets.baseline / 2), abs=0.05)
    assert streets.baseline[1] >= 4
    assert "1 person and the baseline 2" in comparison.cautions[1]
    assert "a Wednesday, and the baseline 2 days from a Wednesday" in comparison.cautions[2]


def test_two_cities_are_refused(baseline, stored, tmp_path):
    far_street = town.network([(0, 5000), (400, 5000)])
    far = town.simulate(
        tmp_path,
        [town.persona(home=(0, 5005), shops=((400, 5005),))],
        [town.place("x", 50, 4995)],
        far_street,
    )
    for other in (stored, far):
        with pytest.raises(api.InputError, match="different cities"):
            api.compare_runs(baseline, other, tmp_path / "out.gpkg")
    assert not (tmp_path / "out.gpkg").exists()


def test_a_file_has_the_measures_of_an_experiment_and_is_compared_with_one_of_format_1(stored, tmp_path):
    summary = api.run(tmp_path / "new.gpkg", settings=api.Settings(scenario="dinner"))
    run = api.read_run(summary.path)
    assert measures_of_file(run) == figures_of(run, summary, [])["measures"]
    comparison = api.compare_runs(stored.path, run.path, tmp_path / "out.gpkg")
    assert comparison.synthetic
    assert comparison.figures[0][:3] == ("People", 12, summary.agents - 12)
    assert {"land", "scenario_areas_1"} <= set(comparison.layers)


def test_a_file_that_is_no_comparison_is_refused(baseline, tmp_path):
    (tmp_path / "text.gpkg").write_text("no database")
    whole = api.compare_runs(baseline, baseline, tmp_path / "whole.gpkg").path
    (tmp_path / "cut.gpkg").write_bytes(whole.read_bytes()[:20_000])
    shutil.copy(baseline, tmp_path / "run.gpkg")
    for name, cause in {
        "no": "does not exist",
        "text": "damaged",
        "cut": "damaged",
        "run": "is a run",
    }.items():
        with pytest.raises(api.InputError, match=cause):
            read_comparison(tmp_path / f"{name}.gpkg")
