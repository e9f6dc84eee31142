"""Where agents stand, and whom and what they know, as the run begins."""

import numpy as np
from scipy.spatial import KDTree

from ..network.graph import as_xy
from .agent import SocialAgent
from .society import HowAcquainted, HowPlaceKnown, Society

_MOST_NEIGHBOURS = 30  # for one door, so that many doors on one point do not all know each other


def introduce(society: Society) -> None:
    """Put everyone at their first place, and let them know their neighbours and the places nearby."""
    _take_positions(society)

    # These two lists have an entry for each door of a home or a shop.
    owners = []
    points = []
    for agent in society.agents:
        for place in (agent.person.home, *agent.person.shops):
            owners.append(agent)
            points.append(place.door.at)
    doors_xy = as_xy(points)
    _acquaint_neighbours(society, owners, doors_xy)
    _learn_nearby_places(society, owners, doors_xy)


def _take_positions(society: Society) -> None:
    """Say where everyone starts, and watch the shops from which a keeper can see who passes."""
    for agent in society.agents:
        society.presence.add_arrival(agent, agent.place, 0)
        if agent.person.keeps_shop:
            for shop in agent.person.shops:
                if shop.door.stub <= society.habits.shop_front_m:
                    society.presence.watch(shop)


def _acquaint_neighbours(society: Society, owners: list[SocialAgent], doors_xy: np.ndarray) -> None:
    # One more is asked for, since each door also finds itself.
    _, nearest_doors = KDTree(doors_xy).query(
        doors_xy, _MOST_NEIGHBOURS + 1, distance_upper_bound=society.habits.neighbours_m
    )
    no_door = len(owners)  # with which SciPy fills up a row if too few doors are in reach
    for owner, door_indices in zip(owners, nearest_doors.tolist(), strict=True):
        for index in door_indices:
            if index != no_door:
                society.acquaint(owner, owners[index], 0, HowAcquainted.NEIGHBOURS)


def _learn_nearby_places(society: Society, owners: list[SocialAgent], doors_xy: np.ndarray) -> None:
    """Of the places on offer for detours, let everyone know the landmarks and those near their doors."""
    city = society.world.city
    places = city.places[: city.on_offer]
    if not places:
        return
    landmark_ids = [place.place_id for place in places if place.kind == "landmark"]
    known_ids = {agent: list(landmark_ids) for agent in society.agents}

    places_xy = as_xy([place.door.at for place in places])
    nearby_places = KDTree(places_xy).query_ball_point(doors_xy, society.habits.known_m)
    for owner, place_indices in zip(owners, nearby_places, strict=True):
        known_ids[owner] += [places[index].place_id for index in place_indices]
    for agent, place_ids in known_ids.items():
        society.learn_places(agent, 0, HowPlaceKnown.FROM_THE_START, place_ids)
