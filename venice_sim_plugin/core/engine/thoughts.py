"""Rule-made thoughts, put together from thoughts.toml."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import compress, repeat
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..base.arrays import by_field, distinct
from ..base.chance import uniform_at
from ..base.text import DAY_H, DAY_S, HOUR_S
from ..config.almanac import Day
from ..config.assumptions import Assumptions
from ..config.method import Method
from ..config.thought_sentences import BRACES, STOCK_MUSING_SHARE
from ..config.vocabulary import Activity, Motive
from .person import Person
from .place import Place
from .sentences import SentenceIndex, ThoughtMoment

# A situation is a table of thoughts.toml. Most are named after an activity or a kind of place, but not these.
ON_A_FERRY = "ferry"
IN_A_BOAT = "boat"
AT_THE_OAR = "rowing"
SETTING_OUT = "setting_out"  # on a detour
ALARM = "alarm"
# The situations that take the place of a shopkeeper's, for someone with other work.
SITUATIONS_WITHOUT_A_SHOP: dict[str, str] = {Activity.SHOP: "WORK", Activity.TRAVEL_TO_SHOP: "TRAVEL_TO_WORK"}

_HALF_A_DAY_H = 12
_NOON_H = 12
_NO_PERIOD = None  # for an event that runs from one time of day into another
_LEAVE_NO_ROOM_TO_REFLECT = (ALARM, SETTING_OUT)


class ThoughtCue(NamedTuple):
    """What a rule-made thought must fit. The sentences for many cues are picked together, later."""

    situation: str  # a table of thoughts.toml: an activity, a kind of place, or a word like "ferry"
    start_s: int
    end_s: int
    place: Place
    motive: Motive
    stream: int = 0  # of the random numbers for the thoughts of one person's events


Thought = str | ThoughtCue


class RuleThoughts:
    """Picks sentences that fit a person's life, their errand and the day, or else stock sentences."""

    def __init__(self, assumptions: Assumptions, method: Method, day: Callable[[int], Day]) -> None:
        """`day` gives a day by its number in the run."""
        sentences = assumptions.thoughts
        self._stock = sentences.stock
        self._own = SentenceIndex(sentences.own if method.thinks_of_own_life else [])
        self._reflection_share = sentences.reflection_share if method.thinks_of_own_life else 0
        self._musing_share = sentences.musing_share if method.thinks_of_own_life else STOCK_MUSING_SHARE
        self._day = day
        periods = np.array(assumptions.detours.period_of_hour, object)
        self._period_of_hour, different_periods = pd.factorize(periods)
        self._periods = [*different_periods, _NO_PERIOD]
        # Each archetype's musings, with the space that joins one to a thought.
        self._musings = {
            name: [f" {musing}" for musing in archetype.musings]
            for name, archetype in assumptions.archetypes.items()
        }
        self._stock_sentences = cache(self._find_stock_sentences)
        self._pieces = cache(BRACES.split)  # of a sentence: its words and the facts that it names, in turn

    def think(self, people: Sequence[Person], cues: Sequence[ThoughtCue], chances: np.ndarray) -> np.ndarray:
        """One or two sentences for each person and cue. Its chance, from 0 to 1, picks them."""
        return self._pick(people, by_field(cues, ThoughtCue._fields), chances)

    def in_words(self, people: Sequence[Person], thoughts: Sequence[Thought]) -> np.ndarray:
        """The thoughts of some events, with sentences in place of any cues."""
        words = np.fromiter(thoughts, object, len(thoughts))
        is_cue = np.fromiter(map(isinstance, thoughts, repeat(ThoughtCue)), bool)
        cues = by_field(words[is_cue].tolist(), ThoughtCue._fields)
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
        moments, moment_of_cue = self._moments(cues)

        # The lowest chances make a reflection. Either way, the chance is stretched to run from 0 to 1 again.
        share = self._reflection_share
        reflects = chances < share
        chances = (chances - np.where(reflects, 0, share)) / np.where(reflects, share, 1 - share)

        # People who may think the same sentences are of one sort, and share a list for each moment.
        number_of_sort: dict[tuple[int, str], int] = {}
        their_sorts = [(self._own.for_person(person), person.category) for person in people]
        sort_of_person = np.array(
            [number_of_sort.setdefault(sort, len(number_of_sort)) for sort in their_sorts]
        )
        sorts = list(number_of_sort)
        shape = (len(sorts), len(moments), 2)
        numbers = (sort_of_person[person_of_cue], moment_of_cue, reflects.astype(int))
        list_of_cue, keys = pd.factorize(np.ravel_multi_index(numbers, shape))
        lists = [
            self._sentences(sorts[sort], moments[moment], reflects=bool(reflection))
            for sort, moment, reflection in np.column_stack(np.unravel_index(keys, shape)).tolist()
        ]
        thoughts, musing_chances = _drawn(lists, list_of_cue, chances)

        for row in [row for row, thought in enumerate(thoughts.tolist()) if "{" in thought]:
            thoughts[row] = self._filled(
                thoughts[row], thinkers[row], cues["place"][row], moments[moment_of_cue[row]]
            )

        is_alarmed = np.array([moment.situation == ALARM for moment in moments])[moment_of_cue]
        self._add_musings(thoughts, people, person_of_cue, np.where(is_alarmed, 1, musing_chances))
        return thoughts

    def _moments(self, cues: dict[str, list[Any]]) -> tuple[list[ThoughtMoment], np.ndarray]:
        """The different moments among the cues, and the position among those of each cue's."""
        situations, situation_of_cue = distinct(cues["situation"])
        motives, motive_of_cue = distinct(cues["motive"])
        start_s = np.fromiter(cues["start_s"], np.int64)
        day_of_cue = start_s // DAY_S
        first_period, period = self._periods_of(start_s, np.fromiter(cues["end_s"], np.int64))
        periods = self._periods
        shape = (len(situations), len(motives), len(periods), len(periods), day_of_cue.max() + 1)
        numbers = (situation_of_cue, motive_of_cue, period, first_period, day_of_cue)
        moment_of_cue, keys = pd.factorize(np.ravel_multi_index(numbers, shape))
        different_numbers = np.column_stack(np.unravel_index(keys, shape)).tolist()
        moments = [
            ThoughtMoment(
                situations[situation], motives[motive], periods[whole], periods[first], self._day(day)
            )
            for situation, motive, whole, first, day in different_numbers
        ]
        return moments, moment_of_cue

    def _periods_of(self, start_s: np.ndarray, end_s: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The numbers of the time of day in which each event begins, and of any in which it wholly lies.

        A long stay that runs through noon counts as begun then, or a whole day at home would pass in dreams.
        """
        start_h = start_s // HOUR_S
        end_h = end_s // HOUR_S
        first_period = self._period_of_hour[start_h % DAY_H]
        last_period = self._period_of_hour[end_h % DAY_H]
        # A long stay may end in the same period as it began, but on the next day.
        is_long = end_h - start_h >= _HALF_A_DAY_H
        lies_within = (first_period == last_period) & ~is_long
        period = np.where(lies_within, first_period, self._periods.index(_NO_PERIOD))

        next_noon_h = start_h + (_NOON_H - start_h) % DAY_H
        fills_the_day = is_long & (next_noon_h <= end_h)
        return np.where(fills_the_day, self._period_of_hour[_NOON_H], first_period), period

    def _sentences(self, sort: tuple[int, str], moment: ThoughtMoment, *, reflects: bool) -> list[str]:
        """The sentences among which to draw. `sort` is the set that someone may think, and their category."""
        own, category = sort
        if own:
            fitting = own & self._own.for_moment(moment)
            reflections = fitting & self._own.reflections
            others = fitting ^ reflections
            if reflections and moment.situation not in _LEAVE_NO_ROOM_TO_REFLECT and (reflects or not others):
                return self._own.texts(reflections)
            if others:
                return self._own.texts(others)
        return self._stock_sentences(moment.situation, moment.period, category)

    def _find_stock_sentences(self, situation: str, period: str | None, category: str) -> list[str]:
        """A situation's stock sentences for any time, this time of day and this category of trade."""
        lists = self._stock[situation]
        for_period = () if period is _NO_PERIOD else lists.get(period, ())
        return [*lists["any"], *for_period, *lists.get(category, ())]

    def _filled(self, sentence: str, thinker: Person, place: Place, moment: ThoughtMoment) -> str:
        """The sentence with its facts filled in. One that is not known stays in its braces."""
        pieces = self._pieces(sentence).copy()
        for position in range(1, len(pieces), 2):
            fact = pieces[position]
            if fact == "place":
                pieces[position] = place.definite
            elif fact == "goods":
                pieces[position] = moment.motive.goods
            elif fact == "feast":
                pieces[position] = moment.day.feast
            elif fact == "trade":
                pieces[position] = thinker.trade
            else:
                pieces[position] = thinker.background.facts.get(fact) or f"{{{fact}}}"
        if not pieces[0]:
            pieces[1] = pieces[1][:1].upper() + pieces[1][1:]
        return "".join(pieces)

    def _add_musings(
        self, thoughts: np.ndarray, people: list[Person], person_of_cue: np.ndarray, chances: np.ndarray
    ) -> None:
        """Give some of a shopkeeper's thoughts one of their archetype's musings as a second sentence."""
        musings = [self._musings.get(person.archetype, ()) if person.keeps_shop else () for person in people]
        muses = (chances < self._musing_share) & np.array([bool(theirs) for theirs in musings])[person_of_cue]
        if muses.any():
            second_sentences, _ = _drawn(musings, person_of_cue[muses], chances[muses] / self._musing_share)
            thoughts[muses] += second_sentences


def _drawn(
    lists: Sequence[Sequence[str]], numbers: np.ndarray, chances: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A sentence from each of the lists that have these numbers, and a new chance from 0 to 1 for each.

    A chance is scaled to its list's length. The whole part picks the sentence, and the rest is the new one.
    """
    positions = chances * np.fromiter(map(len, lists), int)[numbers]
    indices = positions.astype(int)
    sentences = [
        lists[number][index] for number, index in zip(numbers.tolist(), indices.tolist(), strict=True)
    ]
    return np.fromiter(sentences, object, len(sentences)), positions - indices
