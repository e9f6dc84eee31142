"""Who serves in which of the city's places."""

from collections import defaultdict
from collections.abc import Sequence

from ..config.almanac import Among
from .city import City
from .person import Person
from .place import Place
from .place_kinds import OWN_SHOP_PREFIX


class Shops:
    """The people who sell something, and the places at which customers find them.

    A keeper's own shop and the place that a customer visits are different `Place`s, made from one row.
    """

    def __init__(self, people: Sequence[Person], city: City, bought_in_passing: Among) -> None:
        self._bought_in_passing = bought_in_passing
        self.served_from: dict[Place, list[Place]] = {}  # the city's places, by a seller's own shop
        self.staff: dict[Place, list[Person]] = defaultdict(list)  # by the city's place
        for person in people:
            if person.background.sells:
                self._add(person, city)

    def _add(self, seller: Person, city: City) -> None:
        """Someone who has several shops behind one door serves in all of them at once."""
        places_behind_door: dict[complex, list[Place]] = defaultdict(list)
        for shop in seller.shops:
            place = city.made_from(shop.place_id.removeprefix(OWN_SHOP_PREFIX))
            if place is not None and place not in places_behind_door[shop.door.at]:
                places_behind_door[shop.door.at].append(place)
                self.staff[place].append(seller)
        for shop in seller.shops:
            if places_behind_door[shop.door.at]:
                self.served_from[shop] = places_behind_door[shop.door.at]

    def sellers(self, place: Place, goods: str) -> list[Person]:
        """Those who may sell these goods there. At a market, where some have just those, only they do.

        To someone who has come for no `goods`, only those sell whose wares are bought in passing.
        """
        staff = self.staff.get(place, [])
        if not goods:
            return [
                seller for seller in staff if self._bought_in_passing.holds({seller.background.wares.lower()})
            ]
        return [seller for seller in staff if seller.background.wares == goods] or staff
