"""Tiny towns for tests. Coordinates are metres from a point in UTM zone 33, far from Venice."""

import sqlite3
from contextlib import closing
from itertools import pairwise

import geopandas as gpd
import pandas as pd
import shapely

from venice_sim import api
from venice_sim.venice_sim_plugin.core.config.vocabulary import NO_CHOICE
from venice_sim.venice_sim_plugin.core.engine.mind import Answer
from venice_sim.venice_sim_plugin.core.register.homes import shops_text

CRS, EAST, NORTH = "EPSG:32633", 300_000, 5_025_000  # near enough to Venice to have its assumptions
WORKDAY = "05:00-08:00 HOME; 08:00-12:00 SHOP; 12:00-15:00 FREE_TIME; 15:00-18:00 SHOP; 18:00-22:00 HOME"
HOUR = 3600
NOT_COMPARED = {"run", "layer_styles"}


PLAIN = {"jitter_min": 0, "customs": "off", "late_share": 0, "ferry_fare": 0}


def point(x, y=0):
    return shapely.Point(EAST + x, NORTH + y)


def local(shape):
    """A shape's coordinates, as the tests write them."""
    return [(round(x - EAST, 1), round(y - NORTH, 1)) for x, y in shapely.get_coordinates(shape)]


def network(*streets, ferries=()):
    rows = [("road", path) for path in streets] + [("traghetto", path) for path in ferries]
    lines = [shapely.LineString([point(*xy) for xy in path]) for _, path in rows]
    return gpd.GeoDataFrame({"Type": [kind for kind, _ in rows]}, geometry=lines, crs=CRS)


def high_street(length=2000):
    return network(*pairwise((x, 0) for x in range(0, length + 1, 100)))


def row(tenant, x, y=5, trade=None, kind="BOTTEGA", **more):
    return {
        "ten_name": tenant,
        "function": more.pop("function", kind.lower()),
        "PP_Bottega_STD": trade,
        "PP_Function_TOP": kind,
        "PP_Function_MID": more.pop("uses", kind),
        "parish_std": more.pop("parish", "A"),
        "sestiere": more.pop("sestiere", "North"),
        "geometry": None if x is None else point(x, y),
    } | more


def house(tenant, x, y=5, **more):
    return row(tenant, x, y, kind="CASA", **more)


def raw_register(*rows):
    return gpd.GeoDataFrame([{"uid": f"r{n}"} | row for n, row in enumerate(rows, 1)], crs=CRS)


def register(*rows):
    return api.read_register(raw_register(*rows))


def persona(agent_id="a", home=(0, 5), shops=((280, 5),), routine=WORKDAY, **more):
    degrees = gpd.GeoSeries([point(*xy) for xy in shops], crs=CRS).to_crs(4326)
    cells = {"agent_id": agent_id, "name": "Anzolo Belato", "trade": "barber", "routine": routine}
    return cells | {"shops": shops_text(shapely.get_coordinates(degrees)), "geometry": point(*home)} | more


def place(place_id, x, y=-5, kind="hospitality", **more):
    return {"place_id": place_id, "label": place_id, "kind": kind, "geometry": point(x, y)} | more


def layer(rows):
    return gpd.GeoDataFrame(list(rows), crs=CRS)


def simulate(folder, personas, places=None, streets=None, mind=None, **settings):
    """A run in which, unless asked, nobody's clock is off, and there are no customs or fares."""
    summary = api.simulate(
        layer(personas),
        high_street() if streets is None else streets,
        layer(places or [place("shut", 50, access="private")]),
        folder / "run.gpkg",
        mind=mind,
        settings=api.Settings(**PLAIN | settings),
    )
    return api.read_run(summary.path)


def timeline(run):
    rows = pd.concat([run.table("stays"), run.table("trips")])
    return rows.sort_values(["agent_id", "start_s"], ignore_index=True)


def visits(run):
    return run.table("stays").query("mode == 'AT_DETOUR'").sort_values(["agent_id", "start_s"])


class Listening:
    """A mind that keeps its questions. It takes the first option whenever `accepts` says so."""

    def __init__(self, accepts=lambda question: False):
        self.questions, self._accepts = [], accepts

    def decide(self, questions):
        self.questions += questions
        return [Answer(q.places[0].place_id if self._accepts(q) else NO_CHOICE, "test") for q in questions]


def eager():
    return Listening(lambda question: True)


def messages():
    """A feedback, and the list of all that it is told."""
    said = []
    return api.Feedback(info=said.append, warn=said.append), said


def as_stored(run):
    """The definitions and the rows from which a run's tables are read, as SQLite holds them."""
    with closing(sqlite3.connect(run.path)) as db:
        schema = db.execute("SELECT type, name, sql FROM sqlite_master ORDER BY name").fetchall()
        tables = {name for kind, name, _ in schema if kind == "table"} - NOT_COMPARED
        own = [name for name in tables if not name.startswith(("gpkg_", "rtree_", "sqlite_"))]
        rows = {name: db.execute(f'SELECT * FROM "{name}"').fetchall() for name in own}
        shapes = set(
            db.execute("SELECT * FROM gpkg_geometry_columns JOIN gpkg_spatial_ref_sys USING (srs_id)")
        )
    return schema, shapes, rows


def assert_same_tables(one, other):
    assert set(one.tables) == set(other.tables)
    are_stored_alike = as_stored(one) == as_stored(other)  # then it is enough that one of them can be read
    for name in set(one.tables) - NOT_COMPARED:
        table = one.table(name)
        if not are_stored_alike:
            pd.testing.assert_frame_equal(table, other.table(name), obj=name)
