"""Plans all of a run's boats, and enters them in the world's bookings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..base.text import counted, some
from ..config.boats import STORES, BoatKind, Boats
from ..config.context import RunContext
from ..engine.census import Census
from ..engine.person import Person
from ..engine.place import Place
from ..engine.world import World
from .berths import Crossing
from .cargo import Cargoes
from .carrying import Carrying
from .crew import Boatman, Worker
from .ferrying import take_turns
from .passengers import Hiring, weights_of_walking
from .rehearsal import rehearse
from .shipping import Shipment, Shipping
from .water import Water


@dataclass(frozen=True, kw_only=True)
class Harbour:
    """What is known of a run's boats before its people are settled."""

    boats: Boats
    water: Water
    crossings: list[Crossing]
    berths: dict[str, Place]  # by the boatman's id
    crs: Any


class Fleet(NamedTuple):
    """A run's boatmen, and what has been arranged for each load."""

    boatmen: list[Boatman]
    shipments: list[Shipment]


def dispatch(harbour: Harbour, people: Sequence[Person], world: World, context: RunContext) -> Fleet:
    """Give out the ferries' turns, then the loads, and then the passengers' trips."""
    boats, water, network = harbour.boats, harbour.water, world.city.network
    roles = context.assumptions.roles.by_name
    rowers = [person for person in people if person.agent_id in harbour.berths]
    has_cargo = _has_cargo_boats(harbour, people, context)
    carriers = _porters(people, harbour) if has_cargo else []
    weights = weights_of_walking(
        [person for person in people if person.agent_id not in harbour.berths], boats
    )
    rehearsed = rehearse(
        people,
        passengers=_with_companions(people, weights),
        workers={person.agent_id for person in (*rowers, *carriers)},
        world=world,
        feedback=context.feedback,
    )

    boatmen = []
    for person in rowers:
        kind = roles[person.role].boat
        berth, spells = harbour.berths[person.agent_id], rehearsed.spells[person.agent_id]
        boatmen.append(
            Boatman(person, berth, spells, boats.shifts, kind=kind, craft=boats.craft[kind], water=water)
        )
    porters = [Worker(man, man.shops[0], rehearsed.spells[man.agent_id], boats.shifts) for man in carriers]

    bookings = world.bookings
    for_hire = [boatman for boatman in boatmen if boatman.kind in (BoatKind.FERRY, BoatKind.HIRE)]
    for crossing in harbour.crossings:
        bookings.departures |= take_turns(crossing, for_hire, network, context.settings)
    shipments = _ship_loads(harbour, boatmen, porters, len(people), world, context) if has_cargo else []
    hiring = Hiring(
        boatmen=boatmen, weights=weights, water=water, network=network, boats=boats, bookings=bookings
    )
    hiring.book(rehearsed.trips)

    bookings.boatmen.update(person.agent_id for person in rowers)
    bookings.rounds = {worker.person.agent_id: worker.rounds() for worker in (*boatmen, *porters)}
    context.feedback.info(f"{counted(len(boatmen), 'boat')}, each with its boatman.")
    return Fleet(boatmen, shipments)


def shipped_to_shops(harbour: Harbour, people: Sequence[Person], context: RunContext) -> set[str]:
    """The names of the goods that boats bring to the shops from the stores."""
    if not _has_cargo_boats(harbour, people, context):
        return set()
    return {cargo.goods.name for cargo in harbour.boats.cargoes if cargo.origin == STORES}


def _has_cargo_boats(harbour: Harbour, people: Sequence[Person], context: RunContext) -> bool:
    roles = context.assumptions.roles.by_name
    return any(roles[man.role].boat == BoatKind.CARGO for man in people if man.agent_id in harbour.berths)


def _porters(people: Sequence[Person], harbour: Harbour) -> list[Person]:
    is_porter = Census(people).meet(harbour.boats.shifts.porters)
    porters = [people[rank] for rank in np.flatnonzero(is_porter).tolist()]
    return [person for person in porters if person.agent_id not in harbour.berths]


def _with_companions(people: Sequence[Person], payers: dict[str, float]) -> set[str]:
    """The ids of those who can pay, and of all in their households, who may go out with them."""
    households = {person.background.household_id for person in people if person.agent_id in payers}
    return {*payers} | {
        person.agent_id
        for person in people
        if person.has_household and person.background.household_id in households
    }


def _ship_loads(
    harbour: Harbour,
    boatmen: list[Boatman],
    porters: list[Worker],
    people: int,
    world: World,
    context: RunContext,
) -> list[Shipment]:
    cargoes = Cargoes(harbour.boats, world.city, harbour.water, harbour.crs, context)
    if cargoes.idle and (context.assumptions.is_venetian or "boats.toml" in context.assumptions.replaced):
        context.feedback.info(
            f"These cargoes have no origin or no destination here (boats.toml): {some(cargoes.idle)}."
        )
    context.assumptions.report_unmatched(
        "boats.toml", "No place has these names", cargoes.unknown_names(), context.feedback
    )
    shipping = Shipping(
        boatmen=[boatman for boatman in boatmen if boatman.kind == BoatKind.CARGO],
        carrying=Carrying(porters, world.city.network, harbour.boats.shifts, context.settings),
        water=harbour.water,
        network=world.city.network,
        boats=harbour.boats,
    )
    shipments = []
    for load in cargoes.loads(people):
        context.feedback.check()
        shipments.append(shipping.ship(load))
    return shipments
