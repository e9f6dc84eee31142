"""Finds what was bought from whom, in a run in which nobody meets. Social life notes its own purchases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..base.chance import keyed_uniform
from ..base.feedback import Feedback
from ..base.text import DAY_S, counted
from ..config.vocabulary import Activity, Mode
from ..runfile.social_rows import Purchase
from .event_log import EventLog, Stay
from .person import Person
from .place import Place
from .place_kinds import LANDING_KIND
from .world import World


class _Arrival(NamedTuple):
    """A customer's arrival at a place that has staff."""

    time_s: int
    customer: Person
    goods: str  # that they came for; empty if nothing in particular


class _Shift(NamedTuple):
    """A seller's stay behind a counter."""

    start_s: int
    end_s: int
    seller: Person


def with_purchases(logs: Iterable[EventLog], world: World, feedback: Feedback) -> Iterator[EventLog]:
    """Pass the logs on, and then add the purchases.

    People live at their own pace, so only at the end is it known who was behind the counter when a customer
    came. If nobody was, or the place had shut, nothing was bought.
    """
    ledger = _Ledger(world)
    for log in logs:
        if world.shops.staff:
            ledger.note(log.stays)
        yield log
    if ledger.unstaffed_errands:
        feedback.info(
            f"No purchase is recorded for {counted(ledger.unstaffed_errands, 'errand')} to stores, or to "
            "shops whose people take no part in the run."
        )
    log = EventLog()
    for purchase in ledger.purchases():
        log.notes.append(purchase)
        if log.full:
            yield log.take()
    if log.notes:
        yield log


class _Ledger:
    """Customers' arrivals and sellers' shifts, by place and day."""

    def __init__(self, world: World) -> None:
        self.unstaffed_errands = 0
        self._world = world
        self._arrivals: dict[tuple[Place, int], list[_Arrival]] = defaultdict(list)
        self._shifts: dict[tuple[Place, int], list[_Shift]] = defaultdict(list)

    def note(self, stays: list[Stay]) -> None:
        """Keep what is needed of these stays."""
        shops = self._world.shops
        for stay in stays:
            if stay.place in shops.staff:
                if stay.mode == Mode.AT_DETOUR or stay.motive.goods:
                    arrival = _Arrival(stay.start_s, stay.person, stay.motive.goods)
                    self._arrivals[stay.place, stay.start_s // DAY_S].append(arrival)
            elif stay.motive.goods and stay.place.kind != LANDING_KIND:
                self.unstaffed_errands += 1
            elif stay.activity == Activity.SHOP and stay.place in shops.served_from:
                shift = _Shift(stay.start_s, stay.end_s, stay.person)
                for day in range(stay.start_s // DAY_S, stay.end_s // DAY_S + 1):
                    for place in shops.served_from[stay.place]:
                        self._shifts[place, day].append(shift)

    def purchases(self) -> Iterator[Purchase]:
        """The purchases, by day, place and time."""
        world = self._world
        for place, day in sorted(self._arrivals, key=lambda key: (key[1], key[0].place_id)):
            shifts = sorted(self._shifts[place, day], key=lambda shift: shift.seller.agent_id)
            arrivals = sorted(
                self._arrivals.pop((place, day)),
                key=lambda arrival: (arrival.time_s, arrival.customer.agent_id),
            )
            shifts_for = {
                goods: _shifts_of(world.shops.sellers(place, goods), shifts) for _, _, goods in arrivals
            }
            for arrival in arrivals:
                present = [
                    seller
                    for start_s, end_s, seller in shifts_for[arrival.goods]
                    if start_s <= arrival.time_s < end_s
                ]
                if present and world.city.is_open_at(place, arrival.time_s):
                    yield _purchase(arrival, place, present, world.settings.seed)


def _shifts_of(sellers: list[Person], shifts: list[_Shift]) -> list[_Shift]:
    ids = {seller.agent_id for seller in sellers}
    return [shift for shift in shifts if shift.seller.agent_id in ids]


def _purchase(arrival: _Arrival, place: Place, present: list[Person], seed: int) -> Purchase:
    """The keeper serves, if they are in. Otherwise someone else who is there does."""
    present = [seller for seller in present if seller.keeps_shop] or present
    seller = present[0]
    if len(present) > 1:
        seller = present[int(keyed_uniform(seed, "served by", arrival.customer.agent_id) * len(present))]
    return Purchase(
        customer_id=arrival.customer.agent_id,
        keeper_id=seller.agent_id,
        time_s=arrival.time_s,
        place_id=place.place_id,
        trade=seller.trade,
        goods=arrival.goods or seller.background.wares,
    )
