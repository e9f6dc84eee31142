"""Finds which of many people meet a condition, such as `role = "porter"`."""

from collections.abc import Sequence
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
        # A run makes a census for every batch of checks, and seldom collects garbage. Cached methods would
        # refer back to it, and so keep it from being freed.
        self._words_of_trait: dict[str, tuple[np.ndarray, list[str]]] = {}
        self._who_meet: dict[tuple[str, Among], np.ndarray] = {}

    def meet(self, who: Who) -> np.ndarray:
        """For each person, whether they meet all the conditions."""
        meets = np.ones(len(self._people), bool)
        for trait, among in who:
            meets &= self._meet_one(trait, among)
        return meets

    def words_for(self, trait: str) -> set[str]:
        """The words that anyone has for a trait, in lower case."""
        return set(self._words(trait)[1])

    def _meet_one(self, trait: str, among: Among) -> np.ndarray:
        if (trait, among) not in self._who_meet:
            word_of_person, words = self._words(trait)
            word_meets = np.array([among.holds({word}) for word in words], bool)
            self._who_meet[trait, among] = word_meets[word_of_person]
        return self._who_meet[trait, among]

    def _words(self, trait: str) -> tuple[np.ndarray, list[str]]:
        """The number of each person's word for a trait, such as "baker", and the different words."""
        if trait not in self._words_of_trait:
            numbers, words = pd.factorize(np.array(list(map(attrgetter(trait), self._people)), object))
            self._words_of_trait[trait] = numbers, [word.lower() for word in words]
        return self._words_of_trait[trait]
