"""Rule-made thoughts, put together from thoughts.toml."""

from collections.abc import Sequence
from itertools import chain, compress, repeat
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..base.arrays import by_field, distinct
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
_NO_PERIOD = None  # for an event that runs from one time of day into another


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
        periods = np.array(assumptions.detours.period_of_hour, object)
        self._period_of_hour, different_periods = pd.factorize(periods)
        self._periods = [*different_periods, _NO_PERIOD]
        # Each archetype's musings, with the space that joins one to a thought.
        self._musings = {
            name: [f" {musing}" for musing in archetype.musings]
            for name, archetype in assumptions.archetypes.items()
        }

    def think(self, people: Sequence[Person], cues: Sequence[Cue], chances: np.ndarray) -> np.ndarray:
        """One or two sentences for each person and cue. Its chance, from 0 to 1, picks them."""
        return self._pick(people, by_field(cues, Cue._fields), chances)

    def in_words(self, people: Sequence[Person], thoughts: Sequence[Thought]) -> np.ndarray:
        """The thoughts of some events, with sentences in place of any cues."""
        words = np.fromiter(thoughts, object, len(thoughts))
        is_cue = np.fromiter(map(isinstance, thoughts, repeat(Cue)), bool)
        cues = by_field(words[is_cue].tolist(), Cue._fields)
        chances = uniform_at(np.fromiter(cues["stream"], np.uint64), np.fromiter(cues["start_s"], np.int64))
        words[is_cue] = self._pick(list(compress(people, is_cue.tolist())), cues, chances)
        return words

    def _pick(
        self, thinkers: Sequence[Person], cues: dict[str, list[Any]], chances: np.ndarray
    ) -> np.ndarray:
        """The thought for each of the cues, which are given field by field."""
        if not thinkers:
            return np.empty(0, object)
        people, person_of_cue = distinct(thinkers)
        situations, situation_of_cue = distinct(cues["situation"])
        category_of_person, categories = pd.factorize(
            np.array([person.category for person in people], object)
        )

        # Cues that agree in situation, time of day and category have one list of sentences.
        numbers = (situation_of_cue, self._period_of(cues), category_of_person[person_of_cue])
        shape = (len(situations), len(self._periods), len(categories))
        list_of_cue, keys = pd.factorize(np.ravel_multi_index(numbers, shape))
        lists = [
            self._fitting_sentences(situations[situation], self._periods[period], categories[category])
            for situation, period, category in zip(*np.unravel_index(keys, shape), strict=True)
        ]
        thoughts, musing_chances = _drawn(lists, list_of_cue, chances)

        for row in [row for row, thought in enumerate(thoughts.tolist()) if "{" in thought]:
            with_place = thoughts[row].replace("{place}", cues["place"][row].definite)
            thoughts[row] = with_place.replace("{trade}", thinkers[row].trade)

        musings = [self._musings.get(person.archetype, ()) if person.keeps_shop else () for person in people]
        muses = musing_chances < _MUSING_SHARE
        muses &= np.array([bool(theirs) for theirs in musings])[person_of_cue]
        muses &= np.array([situation != ALARM for situation in situations])[situation_of_cue]
        second_sentences, _ = _drawn(musings, person_of_cue[muses], musing_chances[muses] / _MUSING_SHARE)
        thoughts[muses] += second_sentences
        return thoughts

    def _period_of(self, cues: dict[str, list[Any]]) -> np.ndarray:
        """The number of the time of day, such as the morning, within which each cue wholly lies, if any."""
        start_h = np.fromiter(cues["start_s"], np.int64) // _HOUR_S
        end_h = np.fromiter(cues["end_s"], np.int64) // _HOUR_S
        first_period = self._period_of_hour[start_h % _HOURS_IN_A_DAY]
        last_period = self._period_of_hour[end_h % _HOURS_IN_A_DAY]
        # A long stay may end in the same period as it began, but on the next day.
        lies_within = (first_period == last_period) & (end_h - start_h < _HALF_A_DAY_H)
        return np.where(lies_within, first_period, self._periods.index(_NO_PERIOD))

    def _fitting_sentences(self, situation: str, period: str | None, category: str) -> list[str]:
        """A situation's sentences for any time, for this time of day, and for this category of trade."""
        lists = self._sentences[situation]
        for_period = () if period is _NO_PERIOD else lists.get(period, ())
        return [*lists["any"], *for_period, *lists.get(category, ())]


def _drawn(
    lists: Sequence[Sequence[str]], numbers: np.ndarray, chances: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A sentence from each of the lists that have these numbers, and a new chance from 0 to 1 for each.

    A chance is scaled to its list's length. The whole part picks the sentence, and the rest is the new one.
    """
    lengths = np.fromiter(map(len, lists), int)
    firsts = lengths.cumsum() - lengths
    sentences = np.fromiter(chain.from_iterable(lists), object)
    positions = chances * lengths[numbers]
    indices = positions.astype(int)
    return sentences[firsts[numbers] + indices], positions - indices
