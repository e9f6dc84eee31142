"""Rule-made thoughts, put together from thoughts.toml."""

from collections.abc import Sequence
from functools import cache
from itertools import compress, repeat
from operator import attrgetter, getitem
from typing import NamedTuple

import numpy as np

from ..base.arrays import by_field
from ..base.chance import uniform_at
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
    stream: int = 0  # of the random numbers for the thoughts of one person's events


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
        fields = by_field(cues, Cue._fields)
        start_h = np.fromiter(fields["start_s"], int) // _HOUR_S
        length_h = np.fromiter(fields["end_s"], int) // _HOUR_S - start_h
        hours = start_h % _HOURS_IN_A_DAY
        situations = fields["situation"]
        categories = map(attrgetter("category"), people)
        fitting = list(map(self._fitting_sentences, situations, hours.tolist(), length_h.tolist(), categories))

        # The whole part picks the sentence. The fraction is again a chance from 0 to 1, for the musing.
        positions = chances * np.fromiter(map(len, fitting), int)
        indices = positions.astype(int)
        musing_chances = positions - indices
        thoughts: list[str] = list(map(getitem, fitting, indices.tolist()))
        for row in [row for row, thought in enumerate(thoughts) if "{" in thought]:
            with_place = thoughts[row].replace("{place}", fields["place"][row].definite)
            thoughts[row] = with_place.replace("{trade}", people[row].trade)

        may_muse = np.flatnonzero(musing_chances < _MUSING_SHARE)
        picks = musing_chances[may_muse] / _MUSING_SHARE
        for row, pick in zip(may_muse.tolist(), picks.tolist(), strict=True):
            person = people[row]
            if person.keeps_shop and situations[row] != ALARM:
                musings = self._musings.get(person.archetype)
                if musings:
                    thoughts[row] = f"{thoughts[row]} {musings[int(pick * len(musings))]}"
        return thoughts

    def in_words(self, people: Sequence[Person], thoughts: Sequence[Thought]) -> np.ndarray:
        """The thoughts of some events, with sentences in place of any cues."""
        words = np.fromiter(thoughts, object, len(thoughts))
        is_cue = np.fromiter(map(isinstance, thoughts, repeat(Cue)), bool)
        cues = words[is_cue].tolist()
        chances = uniform_at(
            streams=np.fromiter(map(attrgetter("stream"), cues), np.uint64),
            moments=np.fromiter(map(attrgetter("start_s"), cues), np.int64),
        )
        thinkers = list(compress(people, is_cue.tolist()))
        words[is_cue] = np.fromiter(self.think(thinkers, cues, chances), object)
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
