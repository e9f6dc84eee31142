"""Where people stand, and whom and what they know, as the run begins."""

import numpy as np
from scipy.spatial import KDTree

from ..network.graph import as_xy
from .society import Society

_MOST_NEIGHBOURS = 30  # for one door, so that many doors on one point do not all know each other


def introduce(society: Society) -> None:
    habits, city = society.habits, society.world.city
    doors = [(who, place) for who in society.people for place in (who.person.home, *who.person.shops)]
    points = as_xy([place.door.at for _, place in doors])
    for who in society.people:
        society.presence.arrive(who.rank, who.actor.at, 0)
        for shop in who.person.shops:
            if who.person.keeps_shop and shop.door.stub <= habits.shop_front_m:
                society.presence.watch(shop)
    near = KDTree(points).query(points, _MOST_NEIGHBOURS + 1, distance_upper_bound=habits.neighbours_m)[1]
    for a, column in zip(*np.nonzero(near < len(doors)), strict=True):
        society.acquaint(doors[a][0], doors[near[a, column]][0], 0, "neighbours")
    if places := city.places[: city.on_offer]:
        landmarks = [each.place_id for each in places if each.kind == "landmark"]
        known = {who: [*landmarks] for who in society.people}
        around = KDTree(as_xy([each.door.at for each in places])).query_ball_point(points, habits.known_m)
        for (who, _), found in zip(doors, around, strict=True):
            known[who] += [places[n].place_id for n in found]
        for who, ids in known.items():
            society.learn_places(who, 0, "from the start", ids)
