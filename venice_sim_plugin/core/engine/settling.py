"""Settles personas in the city: finds their doors, and lists those who cannot take part."""

from dataclasses import dataclass

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import fold, some, split_ids
from ..config.assumptions import KINDS
from ..config.context import RunContext
from ..config.roles import MERCHANT, Roles
from ..config.routine import Routine
from ..config.settings import Settings
from ..population.casting import ROLE
from ..population.personas import checked_routines
from ..tables.coordinates import WGS84
from ..tables.frames import left_out, located, text, xy
from .city import City
from .person import TRAITS, Person
from .place import Place


@dataclass(frozen=True)
class Population:
    people: list[Person]
    agents: gpd.GeoDataFrame
    shops: gpd.GeoDataFrame
    left_out: gpd.GeoDataFrame


def settle(personas: gpd.GeoDataFrame, city: City, context: RunContext) -> Population:
    settings = context.settings
    feedback = context.feedback
    roles = context.assumptions.roles
    routines = checked_routines(personas, feedback)
    shops = _shops(personas, feedback)
    shop_doors, own_shops = city.network.doors(xy(shops)), shops.groupby("agent_id").indices
    shop_ids = shops.row_id.tolist()
    people = pd.DataFrame({name: text(personas, name) for name in TRAITS})
    fares, source_rows = _fares(personas, settings, roles), text(personas, "source_rows").tolist()
    parts, households = text(personas, ROLE).tolist(), text(personas, "household").tolist()
    names = dict(zip(people.agent_id, people["name"], strict=True))
    residents, homeless, lost, has_point = [], {}, {}, located(personas)
    for index, (row, door) in enumerate(
        zip(people.itertuples(index=False), city.network.doors(xy(personas)), strict=True)
    ):
        person, places = row, []
        if door is None:
            homeless[index] = f"agent whose home has {city.too_far if has_point[index] else 'no location'}"
            continue
        for shop in own_shops[person.agent_id]:
            if (shop_door := shop_doors[shop]) is None:
                lost[shop] = f"shop with {city.too_far}"
            elif not city.network.connected(door, shop_door):
                lost[shop] = "shop that no street or ferry joins to its keeper's home"
            else:
                places.append(
                    Place(
                        f"shop-{shop_ids[shop]}",
                        f"{person.name}'s {'shop' if person.role in ('', MERCHANT) else 'workplace'}",
                        "shop",
                        shop_door,
                    )
                )
        if not places:
            homeless[index] = "agent who can reach no shop of their own"
            continue
        home = Place(
            f"home-{person.agent_id}", f"{names.get(households[index], person.name)}'s home", "home", door
        )
        visits = _visits(person, routines[index], home, city, fares[index], feedback)
        residents.append(
            Person(
                **row._asdict(),
                routine=routines[index],
                home=home,
                shops=places,
                visits=visits,
                source_rows=split_ids(source_rows[index]),
                fare_s=fares[index],
                makes_detours=person.role not in roles.by_name or roles.by_name[person.role].detours,
                scenario_role=parts[index],
            )
        )
    agents = personas.assign(routine=[each.text for each in routines])
    gone, shut = agents.iloc[list(homeless)], shops.iloc[list(lost)]
    omitted = pd.concat(
        [
            left_out("simulate", gone, gone.agent_id, gone.name, homeless.values()),
            left_out("simulate", shut, shut.row_id, shut.name, lost.values()),
        ],
        ignore_index=True,
    )
    agents = agents.drop(gone.index)
    shops, keepers = (
        shops.drop(shut.index),
        [each.agent_id for each in residents if each.keeps_shop],
    )
    return Population(residents, agents, shops[shops.agent_id.isin(keepers)], omitted)


def _fares(personas: pd.DataFrame, settings: Settings, roles: Roles) -> list[int]:
    """In five bands of rent, from a quarter of the usual to four times it. An unknown rent is the usual."""
    rent = pd.to_numeric(text(personas, "rent"), errors="coerce").to_numpy(float)
    band = np.log2(settings.usual_rent / np.where(rent > 0, rent, settings.usual_rent)).round().clip(-2, 2)
    pays = ~text(personas, "role").isin([name for name, role in roles.by_name.items() if role.ferry_free])
    return list((60 * settings.ferry_fare * settings.coin_min * 2**band * pays).round().astype(int).tolist())


def _shops(personas: gpd.GeoDataFrame, feedback: Feedback) -> gpd.GeoDataFrame:
    """One point for each shop. Someone whose `shops` cell is empty keeps shop at home."""
    cells = text(personas, "shops")
    shapes = shapely.from_wkt(cells.where(cells != "", None).to_numpy(), on_invalid="ignore")
    points = np.isin(shapely.get_type_id(shapes), (0, 4)) & (np.abs(shapely.bounds(shapes)) <= 180).all(
        axis=1
    )
    if (bad := (cells != "") & ~points).any():
        raise InputError(
            f"The shops of {some(list(personas.agent_id[bad]))} cannot be read. "
            "Write longitude and latitude, like MULTIPOINT ((12.3358 45.438)). "
            "A shapefile cuts long cells short: keep personas as a GeoPackage."
        )
    shapes = gpd.GeoSeries(shapes, crs=WGS84).to_crs(personas.crs).to_numpy()
    homes = shapely.points(xy(personas))
    parts, owner = shapely.get_parts(np.where(points, shapes, homes), return_index=True)
    rows = [split_ids(each) for each in text(personas, "shop_rows")]
    unsure = [n for n, count in enumerate(np.bincount(owner)) if rows[n] and len(rows[n]) != count]
    if unsure:
        feedback.warn(
            f"The shops of {some(list(personas.agent_id.iloc[unsure]))} differ in number from their "
            "shop_rows, so they are not traced to rows. Keep the two cells in step."
        )
    rows = [[] if n in unsure else own for n, own in enumerate(rows)]
    shops = pd.DataFrame(
        {name: text(personas, name).to_numpy()[owner] for name in ("agent_id", "name", "trade")}
    )
    shops["row_id"] = [
        rows[who][n] if n < len(rows[who]) else f"{agent_id}-{n + 1}"
        for who, agent_id, n in zip(owner, shops.agent_id, shops.groupby("agent_id").cumcount(), strict=True)
    ]
    return gpd.GeoDataFrame(shops, geometry=parts, crs=personas.crs)


def _visits(
    person: Person, routine: Routine, home: Place, city: City, fare_s: int, feedback: Feedback
) -> dict[str, Place | None]:
    visits = {}
    named = [each.destination for each in routine.daily] + [each.destination for each in routine.special]
    for destination in filter(None, dict.fromkeys(named)):
        if not (city.named(destination) or fold(destination) in KINDS):
            raise InputError(
                f"The routine of {person.name} ({person.agent_id}) has a visit to '{destination}', "
                "which is not the id, label, type or kind of any place. "
                "Correct it, or add the place to the places layer."
            )
        visits[destination] = city.nearest(destination, home.door, person.community, fare_s)
        if visits[destination] is None:
            feedback.warn(
                f"{person.name} ({person.agent_id}) can reach no '{destination}', and has free time instead."
            )
    return visits
