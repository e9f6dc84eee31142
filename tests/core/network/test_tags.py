"""What OpenStreetMap's tags make of a line."""

import pytest

from venice_sim import api
from venice_sim.tests import afloat, town
from venice_sim.tests.tagged import CASES, STREET, prepared, run_case, ways
from venice_sim.venice_sim_plugin.core.base.about import FROZEN

MAIN = ([(0, 0), (100, 0)], STREET)
SIDE = [(100, 0), (100, 80)]
NO_STREET = "line that is no street"


def use_of(tags, assumptions=None):
    """What becomes of a line with these tags, beside a street."""
    network, _ = prepared(ways(MAIN, (SIDE, tags)), assumptions)
    if len(network.lines) == 2:
        return network.lines.means[1]
    assert list(network.left_out.reason) == [NO_STREET]
    return "waterway" if len(network.waterways) else "no street"


@pytest.mark.parametrize(
    ("case", "tag"),
    [("osm_river", "waterway=river"), ("osm_subway", "railway=subway"), ("fence", "barrier=wall")],
)
def test_the_commuter_walks_over_the_bridge_and_the_other_line_is_listed(tmp_path, case, tag):
    run, said = run_case(tmp_path, "commuter.csv", f"{case}.geojson")
    assert set(run.table("trips").length_m.round()) == {919}
    listed = run.table("left_out")[["row_id", "name", "reason"]]
    assert listed.to_numpy().tolist() == [["line-4", tag, NO_STREET]]
    assert f"{tag} (0.3 km)" in said
    assert {"repairs", "waterways", "moorings"}.isdisjoint(run.tables)


def test_a_tagged_ferry_is_ridden_and_the_run_repeats(tmp_path):
    run, _ = run_case(tmp_path, "commuter.csv", "osm_ferry.geojson")
    trips = run.table("trips")
    assert set(trips.length_m[trips.means == "ferry"].round()) == {308}
    walks = trips[(trips.means == "walk") & (trips.length_m > 10)]
    assert list(walks.length_m.round()) == [919]  # the baker sets out before the ferries do
    assert walks.start_s.max() < run.settings.ferries_from_h * town.HOUR
    again = api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path)
    assert again.table("trips").equals(trips)
    assert again.table("streets").equals(run.table("streets"))


def test_the_log_says_when_the_limit_shuts_a_ferry():
    layer = api.read_table(CASES / "osm_ferry.geojson", "network")
    assert (
        "shuts 1 ferry ride from one landing to the next. Raise it to 308"
        in (prepared(layer, ferry_limit_m=300)[1])
    )
    assert "shuts" not in prepared(layer, ferry_limit_m=308)[1]


@pytest.mark.parametrize(
    ("tags", "use"),
    [
        ({"highway": "motorway"}, "no street"),
        ({"highway": "construction", "foot": "yes"}, "no street"),
        ({"highway": "primary", "foot": "no"}, "no street"),
        ({"highway": "service", "access": "private"}, "no street"),
        ({"highway": "service", "access": "private", "foot": "yes"}, "walk"),
        ({"highway": "service", "area": True}, "no street"),
        ({"highway": "pedestrian", "area": "yes"}, "walk"),
        ({"highway": "residential", "railway": "tram"}, "walk"),
        ({"route": "ferry", "foot": "no"}, "no street"),
        ({"route": "bus"}, "no street"),
        ({"waterway": "canal"}, "waterway"),
        ({"waterway": "canal", "tunnel": "culvert"}, "no street"),
        ({"fclass": "track_grade2"}, "walk"),
        ({"fclass": "motorway_link"}, "no street"),
        ({"highway": ["footway", "steps"]}, "walk"),
        ({"highway": "['footway', 'steps']", "access": "nan"}, "walk"),
        ({"highway": "service", "access": "['yes', 'private']"}, "no street"),
        ({"highway": "(2:Footway,steps)"}, "walk"),
        ({"highway": "path", "other_tags": '"note"=>"a \\"b\\"","foot"=>"no"'}, "no street"),
        ({"tags": {"route": "ferry"}}, "ferry"),
        ({"tags": '{"highway": "steps"}'}, "walk"),
        ({"osm_id": "7", "piste:type": "nordic"}, "no street"),
        ({"name": "Drawn by the historian"}, "walk"),
        ({"osm_id": "7", "Type": "ferry"}, "ferry"),
    ],
)
def test_tags_decide_however_they_are_saved(tags, use):
    assert use_of(tags) == use


def test_a_layer_of_ones_own_may_mean_something_else_by_such_columns():
    own = {"route": "de Berne", "access": "private", "railway": "yes", "layer": 2, "osm_id": 7}
    network, said = prepared(ways((MAIN[0], own), (SIDE, own | {"layer": 1})))
    assert (list(network.lines.means), len(network.left_out)) == (["walk", "walk"], 0)
    assert "street_tags.csv" not in said


