"""The part of building a run that finds its waterways and moorings, and gives boatmen their berths."""

from collections.abc import Mapping

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.text import counted
from ..boats.berths import find_berths, find_crossings
from ..boats.dispatch import Harbour
from ..boats.water import Water
from ..config.context import RunContext
from ..config.scenario import CANALS, LOW_BRIDGES
from ..config.setting_specs import ON
from ..engine.timed_network import TimedNetwork
from ..network.moorings import find_moorings
from ..population.own_shops import shapes_of_shops
from ..register.place_details import FROM_REGISTER
from ..tables.frames import text
from ..tables.geometry import xy


def has_boatmen(personas: pd.DataFrame, context: RunContext) -> bool:
    """Whether boats are switched on, and anyone takes part who rows one."""
    if context.settings.boats != ON or context.assumptions.boats is None:
        return False
    return _count_boatmen(personas, context) > 0


def _count_boatmen(personas: pd.DataFrame, context: RunContext) -> int:
    rowing_roles = [name for name, role in context.assumptions.roles.by_name.items() if role.boat]
    return int(text(personas, "role").isin(rowing_roles).sum())


def moorings_for(
    personas: gpd.GeoDataFrame,
    places: gpd.GeoDataFrame,
    streets: gpd.GeoDataFrame,
    waterways: gpd.GeoDataFrame,
    land: gpd.GeoDataFrame | None,
    context: RunContext,
) -> gpd.GeoDataFrame:
    """The quays, and the water doors of these people and places."""
    shops = gpd.GeoSeries(shapes_of_shops(personas)).get_coordinates().to_numpy()
    buildings = places[~text(places, "kind").isin(["outdoor", "landmark"])]
    boats = context.assumptions.boats
    return find_moorings(
        waterways,
        streets,
        land=land,
        doors=np.concatenate([xy(personas), xy(buildings), shops]),
        landmarks=places[~text(places, "source").isin([FROM_REGISTER, "scenario"])],
        banks=boats.banks if boats else None,
    )


def find_harbour(
    personas: gpd.GeoDataFrame,
    streets: gpd.GeoDataFrame,
    tables: Mapping[str, pd.DataFrame],
    network: TimedNetwork,
    context: RunContext,
) -> Harbour | None:
    """The water, its crossings and the boatmen's berths; None for a run that has no boats."""
    boats = context.assumptions.boats
    if boats is None or "moorings" not in tables or not has_boatmen(personas, context):
        _report_closures(None, context)
        return None
    water = Water(
        waterways=tables["waterways"],
        moorings=tables["moorings"],
        streets=streets,
        land=tables.get("land"),
        network=network,
        banks=boats.banks,
        settings=context.settings,
    )
    _report_closures(water, context)
    roles = context.assumptions.roles.by_name
    crossings = find_crossings(streets, network, water)
    berths = find_berths(personas, roles, crossings, water, boats)
    if ashore := _count_boatmen(personas, context) - len(berths):
        context.feedback.info(f"Too far from a quay to have a boat: {counted(ashore, 'boatman', 'boatmen')}.")
    return Harbour(boats=boats, water=water, crossings=crossings, berths=berths, crs=streets.crs)


def _report_closures(water: Water | None, context: RunContext) -> None:
    """Say what each of the scenario's rules about canals and bridges does to boats."""
    for number, rule in enumerate(context.scenario.rules):
        if rule.closes.isdisjoint([CANALS, LOW_BRIDGES]):
            continue
        if water is None:
            # Low bridges are a small part of high water, which is also meant for runs without boats.
            say = context.feedback.warn if CANALS in rule.closes else context.feedback.info
            say(
                f"'{rule.name}' stops no boats, since the run has none. They need water, and a population "
                "with boatmen, such as everyone."
            )
        elif shut := len(water.shut_chains[number]):
            context.feedback.info(f"Closed to boats by '{rule.name}': stretches of waterway, {shut:,}.")
        else:
            context.feedback.warn(
                f"In the scenario, '{rule.name}' stops no boats: none of its area is theirs."
            )
