"""Streets with OpenStreetMap's tags, and the small inputs from other cities, for tests."""

from pathlib import Path

import shapely

from venice_sim import api
from venice_sim.tests import town

CASES = Path(__file__).parent / "cases"
OSM_TOWN = Path(__file__).parent / "core/inputs/osm/town.osm"
OSM_TOWN_PBF = OSM_TOWN.with_suffix(".osm.pbf")
STREET = {"highway": "residential"}


def ways(*paths_and_tags):
    """A layer of lines, each given by its path and its tags."""
    return town.layer(
        tags | {"geometry": shapely.LineString([town.point(*xy) for xy in path])}
        for path, tags in paths_and_tags
    )


def prepared(layer, assumptions=None, **settings):
    """The network, and all that was said of it."""
    said = []
    network = api.prepare_network(
        layer,
        settings=api.Settings(**settings),
        assumptions=assumptions,
        feedback=api.Feedback(info=said.append, warn=said.append),
    )
    return network, "\n".join(said)


def run_case(folder, register, network, **arguments):
    """A day without customs on two of the cases, and all that was said of it."""
    said = []
    summary = api.run(
        folder / "run.gpkg",
        register=CASES / register,
        network=CASES / network,
        settings=api.Settings(customs="off"),
        feedback=api.Feedback(info=said.append, warn=said.append),
        **arguments,
    )
    return api.read_run(summary.path), "\n".join(said)
