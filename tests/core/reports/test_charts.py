"""Charts tell their groups apart, have titles, and count whole people."""

import numpy as np
import pandas as pd
import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.reports.activity_chart import activity_chart, write_chart
from venice_sim.venice_sim_plugin.core.reports.charts import bar_chart, point_map
from venice_sim.venice_sim_plugin.core.reports.methods_results import movement_sections
from venice_sim.venice_sim_plugin.core.reports.spread_chart import spread_chart


@pytest.fixture(scope="module")
def four(tmp_path_factory):
    """Four people, who open their shops an hour after each other."""
    routines = [
        f"05:00-{hour:02}:00 HOME; {hour:02}:00-18:00 SHOP; 18:00-22:00 HOME" for hour in range(7, 11)
    ]
    people = [town.persona(f"p{number}", routine=routine) for number, routine in enumerate(routines)]
    return town.simulate(tmp_path_factory.mktemp("four"), people)


def title_of(figure):
    return figure.texts[0].get_text()


def ticks_in_view(axis):
    low, high = axis.get_view_interval()
    return [tick for tick in axis.get_majorticklocs() if low <= tick <= high]


def test_a_map_of_more_groups_than_colours_draws_each_differently():
    groups = {f"group {number}": np.array([[number, 0.0]]) for number in range(14)}
    (axes,) = point_map(groups, backdrop=np.zeros((1, 2)), title="Groups").axes
    _backdrop, *drawn = axes.collections
    looks = {(dots.get_facecolor().tobytes(), dots.get_paths()[0].vertices.tobytes()) for dots in drawn}
    assert len(looks) == len(groups)


@pytest.mark.parametrize("values", [[], [0], [1, 1]])
def test_the_smallest_counts_have_whole_ticks(values):
    (axes,) = bar_chart(["a"] * len(values), values, title="Few", unit="people").axes
    assert ticks_in_view(axes.xaxis) == [0, 1]


def test_four_people_are_charted_as_whole_people(four):
    figure = activity_chart(api.activity_table(four), four)
    (axes,) = figure.axes
    assert title_of(figure) == "What people are doing: 4 simulated people, 1 June 1740"
    assert ticks_in_view(axes.yaxis) == [0, 1, 2, 3, 4]
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("time of day", "people")


def test_each_chart_of_the_methods_report_says_whom_it_is_of(four):
    charts = {section.title: section.chart for section in movement_sections(four) if section.chart}
    assert len(charts) == 3
    assert all("4 simulated people, 1 June 1740" in title_of(chart) for chart in charts.values())
    legend = charts["Footfall"].axes[0].get_legend()
    assert [label.get_text() for label in legend.get_texts()] == ["Nobody", "Up to 8"]  # four, there and back


def test_the_chart_of_news_counts_whole_people(stored):
    figure = spread_chart(api.spread_of_news(stored), stored)
    assert title_of(figure) == "How news spread among 12 simulated people, 1 June 1740"
    assert all(tick.is_integer() for tick in ticks_in_view(figure.axes[0].yaxis))


def test_a_weighted_sample_is_counted_in_whole_people_who_add_up(stored):
    counts = api.activity_table(stored).set_index("time_s")
    assert all(pd.api.types.is_integer_dtype(dtype) for dtype in counts.dtypes)
    assert set(counts.sum(axis=1)) == {522}
    sampled = counts / 43.5  # each of the 12 stands for so many
    assert (sampled - sampled.round()).abs().max().max() < 1 / 43.5


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml")])
def test_a_chart_is_saved_by_its_ending_and_may_replace_itself(four, tmp_path, ending, start):
    path = tmp_path / f"chart.{ending}"
    for _again in range(2):
        write_chart(api.activity_table(four), four, path)
    assert path.read_bytes().startswith(start)
    if ending == "svg":  # which keeps each text in a comment
        assert four.info["notice"] in path.read_text("utf-8")
