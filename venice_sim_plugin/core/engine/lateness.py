"""How people come to be late, by their own clocks or on the way to work, and how they hurry."""

from ..base.chance import keyed_triple, keyed_uniform
from ..config.settings import Settings
from ..network.legs import Route
from .person import Person

_MOST_DELAY = 0.4  # as a share of the walk's time
_TOLERATED_S = 20  # being less late than this is not worth hurrying for


def clock_offset_s(person: Person, settings: Settings) -> int:
    """By how much someone's own clock makes them late, or early if it is below 0. A household keeps one."""
    if not settings.method.personal_clocks:
        return 0
    most_s = settings.jitter_min * 60
    return round((2 * keyed_uniform(settings.seed, "clock", person.household_or_own_id) - 1) * most_s)


def delay_in_leaving(person: Person, route: Route, work_starts_s: int, settings: Settings) -> int:
    """By how many seconds someone sets out too late for work. On most days it is 0."""
    if not settings.method.people_can_be_late:
        return 0
    late_chance, delay_chance, _ = keyed_triple(settings.seed, f"late {work_starts_s}", person.agent_id)
    if late_chance >= settings.late_share:
        return 0
    return int(delay_chance * _MOST_DELAY * route.walking_s)


def hurried(route: Route, time_left_s: int, settings: Settings) -> Route | None:
    """The route at the pace that arrives in the time left, or else at the fastest that the settings allow.

    It is None if there is no need to hurry, or if hurrying gains nothing.
    """
    if route.seconds <= time_left_s + _TOLERATED_S or not settings.method.people_can_be_late:
        return None
    ferries_s = route.seconds - route.walking_s  # waits and rides cannot be hurried
    left_for_walking_s = max(1, time_left_s - ferries_s)
    needed_speed = settings.walk_speed * route.walking_s / left_for_walking_s
    speed = min(settings.hurry_speed, needed_speed)
    if speed <= settings.walk_speed:
        return None
    faster = route.at_pace(speed)
    return faster if faster.seconds < route.seconds else None
