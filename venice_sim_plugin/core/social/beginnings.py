"""Where agents stand, and whom and what they know, as the run begins."""

from collections import defaultdict
from itertools import combinations

import numpy as np
from scipy.spatial import KDTree

from ..network.graph import as_xy
from .agent import SocialAgent
from .inner_life import HowAcquainted, HowPlaceKnown
from .making_agents import by_household
from .society import Society

_MOST_NEIGHBOURS = 30  # for one door, so that many doors on one point do not all know each other
_MOST_WORKMATES = 10  # a larger workplace falls into gangs of so many
_SAME_QUARTER_M = 500  # the furthest that a tie of trade reaches


def introduce(society: Society, *, has_episode: bool) -> None:
    """Put everyone at their first place, knowing their people, their neighbours and the places nearby."""
    _take_positions(society)
    _acquaint_own_people(society)

    # These two lists have an entry for each door of a home or a shop.
    owners = []
    points = []
    for agent in society.agents:
        person = agent.person
        has_one_door = person.has_household and person.does_housework
        for place in (person.home,) if has_one_door else (person.home, *person.shops):
            owners.append(agent)
            points.append(place.door.at)
    doors_xy = as_xy(points)
    _acquaint_neighbours(society, owners, doors_xy)
    _acquaint_within_trades(society)
    if has_episode and society.habits.ties.episode:
        for one, other in combinations([agent for agent in society.agents if agent.person.scenario_role], 2):
            society.acquaint(one, other, 0, HowAcquainted.EPISODE)
    _learn_nearby_places(society, owners, doors_xy)


def _take_positions(society: Society) -> None:
    """Say where everyone starts, and watch the shops from which a keeper can see who passes."""
    for agent in society.agents:
        society.presence.add_arrival(agent, agent.place, 0)
        if agent.person.keeps_shop:
            for shop in agent.person.shops:
                if shop.door.stub <= society.habits.shop_front_m:
                    society.presence.watch(shop, keeper=agent)


def _acquaint_own_people(society: Society) -> None:
    """Let those of one household know each other, and those of one workplace."""
    ties = society.habits.ties
    households = by_household(society.agents) if ties.household else {}
    workplaces = defaultdict(list)
    for agent in society.agents:
        if ties.work and agent.standing.workplace:
            workplaces[agent.standing.workplace].append(agent)

    for members in households.values():
        for one, other in combinations(members, 2):
            society.acquaint(one, other, 0, HowAcquainted.HOUSEHOLD)
    for staff in workplaces.values():
        for first in range(0, len(staff), _MOST_WORKMATES):
            for one, other in combinations(staff[first : first + _MOST_WORKMATES], 2):
                society.acquaint(one, other, 0, HowAcquainted.WORK)


def _acquaint_within_trades(society: Society) -> None:
    """Let each who keeps a shop know the nearest others of their trade."""
    count = society.habits.ties.trade
    keepers_of_trade = defaultdict(list)
    for agent in society.agents:
        if count and agent.person.keeps_shop and agent.person.background.wares:
            keepers_of_trade[agent.person.trade].append(agent)
    for keepers in keepers_of_trade.values():
        shops_xy = as_xy([keeper.person.shops[0].door.at for keeper in keepers])
        _, nearest = KDTree(shops_xy).query(shops_xy, count + 1, distance_upper_bound=_SAME_QUARTER_M)
        for keeper, indices in zip(keepers, nearest.tolist(), strict=True):
            for index in indices:
                if index < len(keepers):  # SciPy fills up a row if too few are in reach
                    society.acquaint(keeper, keepers[index], 0, HowAcquainted.TRADE)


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
