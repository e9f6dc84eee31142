"""Rule-made thoughts, put together from thoughts.toml."""

from collections.abc import Sequence
from functools import cache, partial
from operator import getitem
from typing import NamedTuple, cast

import numpy as np

from ..base.chance import keyed_stream, uniform_at
from ..config.assumptions import Assumptions
from ..config.vocabulary import Activity
from .person import Person
from .place import Place

# A situation is a table of thoughts.toml. Most are named after an activity or a kind of place, but not these.
ON_A_FERRY = "ferry"
SETTING_OUT = "setting_out"  # on a detour
ALARM = "alarm"
# The situations that take the place of a shopkeeper's, for someone with other work.
SITUATIONS_WITHOUT_A_SHOP: dict[str, str] = {Activity.SHOP: "WORK", Activity.TRAVEL_TO_SHOP: "TRAVEL_TO_WORK"}

_MUSING_SHARE = 0.5  # of a shopkeeper's thoughts gain one of the archetype's musings as a second sentence
_HOUR_S = 3600
_HOURS_IN_A_DAY = 24
_HALF_A_DAY_H = 12


class Cue(NamedTuple):
    """What a rule-made thought must fit. The sentences for many cues are picked together, later."""

    situation: str  # a table of thoughts.toml: an activity, a kind of place, or a word like "ferry"
    start_s: int
    end_s: int
    place: Place


Thought = str | Cue


class RuleThoughts:
    """Picks sentences that fit a person, a situation and a time of day."""

    def __init__(self, assumptions: Assumptions) -> None:
        self._sentences = assumptions.thoughts
        self._period_of_hour = assumptions.detours.period_of_hour
        self._musings = {name: archetype.musings for name, archetype in assumptions.archetypes.items()}
        self._fitting_sentences = cache(self._find_fitting_sentences)

    def think(self, people: Sequence[Person], cues: Sequence[Cue], chances: np.ndarray) -> list[str]:
        """One or two sentences for each person and cue. Its chance, from 0 to 1, picks them."""
        if not cues:
            return []
        situations, starts_s, ends_s, places = zip(*cues, strict=True)
        start_h = np.array(starts_s) // _HOUR_S
        length_h = np.array(ends_s) // _HOUR_S - start_h
        hours = (start_h % _HOURS_IN_A_DAY).tolist()
        categories = [person.category for person in people]
        fitting = list(map(self._fitting_sentences, situations, hours, length_h.tolist(), categories))

        # The whole part picks the sentence. The fraction is again a chance from 0 to 1, for the musing.
        indices, musing_chances = np.divmod(chances * np.fromiter(map(len, fitting), int), 1)
        thoughts: list[str] = list(map(getitem, fitting, indices.astype(int).tolist()))
        for row in [row for row, thought in enumerate(thoughts) if "{" in thought]:
            with_place = thoughts[row].replace("{place}", places[row].definite)
            thoughts[row] = with_place.replace("{trade}", people[row].trade)

        may_muse = np.flatnonzero(musing_chances < _MUSING_SHARE)
        picks = musing_chances[may_muse] / _MUSING_SHARE
        for row, pick in zip(may_muse.tolist(), picks.tolist(), strict=True):
            person = people[row]
            musings = self._musings.get(person.archetype)
            if musings and person.keeps_shop and situations[row] != ALARM:
                thoughts[row] = f"{thoughts[row]} {musings[int(pick * len(musings))]}"
        return thoughts

    def in_words(self, people: Sequence[Person], thoughts: Sequence[Thought], seed: int) -> np.ndarray:
        """The thoughts of some events, with sentences in place of any cues.

        Each person has a stream of random numbers for these alone, so they cannot change where anyone goes.
        """
        rows = [row for row, thought in enumerate(thoughts) if type(thought) is Cue]
        cues = cast(list[Cue], [thoughts[row] for row in rows])
        thinkers = [people[row] for row in rows]
        stream_of = cache(partial(keyed_stream, seed, "thoughts"))
        streams = np.fromiter(map(stream_of, [person.agent_id for person in thinkers]), np.uint64)
        chances = uniform_at(streams, np.array([cue.start_s for cue in cues], np.int64))

        words = np.fromiter(thoughts, object, len(thoughts))
        words[rows] = np.fromiter(self.think(thinkers, cues, chances), object)
        return words

    def _find_fitting_sentences(self, situation: str, hour: int, length_h: int, category: str) -> list[str]:
        """A situation's sentences for any time, for this time of day, and for this category of trade.

        Those for a time of day, such as the morning, fit only an event that lies wholly within it.
        """
        lists = self._sentences[situation]
        first_period = self._period_of_hour[hour]
        last_period = self._period_of_hour[(hour + length_h) % _HOURS_IN_A_DAY]

        sentences = list(lists["any"])
        # A long stay may end in the same period as it began, but on the next day.
        if first_period == last_period and length_h < _HALF_A_DAY_H:
            sentences += lists.get(first_period, ())
        sentences += lists.get(category, ())
        return sentences
