"""Waterways, moorings and added crossings."""

import geopandas as gpd
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import afloat, town

WALKER = afloat.person("walker", "clerk", (650, 35), town.WORKDAY, work=(650, -35))


def prepared(**inputs):
    return api.prepare_waterways(afloat.streets(), **{"land": afloat.land()} | inputs)


def test_waterways_keep_to_the_middle_of_the_canals_and_take_their_names():
    lines = prepared(canals=afloat.canals()).lines
    narrow = lines[lines.intersects(afloat.box(400, 100, 408, 101))]
    assert list(narrow["name"]) == ["Rio de San Polo"]
    assert narrow.width_m.iloc[0] == pytest.approx(8, abs=0.3)
    assert lines.distance(town.point(afloat.NARROW_CANAL_X, 100)).min() < 0.5
    assert list(lines["name"][lines.dwithin(town.point(200, 0), 0.5)]) == ["Canal Grande"]
    assert set(lines["name"][lines.dwithin(town.point(200, 247), 2)]) == {""}


@settings(max_examples=10)
@given(width=st.floats(3.5, 60), angle=st.floats(0, 90))
def test_derived_waterways_are_one_network_that_never_touches_the_land(width, angle):
    def turned(layer):
        return layer.set_geometry(layer.rotate(angle, origin=town.point(0)))

    land = turned(afloat.shapes(afloat.box(0, 0, 200, 100), afloat.box(200 + width, 0, 400, 130)))
    lines = api.prepare_waterways(turned(town.network(((20, 50), (380, 50)))), land=land).lines
    assert not lines.intersects(land.union_all()).any()
    assert lines.buffer(0.01).union_all().geom_type == "Polygon"
    assert lines.distance(turned(afloat.shapes(town.point(200 + width / 2, 50))).geometry[0]).min() < 1


def test_a_door_has_a_mooring_only_if_it_stands_on_the_water_with_no_street_between():
    on_the_water, behind_the_quay, inland = town.point(390, 100), town.point(150, 35), town.point(300, 100)
    moorings = prepared(doors=afloat.shapes(on_the_water, behind_the_quay, inland)).moorings
    assert [town.local(point) for point in moorings.query("kind == 'water door'").geometry] == [
        [(399.7, 100)]
    ]
    quays = moorings.query("kind == 'quay'")
    assert quays.distance(afloat.land().boundary.union_all()).max() < 0.5
    assert quays.distance(town.point(150, 25)).min() < 25


def test_own_lines_are_joined_and_may_follow_a_canal_that_has_been_filled_in(tmp_path):
    own = afloat.shapes(
        afloat.line((0, 0), (808, 0)), afloat.line((610, 1), (610, 160)), name=["Wide", "Filled"]
    )
    commuter = afloat.rich_commuter() | {"geometry": town.point(615, 140)}
    people = [commuter, afloat.person("boatman", "boatman", (650, 35))]
    run = afloat.simulate(tmp_path, people, inputs={"waterways": own})
    assert list(run.table("waterways")["name"]) == ["Wide", "Filled"]
    assert run.table("voyages").query("passengers > 0").intersects(afloat.box(605, 90, 615, 91)).sum() == 2


def test_edited_lines_keep_their_ids_and_new_ones_get_others():
    lines = [afloat.line((x, 0), (x + 100, 0)) for x in (0, 100, 200, 300)]
    edited = afloat.shapes(*lines, waterway_id=["W-7", "W-3", "W-3", None])
    assert list(prepared(lines=edited).lines.waterway_id) == ["W-7", "W-3", "W-8", "W-9"]