def test_the_table_can_be_edited_and_an_empty_one_walks_everything():
    rows = "tags;use\nhighway=residential;walk\nkind=chemin de fer;no street\nkind=bac + year=1832;ferry\n"
    own = api.Assumptions(texts={"street_tags.csv": rows})
    assert use_of({"Kind": "Chemin de fer"}, own) == "no street"
    assert use_of({"kind": "bac", "year": 1832}, own) == "ferry"
    assert use_of({"railway": "subway"}, api.Assumptions(FROZEN / "assumptions")) == "walk"
    with pytest.raises(api.InputError, match=r"street_tags.csv, line 2: .*'railway' is no tag such as"):
        use_of({}, api.Assumptions(texts={"street_tags.csv": "tags,use\nrailway,no street\n"}))


def test_a_layer_with_no_street_is_refused_by_what_it_holds(tmp_path):
    with pytest.raises(api.InputError, match=r"its lines are railway=rail \(0.1 km\)"):
        prepared(ways((SIDE, {"railway": "rail"})))
    with pytest.raises(api.InputError, match=r"These are polygons; centre lines are needed.*skeleton"):
        run_case(tmp_path, "alone.csv", "street_polygons.geojson")


def test_names_are_kept_through_every_step():
    layer = ways((MAIN[0], STREET | {"name": ["Corn Hill", "Cheapside"]}), (SIDE, STREET))
    twice, _ = prepared(prepared(layer)[0].lines)
    assert list(twice.lines["name"]) == ["Corn Hill; Cheapside", ""]


@pytest.mark.parametrize(
    ("between", "pieces"),
    [
        (([(101, -9), (101, 9)], {"barrier": "wall"}), 2),
        (([(100, 0), (102, 0)], {"highway": "service", "access": "private"}), 2),
        (([(101, -9), (101, 9)], {"boundary": "administrative"}), 1),
    ],
)
def test_no_gap_is_joined_through_a_wall_or_along_a_closed_way(between, pieces):
    network, _ = prepared(ways(MAIN, ([(102, 0), (200, 0)], STREET), between), link_pieces_m=20)
    assert len(network.components) == pieces


@pytest.mark.parametrize("level", [{"bridge": "yes"}, {"tunnel": "T"}, {"layer": "-1"}])
@pytest.mark.parametrize(
    "below",
    [
        [[(30, -50), (30, 50)]],
        [[(50, -50), (50, 0), (50, 50)]],
        [[(30, -50), (30, 0)], [(30, 0), (30, 50)]],
        [[(30, -50), (30, -2)]],
    ],
    ids=["crossing", "common vertex", "split there", "ending there"],
)
def test_a_bridge_or_tunnel_is_not_joined_to_what_it_passes(level, below):
    def pieces(tags):
        layer = ways(([(0, 0), (50, 0), (100, 0)], STREET | tags), *((path, STREET) for path in below))
        return len(prepared(layer, node_crossings=True)[0].components)

    assert (pieces(level), pieces({"bridge": "no"})) == (2, 1)


def test_a_bridge_is_joined_where_it_ends_and_where_steps_lead_up_to_it():
    bridge = ([(50, 2), (50, 30), (50, 60)], STREET | {"bridge": "yes"})
    network, _ = prepared(ways(MAIN, bridge, ([(50, 30), (70, 30)], {"highway": "steps"})))
    assert (len(network.components), list(network.repairs.change)) == (1, ["undershoot"])


def test_no_door_opens_onto_a_tunnel_under_the_house(tmp_path):
    tunnel = ([(0, 0), (0, 30), (300, 30), (300, 0)], STREET | {"tunnel": "yes"})
    streets = ways(([(0, 0), (300, 0)], STREET), tunnel)
    run = town.simulate(tmp_path, [town.persona(home=(100, 25), shops=[(200, 25)])], streets=streets)
    assert town.local(run.table("trips").geometry[0]) == [(100, 25), (100, 0), (200, 0), (200, 25)]


def test_boats_follow_the_tagged_waterways_unless_others_are_given(tmp_path):
    streets = [(town.local(shape), STREET) for shape in afloat.streets().geometry]
    quay = ([(700, 28), (700, 4)], {"man_made": "pier"})
    layer = ways(*streets, quay, ([(0, 0), (808, 0)], {"waterway": "canal", "name": "Mill Cut"}))
    assert list(api.prepare_waterways(layer).lines["name"]) == ["Mill Cut"]
    assert list(api.prepare_waterways(afloat.streets(), lines=layer).lines["name"]) == ["Mill Cut"]
    drawn = afloat.shapes(afloat.line((0, 1), (808, 1)), name=["My Cut"])
    assert list(api.prepare_waterways(layer, lines=drawn).lines["name"]) == ["My Cut"]

    people = town.layer([afloat.person("g", "gondolier", (700, 20)), afloat.rich_commuter()])
    places = town.layer([town.place("shut", 50, 35, access="private")])
    run = api.read_run(api.run(tmp_path / "run.gpkg", network=layer, merchants=people, places=places).path)
    assert list(run.table("waterways")["name"]) == ["Mill Cut"]
    assert len(run.table("boats")) == 1


def test_the_log_names_the_settings_that_would_mend_more():
    crossing = ([(70, -50), (70, 50)], {})
    _, said = prepared(ways((MAIN[0], {}), ([(20, 2), (20, 60)], {}), ([(50, 4), (50, 60)], {}), crossing))
    assert "With gap_m at 5, there would be 2 components" in said
    assert "At 1 place, two streets cross with no common vertex" in said
