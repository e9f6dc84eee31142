"""Draws who keeps a custom on a day: which people, which households, and who goes for each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..base.chance import keyed_stream, keyed_triples, uniforms_at
from ..config.almanac import Day
from ..config.context import RunContext
from ..config.customs import Custom, Each, Manners, Party
from ..config.vocabulary import Activity
from ..config.who import from_age
from .census import Census
from .person import Person

_MOMENTS = 2**60  # an occasion is a position in each stream, among so many


class Turnout(NamedTuple):
    """A person or a household that keeps a custom on one day, with random numbers for it from 0 to 1."""

    ranks: Sequence[int]  # the positions among the people of those who may go, the likeliest first
    start_chance: float  # when a visit starts
    place_chance: float  # where it leads


def readiness(person: Person, manners: Manners) -> float:
    """How readily someone is the one who goes on an errand for their household or their workplace."""
    return manners.who_goes.get(person.role) or manners.who_goes.get(person.relation, 1)


def runners(people: Sequence[Person], manners: Manners) -> frozenset[str]:
    """The ids of those who run their workplace's errands: in each, whoever goes most readily."""
    runner_of: dict[tuple[str, str], Person] = {}
    for person in people:
        # A servant of the house over a shop has the same workplace as its staff, but not their trade.
        workplace = (person.background.workplace_id or person.agent_id, person.trade)
        runner = runner_of.setdefault(workplace, person)
        if readiness(person, manners) > readiness(runner, manners):
            runner_of[workplace] = person
    return frozenset(runner.agent_id for runner in runner_of.values())


class Participants:
    """Some people, among whom the participants of each custom are drawn. No household of theirs is split."""

    def __init__(
        self, people: Sequence[Person], only: Mapping[Custom, frozenset[str]], context: RunContext
    ) -> None:
        """`only` has the ids of the only people to whom some customs apply."""
        self._people = people
        self._agent_ids = np.array([person.agent_id for person in people], object)
        self._only = only
        self._seed = context.settings.seed
        self._archetypes = context.assumptions.archetypes
        self._census = Census(people)
        self._are_among = cache(lambda ids: np.array([agent_id in ids for agent_id in self._agent_ids], bool))
        self._open_to = cache(self._find_open_to)
        self.is_at_least = cache(lambda age: self._census.meet((("age", from_age(age)),)))
        self._readiness: dict[int, np.ndarray] = {}  # by the id of the manners

    def draw(self, custom: Custom, today: Day, repetition: int = 0) -> list[Turnout]:
        """Those who keep a custom on that day. `repetition` counts its `times` from 0."""
        ranks = self._open_to(custom)
        if len(ranks) == 0:
            return []
        if custom.share >= 1 and not custom.by_liking and custom.label != Activity.VISIT:
            return [Turnout((rank,), 0, 0) for rank in ranks.tolist()]  # nothing depends on chance

        occasion = custom.name if custom.drawn_once else f"{custom.name} {today.date}"
        if repetition:
            occasion += f" {repetition}"
        if custom.each == Each.HOUSEHOLD:
            return self._draw_households(custom, ranks, occasion)
        chances = keyed_triples(self._seed, occasion, self._agent_ids[ranks].tolist())
        is_kept = chances[:, 0] < self._shares(custom, ranks)
        kept = zip(ranks[is_kept].tolist(), chances[is_kept].tolist(), strict=True)
        return [Turnout((rank,), start, place) for rank, (_, start, place) in kept]

    def household_of(self, rank: int) -> list[int]:
        """The ranks of all who live with someone, and their own."""
        return self._members[self._household_numbers[rank]]

    def _draw_households(self, custom: Custom, ranks: np.ndarray, occasion: str) -> list[Turnout]:
        """The households that keep a custom, each with its `ranks` in an order drawn by readiness."""
        moment = np.array([keyed_stream(self._seed, "occasion", occasion) % _MOMENTS])
        own_chances = uniforms_at(self._streams[ranks], moment, 1)[:, 0]
        waits = -np.log1p(-own_chances) / self._readiness_by(custom.manners)[ranks]
        ranks = ranks[np.lexsort((waits, self._household_numbers[ranks]))]
        firsts = np.flatnonzero(np.diff(self._household_numbers[ranks], prepend=-1))
        after_lasts = np.append(firsts[1:], len(ranks))

        chances = uniforms_at(self._household_streams[ranks[firsts]], moment, 3)
        is_kept = chances[:, 0] < self._shares(custom, ranks[firsts])
        in_order = ranks.tolist()
        kept = zip(
            firsts[is_kept].tolist(), after_lasts[is_kept].tolist(), chances[is_kept].tolist(), strict=True
        )
        return [
            Turnout(in_order[first:after_last], start, place) for first, after_last, (_, start, place) in kept
        ]

    def _shares(self, custom: Custom, ranks: np.ndarray) -> np.ndarray:
        shares = np.full(len(ranks), custom.share, float)
        if custom.by_liking:
            likings = {name: kind.likes[custom.by_liking] for name, kind in self._archetypes.items()}
            shares *= [likings.get(self._people[rank].archetype, 1) for rank in ranks.tolist()]
        return shares

    def _find_open_to(self, custom: Custom) -> np.ndarray:
        """The ranks of those whom a custom does not rule out, by their trade, their age or another trait."""
        is_open = self._census.meet(custom.who)
        if custom in self._only:
            is_open &= self._are_among(self._only[custom])
        if custom.label == Activity.VISIT and custom.party == Party.ONE:
            is_open &= self.is_at_least(custom.manners.goes_alone_from)
        if custom.each == Each.HOUSEHOLD:
            is_open &= self._household_numbers >= 0
            # A baker's household does not go out for bread.
            is_open &= ~np.isin(self._household_numbers, self._households_that_sell.get(custom.buys, []))
        return np.flatnonzero(is_open)

    def _readiness_by(self, manners: Manners) -> np.ndarray:
        if id(manners) not in self._readiness:
            self._readiness[id(manners)] = np.array([readiness(person, manners) for person in self._people])
        return self._readiness[id(manners)]

    @cached_property
    def _household_numbers(self) -> np.ndarray:
        """For each person, a number that their household shares; -1 if it does not take part."""
        keys = [
            (person.background.household_id, person.home.door.at) if person.has_household else None
            for person in self._people
        ]
        return np.asarray(pd.factorize(pd.Series(keys, dtype=object))[0])

    @cached_property
    def _members(self) -> dict[int, list[int]]:
        members = defaultdict(list)
        for rank, number in enumerate(self._household_numbers.tolist()):
            members[number].append(rank)
        return members

    @cached_property
    def _households_that_sell(self) -> dict[str, list[int]]:
        """By the wares, the numbers of the households in which someone sells them."""
        households = defaultdict(list)
        for person, number in zip(self._people, self._household_numbers.tolist(), strict=True):
            if person.background.wares:
                households[person.background.wares].append(number)
        return households

    @cached_property
    def _streams(self) -> np.ndarray:
        """Each person's own stream of random numbers."""
        return np.array(
            [keyed_stream(self._seed, "goes", agent_id) for agent_id in self._agent_ids], np.uint64
        )

    @cached_property
    def _household_streams(self) -> np.ndarray:
        """For each person, the stream that their household shares."""
        household_ids = [person.background.household_id for person in self._people]
        return np.array([keyed_stream(self._seed, "needs", key) for key in household_ids], np.uint64)
