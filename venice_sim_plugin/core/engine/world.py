"""What all the agents of a run share."""

from dataclasses import dataclass

from ..config.settings import Settings
from .bookings import Bookings
from .check_times import CheckTimes
from .city import City
from .detours import Detours
from .event_log import EventLog
from .plan import Planner
from .shops import Shops
from .thoughts import RuleThoughts


@dataclass(frozen=True)
class World:
    """The city, the parts of the engine that serve every agent, and the log that all of them write in."""

    settings: Settings
    city: City
    planner: Planner
    shops: Shops
    check_times: CheckTimes
    detours: Detours
    rule_thoughts: RuleThoughts
    bookings: Bookings  # which the package `boats` fills in
    log: EventLog
