"""When each shop is minded, as far as its customers can know beforehand."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..config.almanac import MIDNIGHT, Day
from ..config.routine import merge
from ..config.settings import Settings
from ..config.vocabulary import Activity
from .city import City
from .lateness import clock_offset_s
from .person import Person
from .shops import Shops
from .timetable import Customs, Timetable
from .venues import SLOT_MIN

_SETTLING_IN_MIN = 5
_LEAVING_EARLY_MIN = 10  # as someone does who must be home by the end of their shift
_DAYS_REMEMBERED = 62


class Attendance:
    """The hours in which someone is due behind each counter, by their routine and the day's customs.

    It knows nothing of their visits and detours, so now and then a customer finds nobody there. A place
    counts as minded throughout its hours unless its people take part with their whole households: for
    otherwise those who would mind it are not in the run.
    """

    def __init__(self, shops: Shops, customs: Customs, city: City, settings: Settings) -> None:
        self._shops = shops
        self._city = city
        self._first_day = settings.first_day
        sellers = {seller.agent_id: seller for staff in shops.staff.values() for seller in staff}
        # Someone who goes from shop to shop cannot be counted on in any.
        self._sellers: Sequence[Person] = [
            seller
            for seller in sellers.values()
            if seller.has_household and len({shop.door.at for shop in seller.shops}) == 1
        ]
        self._offsets_min = [round(clock_offset_s(seller, settings) / 60) for seller in self._sellers]
        self._timetable = Timetable(customs, None, self._sellers, self._offsets_min)
        self.on = lru_cache(_DAYS_REMEMBERED)(self._on)

    def _on(self, day: Day) -> np.ndarray | None:
        """Whether each place is minded in each slot of a day, shaped (places, slots); None if all are."""
        if not self._sellers:
            return None
        indices_of_seller = [
            [self._city.index_of(place) for place in self._shops.served_from[seller.shops[0]]]
            for seller in self._sellers
        ]
        minded = np.ones((len(self._city.places), MIDNIGHT // SLOT_MIN), bool)
        minded[[index for indices in indices_of_seller for index in indices]] = False

        days = self._timetable.lay_out((day.date - self._first_day).days)
        for blocks, indices, offset_min in zip(days, indices_of_seller, self._offsets_min, strict=True):
            for block in merge(blocks):
                if block.label == Activity.SHOP:
                    first = math.ceil((block.start + offset_min + _SETTLING_IN_MIN) / SLOT_MIN)
                    after_last = (block.end + offset_min - _LEAVING_EARLY_MIN) // SLOT_MIN
                    for index in indices:
                        minded[index, max(first, 0) : max(after_last, 0)] = True
        return minded
