"""Finds the n-th true cell of a table without listing them all, which would take several times as long."""

import numpy as np

_ONE = np.uint64(1)
_PAIRS, _FOURS, _BYTES, _EACH_BYTE = (np.uint64(each * (2**64 // 255)) for each in (0x55, 0x33, 0x0F, 1))
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
_NTH = np.argsort(1 - _BITS, axis=1, kind="stable")  # the positions of a byte's ones


def pack(table: np.ndarray) -> np.ndarray:
    """Sixty-four cells to a word, with room for one more in each row."""
    packed = np.zeros((len(table), table.shape[1] // 64 * 8 + 8), np.uint8)
    packed[:, : -(-table.shape[1] // 8)] = np.packbits(table, axis=1, bitorder="little")
    return packed.view("<u8")


def _running_counts(words: np.ndarray) -> np.ndarray:
    """In each byte of each word, the number of ones in it and in the bytes before it."""
    words = words - (words >> _ONE & _PAIRS)
    words = (words & _FOURS) + (words >> np.uint64(2) & _FOURS)
    return ((words + (words >> np.uint64(4)) & _BYTES) * _EACH_BYTE).view(np.int64)


class Ones:
    """The true cells of a packed table, numbered from 0 row after row."""

    def __init__(self, words: np.ndarray) -> None:
        self._width, self._words = words.shape[1], words.ravel()
        self._counts = _running_counts(self._words)
        self._before = np.append(0, (self._counts >> 56).cumsum())

    def before(self, columns: np.ndarray) -> np.ndarray:
        """For each row, the number of the first true cell from each of these columns on."""
        word = np.arange(0, len(self._words), self._width)[:, None] + columns // 64
        earlier = self._words[word] & (_ONE << (columns % 64).astype(np.uint64)) - _ONE
        return self._before[word] + (_running_counts(earlier) >> 56)

    def columns(self, numbers: np.ndarray) -> np.ndarray:
        word = self._before.searchsorted(numbers, "right") - 1
        left, counts = numbers - self._before[word], self._counts[word]
        shift = np.zeros_like(left)  # to the byte that holds it, found by halving
        for step in (32, 16, 8):
            shift += step * (counts >> shift + step - 8 & 255 <= left)
        byte = self._words[word].view(np.int64) >> shift & 255
        return word % self._width * 64 + shift + _NTH[byte, left - (counts << 8 >> shift & 255)]
