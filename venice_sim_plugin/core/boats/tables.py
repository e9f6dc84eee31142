"""The run's tables `boats`, `voyages` and `loads`. They are made last, from what really happened."""

from collections.abc import Iterator
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.text import join_ids
from ..config.boats import BoatKind
from ..config.settings import Settings
from ..config.vocabulary import Means
from ..engine.bookings import Bookings
from ..engine.log_tables import times_of
from ..network.graph import as_xy
from ..network.tracing import trace
from .crew import Boatman
from .dispatch import Fleet
from .shipping import Outcome, Shipment


def boat_tables(
    fleet: Fleet, bookings: Bookings, settings: Settings, crs: Any
) -> dict[str, gpd.GeoDataFrame]:
    """The tables by name. One that would be empty is left out."""
    goods_of_load = {shipment.load.load_id: shipment.load.cargo.goods.name for shipment in fleet.shipments}
    rows = [row for boatman in fleet.boatmen for row in _voyages_of(boatman, bookings, goods_of_load)]
    tables = {}
    if fleet.boatmen:
        tables["boats"] = _boats(fleet.boatmen, crs)
    if rows:
        tables["voyages"] = _voyages(pd.DataFrame(rows), settings, crs)
    if fleet.shipments:
        tables["loads"] = _loads(fleet.shipments, crs)
    return tables


def _boats(boatmen: list[Boatman], crs: Any) -> gpd.GeoDataFrame:
    rows = [
        {
            "boat_id": boatman.boat_id,
            "kind": str(boatman.kind),
            "agent_id": boatman.person.agent_id,
            "name": boatman.person.name,
            "mooring_id": boatman.base.place_id,
            "berth": boatman.base.label,
        }
        for boatman in boatmen
    ]
    berths = shapely.points(as_xy([boatman.base.door.at for boatman in boatmen]))
    return gpd.GeoDataFrame(rows, geometry=berths, crs=crs)


def _voyages_of(
    boatman: Boatman, bookings: Bookings, goods_of_load: dict[str, str]
) -> Iterator[dict[str, Any]]:
    """A row for each leg that he rowed."""
    person = boatman.person
    for round_ in bookings.rounds[person.agent_id]:
        if not round_.has_begun:
            continue
        here = boatman.base
        # Any other stage is on foot, or between two moorings that lie at one point of the bank.
        rowed = [stage for stage in round_.stages if stage.is_rowed]
        for stage in rowed:
            there = boatman.base if stage is rowed[-1] else stage.to
            start_s = stage.leave_s
            for leg in stage.route.legs:
                if leg.means != Means.WALK:
                    yield {
                        "boat_id": boatman.boat_id,
                        "kind": _kind_of_voyage(boatman, leg.means),
                        "agent_id": person.agent_id,
                        "name": person.name,
                        "start_s": start_s,
                        "end_s": start_s + leg.seconds,
                        "means": str(leg.means),
                        "doing": stage.doing,
                        "from_id": here.place_id,
                        "from_place": here.label,
                        "to_id": there.place_id,
                        "to_place": there.label,
                        "passengers": len(stage.aboard),
                        "aboard": join_ids(sorted(stage.aboard)),
                        "load_id": stage.load_id,
                        "goods": goods_of_load.get(stage.load_id, ""),
                        "is_home": there is boatman.base,
                        "leg": leg,
                    }
                start_s += leg.seconds
            here = there


def _kind_of_voyage(boatman: Boatman, means: Means) -> str:
    """Ferrymen and boatmen for hire do each other's work, so it is the voyage that counts."""
    if means == Means.FERRY:
        return str(BoatKind.FERRY)
    return str(BoatKind.HIRE if boatman.kind == BoatKind.FERRY else boatman.kind)


def _voyages(table: pd.DataFrame, settings: Settings, crs: Any) -> gpd.GeoDataFrame:
    table = table.sort_values(["start_s", "boat_id"], ignore_index=True)
    points, counts, lengths = trace(table.pop("leg").tolist())
    lines = shapely.linestrings(as_xy(points), indices=np.repeat(np.arange(len(table)), counts))
    # Away from its berth, a boat lies where it has arrived until its next voyage.
    next_start_s = table.groupby("boat_id").start_s.shift(-1, fill_value=0)
    moored_until_s = table.end_s.where(table.pop("is_home"), next_start_s)
    table = table.assign(
        length_m=lengths.round(2),
        moored_until_s=moored_until_s,
        start_time=times_of(table.start_s, settings),
        end_time=times_of(table.end_s, settings),
        moored_until=times_of(moored_until_s, settings),
    )
    return gpd.GeoDataFrame(table, geometry=lines, crs=crs)


def _loads(shipments: list[Shipment], crs: Any) -> gpd.GeoDataFrame:
    rows = []
    for shipment in shipments:
        load = shipment.load
        made = [stage for stage in shipment.stages if stage.is_made]
        is_delivered = shipment.outcome == Outcome.DELIVERED
        rows.append(
            {
                "load_id": load.load_id,
                "cargo": load.cargo.name,
                "goods": load.cargo.goods.name,
                "from_id": load.origin.place_id,
                "from_place": load.origin.label,
                "to_id": load.destination.place_id,
                "to_place": load.destination.label,
                "boat_id": shipment.boatman.boat_id if shipment.boatman else "",
                "carrier_id": shipment.carrier.person.agent_id if shipment.carrier else "",
                "left_s": made[0].leave_s if made else None,
                "arrived_s": made[-1].arrive_s if is_delivered else None,
                "outcome": str(shipment.outcome),
            }
        )
    table = pd.DataFrame(rows).astype({"left_s": "Int64", "arrived_s": "Int64"})
    points = shapely.points(as_xy([shipment.load.destination.door.at for shipment in shipments]))
    return gpd.GeoDataFrame(table, geometry=points, crs=crs)
