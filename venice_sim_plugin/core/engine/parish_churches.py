"""Finds the churches that a parish is named after, however each is spelt."""

import re
from difflib import get_close_matches
from functools import cache
from string import ascii_lowercase

import numpy as np

from ..base.text import fold
from ..config.wording import Wording

_WORD = re.compile(r"[a-z]{3,}")
_LEAST_LIKENESS = 0.8  # at which two spellings count as one word


class ParishChurches:
    """Compares the names of parishes with those of some churches."""

    def __init__(self, church_names: list[str], wording: Wording) -> None:
        self._wording = wording
        self._church_count = len(church_names)
        self._churches_with_word: dict[str, list[int]] = {}
        for church, name in enumerate(church_names):
            for word in self._words_of(name):
                self._churches_with_word.setdefault(word, []).append(church)
        self._words = np.array(list(self._churches_with_word), object)
        self._letter_counts = np.array([_count_letters(word) for word in self._words], int)
        self._letter_counts = self._letter_counts.reshape(-1, len(ascii_lowercase))
        self.of_parish = cache(self._of_parish)

    def _of_parish(self, parish: str) -> np.ndarray:
        """For each church, whether its name has all the words of the parish's, spelt much alike.

        Every church passes if the parish is not recorded.
        """
        has_all = np.ones(self._church_count, bool)
        for word in self._words_of(parish):
            has_word = np.zeros(self._church_count, bool)
            for spelling in self._spellings_of(word):
                has_word[self._churches_with_word[spelling]] = True
            has_all &= has_word
        return has_all

    def _spellings_of(self, word: str) -> list[str]:
        """The churches' words that are much like this one. Few share enough letters to need comparing."""
        letters = _count_letters(word)
        shared = np.minimum(self._letter_counts, letters).sum(axis=1)
        most_likeness = 2 * shared / (self._letter_counts.sum(axis=1) + len(word))
        possible = self._words[most_likeness >= _LEAST_LIKENESS].tolist()
        return get_close_matches(word, possible, n=len(possible) + 1, cutoff=_LEAST_LIKENESS)

    def _words_of(self, name: str) -> list[str]:
        """The words that tell saints' names apart: all but the short ones, and "San" or the like."""
        return _WORD.findall(self._wording.saint.sub("", fold(name)))


def _count_letters(word: str) -> list[int]:
    return list(map(word.count, ascii_lowercase))
