"""Turns checks into questions: draws the detours that a mind may choose from, for many agents at once.

For each check it draws how long a visit would last, finds the places that are then feasible (see
`feasibility`), draws a few candidates among them (see `candidates`), and offers some of those in random
order. Every step works on arrays with a row for each check.
"""

import json
from typing import NamedTuple

import numpy as np

from ..base.chance import uniforms_at
from ..base.text import DAY_S
from ..config.detour_habits import DetourHabits
from ..config.settings import Settings
from ..config.trades_and_places import KINDS
from .candidates import EMPTY_SLOT, GROUP_COUNT, draw_candidates, group_edges
from .city import City
from .feasibility import Feasibility
from .mind import Questions
from .person import Person
from .place import Place
from .travel_times import TravelTimes


class Check(NamedTuple):
    """A moment at which an agent has the time for a detour.

    It recurs at the interval of the setting check_every_min, until the agent sets out or `last_s` has passed.
    """

    time_s: int
    last_s: int
    deadline_s: int  # by when the way back must have ended
    there: int  # the row of `TravelTimes` for the way there: that of the place where the agent is
    back: int  # the row for the way back: that of the place where it ends
    stream: int  # the agent's own stream of random numbers
    person: Person
    activity: str  # what the agent is doing
    goal: str  # the activity of the next obligation


# The type of an array of checks. `checks["time_s"]` is then the array of their times, and so on.
CHECK = np.dtype(
    [
        ("time_s", np.int64),
        ("last_s", np.int64),
        ("deadline_s", np.int64),
        ("there", np.int64),
        ("back", np.int64),
        ("stream", np.uint64),
        ("person", object),
        ("activity", object),
        ("goal", object),
    ]
)


class Detour(NamedTuple):
    """A detour that a mind has chosen, as its agent is told of it."""

    time_s: int  # of setting out
    place: Place
    dwell_s: int  # the time to spend there
    thought: str  # shown on the way there
    thought_by: str  # the mind that chose
    sources: str  # of the passages behind the thought


class _Chances(NamedTuple):
    """The random numbers of some checks, each from 0 to 1."""

    dwell: np.ndarray  # (checks, groups): how long a visit to a place of the group would last
    candidate: np.ndarray  # (checks, groups, slots): which feasible place goes into the slot
    order: np.ndarray  # (checks, groups * slots): the candidates with the lowest numbers are offered
    mind: np.ndarray  # (checks,): the question's `chance`


