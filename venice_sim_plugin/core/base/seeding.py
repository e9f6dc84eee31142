"""Seeds many of NumPy's generators together, just as `numpy.random.default_rng` would seed each.

NumPy turns a seed into a generator's state with a `SeedSequence`, which scrambles four words of 32 bits. For
one seed that takes longer than all of a persona's draws. Here the same steps are taken on arrays.
"""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

import numpy as np
from numpy.random.bit_generator import ISeedSequence

_WORDS_IN_A_SEED = 4
_WORDS_IN_A_STATE = 8
_HALF_A_WORD = np.uint32(16)
# The constants of `SeedSequence`, which NumPy promises never to change.
_INTO_THE_POOL = (0x43B0D7E5, 0x931E8875)
_OUT_OF_THE_POOL = (0x8B51F9DD, 0x58F38DED)
_MIXERS = (np.uint32(0xCA01F9DD), np.uint32(0x4973F715))


class _Scrambler:
    """Scrambles words with a key that is multiplied by the `factor` at each use."""

    def __init__(self, key: int, factor: int) -> None:
        self._key = key
        self._factor = factor

    def scrambled(self, words: np.ndarray) -> np.ndarray:
        words = words ^ np.uint32(self._key)
        self._key = self._key * self._factor % 2**32
        return _folded(words * np.uint32(self._key))


class _ReadyState(ISeedSequence):
    """Hands a generator the state that was worked out for it."""

    def __init__(self, state: np.ndarray) -> None:
        self._state = state

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> np.ndarray:
        return self._state


def generators(seeds: np.ndarray) -> Iterator[np.random.Generator]:
    """A generator for each row of four words of 32 bits."""
    into_pool = _Scrambler(*_INTO_THE_POOL)
    pool = [into_pool.scrambled(words) for words in seeds.T]
    for source, target in permutations(range(_WORDS_IN_A_SEED), 2):
        pool[target] = _folded(_MIXERS[0] * pool[target] - _MIXERS[1] * into_pool.scrambled(pool[source]))

    out_of_pool = _Scrambler(*_OUT_OF_THE_POOL)
    words = [out_of_pool.scrambled(pool[number % _WORDS_IN_A_SEED]) for number in range(_WORDS_IN_A_STATE)]
    states = np.column_stack(words).astype("<u4").view("<u8").astype(np.uint64)
    for state in states:
        # NumPy takes any ISeedSequence, though its annotations name only its own.
        yield np.random.Generator(np.random.PCG64(_ReadyState(state)))  # type: ignore[arg-type]


def _folded(words: np.ndarray) -> np.ndarray:
    return words ^ (words >> _HALF_A_WORD)
