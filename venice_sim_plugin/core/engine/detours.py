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
from .check import ACTIVITIES
from .city import City
from .feasibility import Feasibility
from .mind import Questions
from .place import Place
from .travel_times import TravelTimes

_ACTIVITIES = np.array(ACTIVITIES, object)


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


class _Offers(NamedTuple):
    """The options of those checks that have any. The last three arrays are shaped (checks, options)."""

    asked: np.ndarray  # the indices of those checks
    chance: np.ndarray  # the question's `chance`
    places: np.ndarray  # each option's index among the places, or EMPTY_SLOT
    travel_s: np.ndarray
    dwell_s: np.ndarray


class Detours:
    """Finds the detours on offer. One such object serves all the agents of a run."""

    def __init__(self, city: City, settings: Settings, habits: DetourHabits) -> None:
        self._city = city
        self._settings = settings
        self.possible = city.on_offer > 0 and settings.detours_a_day > 0  # whether anyone can ever make one
        self.travel_times = TravelTimes(city, settings)
        self._feasibility = Feasibility(city, self.travel_times, settings)
        self._group_edges = group_edges(city)
        # A group needs room for a whole offer, since errands fill it when nothing else is feasible.
        self._slots_in_a_group = max(settings.drawn_per_kind, settings.offered)
        self._chances_in_a_row = GROUP_COUNT * (1 + 2 * self._slots_in_a_group) + 1  # see `_draw_chances`

        # For each group, the shortest and the longest visit.
        dwell_ranges_s = [habits.dwell_s[kind] for kind in KINDS[:GROUP_COUNT]]
        self._shortest_dwell_s, self._longest_dwell_s = np.array(dwell_ranges_s).T

        # For each place on offer, the fields of `Questions` that describe it.
        places = city.places[: city.on_offer]
        self._places = np.array(places, object)
        self._kinds = np.repeat(np.arange(len(KINDS)), np.diff(city.kind_starts))
        as_json = json.JSONEncoder(ensure_ascii=False).encode
        listed_ids = [as_json(place.place_id) + "," for place in places]
        self._listed_ids = np.array([*listed_ids, ""], object)  # EMPTY_SLOT, being -1, finds the last

    def questions(self, checks: np.ndarray, people: np.ndarray) -> tuple[np.ndarray, Questions]:
        """The indices of those checks for which something is on offer, and a question for each of them.

        `people` has the `Person` of each check.
        """
        parts = [self._draw_offers(indices, part) for indices, part in self.travel_times.in_parts(checks)]
        offers = parts[0]
        if len(parts) > 1:
            offers = _Offers(*map(np.concatenate, zip(*parts, strict=True)))
            in_order = offers.asked.argsort()
            offers = _Offers(*(values[in_order] for values in offers))
        return offers.asked, self._describe(offers, checks.take(offers.asked), people[offers.asked])

    def have_an_offer(self, checks: np.ndarray) -> np.ndarray:
        """For each check, whether anything would be on offer. It is much quicker to tell than `questions`.

        Mostly a place next door will do even for the longest visit. Only if not are all places tested.
        """
        have_offer = np.zeros(len(checks), bool)
        if len(checks) == 0:
            return have_offer
        for indices, part in self.travel_times.in_parts(checks):
            longest_dwell_s = self._cut_short(self._longest_dwell_s, part)
            have_offer[indices] = self._feasibility.have_a_place_nearby(part, longest_dwell_s)

            in_doubt = np.flatnonzero(~have_offer[indices])
            if len(in_doubt):
                doubtful = part.take(in_doubt)
                chances = self._draw_numbers(doubtful["stream"], doubtful["time_s"], slice(GROUP_COUNT))
                feasible = self._feasibility.packed_table(doubtful, self._draw_dwells(doubtful, chances))
                have_offer[indices[in_doubt]] = feasible.any(axis=1)
        return have_offer

    def chances_of_minds(self, streams: np.ndarray, times_s: np.ndarray) -> np.ndarray:
        """The `chance` that the question would have, for checks with these streams at these times."""
        return self._draw_numbers(streams, times_s, slice(-1, None))[:, 0]

    def _draw_offers(self, indices: np.ndarray, checks: np.ndarray) -> _Offers:
        """Draw the options of one part of the checks. `indices` are their positions among all of them."""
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
        offered = candidates[asked[:, None], offered_slots]
        return _Offers(
            asked=indices[asked],
            chance=chances.mind[asked],
            places=offered,
            travel_s=self.travel_times.seconds[checks["there"][asked, None], offered],
            dwell_s=dwell_s[asked[:, None], offered_groups],
        )

    def _draw_numbers(self, streams: np.ndarray, times_s: np.ndarray, columns: slice) -> np.ndarray:
        """Some columns of the rows of numbers that `_draw_chances` shares out."""
        return uniforms_at(streams, times_s, self._chances_in_a_row, columns)

    def _draw_chances(self, checks: np.ndarray) -> _Chances:
        """Draw a row of numbers for each check, and share it out. The other checks have no bearing on it.

        The row depends on the agent, the time and the row's length, so raising the settings `offered` or
        `drawn_per_kind` can redraw all of it. A change to the layout here would stop stored runs repeating.
        """
        slot_count = GROUP_COUNT * self._slots_in_a_group
        dwells_end = GROUP_COUNT
        candidates_end = dwells_end + slot_count
        order_end = candidates_end + slot_count
        numbers = self._draw_numbers(checks["stream"], checks["time_s"], slice(None))
        return _Chances(
            dwell=numbers[:, :dwells_end],
            candidate=numbers[:, dwells_end:candidates_end].reshape(len(checks), GROUP_COUNT, -1),
            order=numbers[:, candidates_end:order_end],
            mind=numbers[:, order_end],
        )

    def _draw_dwells(self, checks: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """How long a visit would last, for each check and group."""
        possible_lengths = self._longest_dwell_s - self._shortest_dwell_s + 1
        drawn_s = self._shortest_dwell_s + (chances * possible_lengths).astype(int)
        return self._cut_short(drawn_s, checks)

    def _cut_short(self, dwell_s: np.ndarray, checks: np.ndarray) -> np.ndarray:
        """The lengths of visits, for each check and group, cut short where time is tight."""
        slack_s = checks["deadline_s"] - checks["time_s"]
        most_s = np.maximum(1, slack_s * self._settings.dwell_share).astype(int)
        return np.minimum(dwell_s, most_s[:, None])

    def _describe(self, offers: _Offers, checks: np.ndarray, people: np.ndarray) -> Questions:
        """Put together all that a mind is told about these checks and their options.

        EMPTY_SLOT, being -1, finds the last place, whose figures then only pad the row.
        """
        offered = offers.places
        is_real = offered != EMPTY_SLOT
        arrival_s = checks["time_s"][:, None] % DAY_S + offers.travel_s  # from that day's midnight
        # Under the published method a feasible place may be shut, and the mind is told so.
        has_opened = self._city.opens_s[offered] <= arrival_s
        stays_open = arrival_s + offers.dwell_s <= self._city.closes_s[offered]
        return Questions(
            person=people,
            time_s=checks["time_s"],
            activity=_ACTIVITIES[checks["activity"]],
            goal=_ACTIVITIES[checks["goal"]],
            deadline_s=checks["deadline_s"],
            chance=offers.chance,
            places=self._places[offered],
            travel_s=offers.travel_s,
            dwell_s=offers.dwell_s,
            open=is_real & has_opened & stays_open,
            kind=self._kinds[offered],
            listed=self._listed_ids[offered],
            count=is_real.sum(axis=1),
        )
