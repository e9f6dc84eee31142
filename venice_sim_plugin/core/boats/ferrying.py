"""The ferrymen's turns: at each crossing, one of them rows over and back as often as a passenger may wait."""

from collections import deque
from collections.abc import Sequence

from ..base.chance import keyed_uniform
from ..config.settings import Settings
from ..config.vocabulary import Means
from ..engine.bookings import Stage
from ..engine.timed_network import TimedNetwork
from ..network.graph import Edge
from ..network.legs import Leg, Line, Route
from .berths import Crossing
from .crew import AT_WORK, Boatman, Job

_AT_THE_FAR_BANK_S = 45
_LEAST_INTERVAL_S = 60  # with a shorter wait for a ferry, there is no timetable


def take_turns(
    crossing: Crossing, boatmen: Sequence[Boatman], network: TimedNetwork, settings: Settings
) -> dict[tuple[complex, complex], list[Stage]]:
    """Give the crossing's turns to those whose berth it is. Return the departures, by their two landings."""
    in_turn = deque(boatman for boatman in boatmen if boatman.base is crossing.landing)
    interval_s = settings.ferry_wait_s
    if not in_turn or interval_s < _LEAST_INTERVAL_S:
        return {}
    over, back = _route(crossing.ride, settings), _route(crossing.ride.back(), settings)
    first_s = int(keyed_uniform(settings.seed, "first ferry", crossing.name) * interval_s)

    jobs = []
    for leave_s in range(first_s, settings.duration_s, interval_s):
        job = _turn(crossing, over, back, leave_s)
        if not network.runs(crossing.ride, leave_s, job.end_s):
            continue
        for _ in range(len(in_turn)):
            in_turn.rotate(-1)
            if in_turn[-1].takes(job):
                jobs.append(job)
                break
    near, far = crossing.ride.path[0], crossing.ride.path[-1]
    return {(near, far): [job.stages[0] for job in jobs], (far, near): [job.stages[1] for job in jobs]}


def _route(ride: Edge, settings: Settings) -> Route:
    seconds = max(1, round(ride.length / settings.ferry_speed))
    return Route([Leg(Means.FERRY, seconds, Line(ride.path, ride.length))], seconds)


def _turn(crossing: Crossing, over: Route, back: Route, leave_s: int) -> Job:
    first = Stage(
        waiting="",
        leave_s=leave_s,
        route=over,
        to=crossing.far_landing,
        doing="rowing the ferry over",
        motive=AT_WORK,
    )
    second = Stage(
        waiting="holding the ferry at the far bank",
        leave_s=first.arrive_s + _AT_THE_FAR_BANK_S,
        route=back,
        to=crossing.landing,
        doing="rowing the ferry back",
        motive=AT_WORK,
    )
    return Job(crossing.landing, leave_s, [first, second])