class Detours:
    """Finds the detours on offer. One such object serves all the agents of a run."""

    def __init__(self, city: City, people_count: int, settings: Settings, habits: DetourHabits) -> None:
        self._city = city
        self._settings = settings
        self.possible = city.on_offer > 0 and settings.detours_a_day > 0  # whether anyone can ever make one
        self.travel_times = TravelTimes(city, people_count, settings)
        self._feasibility = Feasibility(city, self.travel_times, settings)
        self._group_edges = group_edges(city)
        # A group needs room for a whole offer, since errands fill it when nothing else is feasible.
        self._slots_in_a_group = max(settings.drawn_per_kind, settings.offered)

        # For each group, the shortest and the longest visit.
        dwell_ranges_s = [habits.dwell_s[kind] for kind in KINDS[:GROUP_COUNT]]
        self._shortest_dwell_s, self._longest_dwell_s = np.array(dwell_ranges_s).T

        # For each place on offer, the fields of `Questions` that describe it.
        places = city.places[: city.on_offer]
        self._places = np.array(places, object)
        self._kinds = np.repeat(np.arange(len(KINDS)), np.diff(city.kind_starts))
        listed_ids = [json.dumps(place.place_id, ensure_ascii=False) + "," for place in places]
        self._listed_ids = np.array([*listed_ids, ""], object)  # EMPTY_SLOT, being -1, finds the last

    def questions(self, checks: np.ndarray) -> tuple[np.ndarray, Questions]:
        """The indices of those checks for which something is on offer, and a question for each of them."""
        chances = self._draw_chances(checks)
        dwell_s = self._draw_dwells(checks, chances.dwell)  # (checks, groups)
        feasible = self._feasibility.packed_table(checks, dwell_s)
        candidates = draw_candidates(feasible, chances.candidate, self._group_edges, self._settings)
        candidates = candidates.reshape(len(checks), -1)  # (checks, groups * slots)

        is_filled = candidates != EMPTY_SLOT
        asked = np.flatnonzero(is_filled.any(axis=1))
        # Sorting by chance shuffles the slots. An empty one counts as 1, above any chance, and comes last.
        shuffled_slots = np.where(is_filled, chances.order, 1)[asked].argsort(axis=1)
        offered_slots = shuffled_slots[:, : self._settings.offered]  # (questions, options)
        offered_groups = offered_slots // self._slots_in_a_group

        questions = self._describe_offers(
            checks[asked],
            offered=candidates[asked[:, None], offered_slots],
            dwell_s=dwell_s[asked[:, None], offered_groups],
            chance=chances.mind[asked],
        )
        return asked, questions

    def _draw_chances(self, checks: np.ndarray) -> _Chances:
        """Draw a row of numbers for each check, and share it out. The other checks have no bearing on it.

        The row depends on the agent, the time and the row's length, so raising the settings `offered` or
        `drawn_per_kind` can redraw all of it. A change to the layout here would stop stored runs repeating.
        """
        slot_count = GROUP_COUNT * self._slots_in_a_group
        dwells_end = GROUP_COUNT
        candidates_end = dwells_end + slot_count
        order_end = candidates_end + slot_count
        numbers = uniforms_at(checks["stream"], checks["time_s"], order_end + 1)
        return _Chances(
            dwell=numbers[:, :dwells_end],
            candidate=numbers[:, dwells_end:candidates_end].reshape(len(checks), GROUP_COUNT, -1),
            order=numbers[:, candidates_end:order_end],
            mind=numbers[:, order_end],
        )

    def _draw_dwells(self, checks: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """How long a visit would last, for each check and group. It is cut short where time is tight."""
        possible_lengths = self._longest_dwell_s - self._shortest_dwell_s + 1
        drawn_s = self._shortest_dwell_s + (chances * possible_lengths).astype(int)
        slack_s = checks["deadline_s"] - checks["time_s"]
        most_s = np.maximum(1, slack_s * self._settings.dwell_share).astype(int)
        return np.minimum(drawn_s, most_s[:, None])

    def _describe_offers(
        self, checks: np.ndarray, *, offered: np.ndarray, dwell_s: np.ndarray, chance: np.ndarray
    ) -> Questions:
        """Put together all that a mind is told about these checks and their options.

        `offered` has each option's index among the places, or EMPTY_SLOT. Like `dwell_s`, it is shaped
        (questions, options). EMPTY_SLOT, being -1, finds the last place, whose figures then only pad the row.
        """
        is_real = offered != EMPTY_SLOT
        travel_s = self.travel_times.seconds[checks["there"][:, None], offered]
        arrival_s = checks["time_s"][:, None] % DAY_S + travel_s  # from that day's midnight
        # Under the published method a feasible place may be shut, and the mind is told so.
        has_opened = self._city.opens_s[offered] <= arrival_s
        stays_open = arrival_s + dwell_s <= self._city.closes_s[offered]
        return Questions(
            person=checks["person"],
            time_s=checks["time_s"],
            activity=checks["activity"],
            goal=checks["goal"],
            deadline_s=checks["deadline_s"],
            chance=chance,
            places=self._places[offered],
            travel_s=travel_s,
            dwell_s=dwell_s,
            open=is_real & has_opened & stays_open,
            kind=self._kinds[offered],
            listed=self._listed_ids[offered],
            count=is_real.sum(axis=1),
        )