def test_own_lines_need_no_land():
    water = prepared(land=None, lines=afloat.shapes(afloat.line((0, 21), (808, 21))))
    assert len(water.moorings) > 10


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"land": None}, "need land"),
        ({"land": afloat.shapes(afloat.box(-50, -300, 900, 300))}, "No water was found"),
        ({"land": afloat.shapes(afloat.box(20, 35, 190, 140), afloat.box(210, 35, 390, 140))}, "No water"),
        ({"lines": afloat.canals()}, "is no line"),
        ({"canals": afloat.land()}, "no column 'name'"),
    ],
    ids=["nothing", "a mainland", "blocks of houses", "polygons as lines", "nameless canals"],
)
def test_what_gives_no_waterways_is_refused_with_the_cause(inputs, cause):
    with pytest.raises(api.InputError, match=cause):
        prepared(**inputs)


def with_attested(folder, streets=None, **settings):
    """A run with one attested crossing, whose ends lie in the water and between two corners of the quays."""
    ends = gpd.GeoSeries([town.point(650, 20), town.point(650, -20)], crs=town.CRS).to_crs(4326)
    cells = ",".join(map(str, shapely.get_coordinates(ends).ravel()))
    header = api.Assumptions().texts["crossings.csv"].splitlines()[0]
    summary = api.simulate(
        town.layer([WALKER]),
        afloat.streets() if streets is None else streets,
        town.layer([town.place("shut", 50, 35, access="private")]),
        folder / "run.gpkg",
        settings=api.Settings(**town.PLAIN | settings),
        assumptions=api.Assumptions(texts={"crossings.csv": f"{header}\nSan Tomà,there,{cells},p. 345\n"}),
    )
    return api.read_run(summary.path)


def test_an_attested_crossing_joins_the_streets_with_its_source_and_is_taken(tmp_path):
    run = with_attested(tmp_path)
    (crossing,) = api.footfall(run).crossings.itertuples()
    assert (crossing.crossing, crossing.source, crossing.position) == ("San Tomà", "p. 345", "inferred")
    assert town.local(crossing.geometry) == [(650, 28), (650, -28)]
    assert crossing.passengers == 2
    town.assert_same_tables(run, api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path))


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    "settings", [{"crossings_off": "san toma"}, {"attested_crossings": False}, {"preset": "published"}]
)
def test_it_can_be_switched_off_even_in_the_streets_of_an_earlier_run(tmp_path, settings):
    earlier_streets = with_attested(tmp_path).table("streets")
    for streets in (None, earlier_streets):
        assert set(with_attested(tmp_path, streets, **settings).table("streets").means) == {"walk"}


def test_switching_off_a_crossing_that_does_not_exist_is_refused(tmp_path):
    with pytest.raises(api.InputError, match=r"'San Tommaso', which is no crossing.*San Tomà"):
        with_attested(tmp_path, crossings_off="San Tommaso")


def test_a_drawn_crossing_that_ends_far_from_any_street_is_listed(tmp_path):
    drawn = afloat.shapes(afloat.line((650, 20), (650, -20)), afloat.line((700, 20), (700, -150)))
    run = afloat.simulate(tmp_path, [WALKER], inputs={"crossings": drawn})
    assert list(run.table("streets").query("position == 'drawn'").crossing) == ["Crossing 1"]
    assert list(run.table("left_out").row_id) == ["Crossing 2"]


@pytest.mark.parametrize(
    ("far_end", "warning"),
    [((700, -150), "Mio is not in the run"), ((600, 120), "Mio runs mostly over land")],
)
def test_a_crossing_that_is_drawn_amiss_is_warned_of(tmp_path, far_end, warning):
    warnings = []
    drawn = afloat.shapes(afloat.line((700, 30), far_end), Nome=["Mio"])
    afloat.simulate(
        tmp_path, [WALKER], inputs={"crossings": drawn}, feedback=api.Feedback(warn=warnings.append)
    )
    assert warning in " ".join(warnings)


def test_venices_crossings_are_not_added_elsewhere(tmp_path, sample_run):
    for run in (sample_run, afloat.simulate(tmp_path, [WALKER])):
        assert set(run.table("streets").crossing) == {""}
        assert "crossing" not in " ".join(run.table("left_out").reason)
