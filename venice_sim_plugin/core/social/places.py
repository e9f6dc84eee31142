"""The places that social life adds to the city's: guests' views, rooms, and the street before a door.

A room and a street are *parts* of a building. A part's id, which the run file stores, is the building's
id, a slash and the part's name. Only this module writes or reads such ids.
"""

from dataclasses import replace

from ..engine.place import Place

_SEPARATOR = "/"
_STREET = "street"
_BETWEEN_ROOMS_M = 6
_NORTH = 1j


class GuestView(Place):
    """Someone's home or shop, or a room, under the name that a guest would give it.

    An agent's own home is just "home" to them. A guest goes to "Anna's home", which is a second `Place`
    with the same id and door.
    """

    __slots__ = ()


def guest_view(place: Place) -> GuestView:
    """Make the view that others have of someone's home or shop."""
    return GuestView(
        place_id=place.place_id,
        label=place.label,
        kind=place.kind,
        door=place.door,
        definite=place.label,
        indefinite=place.label,
    )


def room_in(building: Place, name: str, index: int) -> GuestView:
    """Make one room of a building. The room with index 0 is at the door itself.

    The layout is only a sketch: rooms lie in two rows that lead away from the street.
    """
    door = building.door
    inward = (door.at - door.foot) / door.stub if door.stub else _NORTH
    depth, row = divmod(index, 2)
    # Multiplying by `inward` turns the grid of rooms so that its depth points away from the street.
    point = door.at + _BETWEEN_ROOMS_M * inward * complex(depth, row)
    label = f"the {name}"
    return GuestView(
        place_id=_part_id(building, name),
        label=label,
        kind=building.kind,
        door=replace(door, at=point, stub=abs(point - door.foot)),
        definite=label,
        indefinite=label,
    )


def street_before(building: Place) -> Place:
    """Make the place in the street where people stand while a building is closed."""
    label = f"the street before {building.label}"
    return Place(
        place_id=_part_id(building, _STREET),
        label=label,
        kind="outdoor",
        door=replace(building.door, at=building.door.foot, stub=0),
        definite=label,
        indefinite=label,
    )


def is_street_before(place: Place) -> bool:
    """Return whether this is the street before a closed building."""
    return place.place_id.endswith(_SEPARATOR + _STREET)


def building_id(place: Place) -> str:
    """Return the id of the building of which this place is a part, or else the place's own id."""
    return place.place_id.partition(_SEPARATOR)[0]


def _part_id(building: Place, name: str) -> str:
    return f"{building.place_id}{_SEPARATOR}{name}"
