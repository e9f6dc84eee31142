"""Finds which of many people meet a condition, such as `role = "porter"`."""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter

import numpy as np
import pandas as pd

from ..config.almanac import Among
from ..config.who import Who
from .person import Person


class Census:
    """Some people's traits. Each different word is tested once, however many share it."""

    def __init__(self, people: Sequence[Person]) -> None:
        self._people = people
        self._words = cache(self._find_words)
        self._meet_one = cache(self._find_who_meet)

    def meet(self, who: Who) -> np.ndarray:
        """For each person, whether they meet all the conditions."""
        meets = np.ones(len(self._people), bool)
        for trait, among in who:
            meets &= self._meet_one(trait, among)
        return meets

    def words_for(self, trait: str) -> set[str]:
        """The words that anyone has for a trait, in lower case."""
        return set(self._words(trait)[1])

    def _find_who_meet(self, trait: str, among: Among) -> np.ndarray:
        word_of_person, words = self._words(trait)
        return np.array([among.holds({word}) for word in words], bool)[word_of_person]

    def _find_words(self, trait: str) -> tuple[np.ndarray, list[str]]:
        """The number of each person's word for a trait, such as "baker", and the different words."""
        numbers, words = pd.factorize(np.array(list(map(attrgetter(trait), self._people)), object))
        return numbers, [word.lower() for word in words]
