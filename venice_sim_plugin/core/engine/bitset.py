"""Finds the n-th true cell of a table without listing them all, which would take several times as long.

`candidates` uses it to draw options, from a table with a row for each check and a column for each place.

The table is packed into *words*: integers of 64 bits, with one bit for each cell. The ones in a word can be
counted in a few operations, so a search passes over 64 cells at a time. It looks at single bits only in the
one byte that holds the cell that it wants.
"""

import numpy as np

_BITS_IN_A_BYTE = 8
_BYTES_IN_A_WORD = 8
_BITS_IN_A_WORD = 64
_WORD = "<u8"  # NumPy's name for 8 bytes without a sign, the lowest byte first

_ONE = np.uint64(1)
_LOW_BIT_OF_EACH_PAIR = np.uint64(0x5555_5555_5555_5555)  # in binary 01 01 01 ...
_LOW_HALF_OF_EACH_FOUR = np.uint64(0x3333_3333_3333_3333)  # 0011 0011 ...
_LOW_HALF_OF_EACH_BYTE = np.uint64(0x0F0F_0F0F_0F0F_0F0F)  # 00001111 00001111 ...
_ONE_IN_EACH_BYTE = np.uint64(0x0101_0101_0101_0101)


def pack(table: np.ndarray) -> np.ndarray:
    """Pack a table of true and false, shaped (rows, columns), into words, shaped (rows, words in a row).

    Each row has room for at least one cell more than the table's, so that "the column after the last" also
    lies in one of the row's words.
    """
    rows, columns = table.shape
    words_in_a_row = columns // _BITS_IN_A_WORD + 1
    cells_as_bytes = np.packbits(table, axis=1, bitorder="little")
    padded = np.zeros((rows, words_in_a_row * _BYTES_IN_A_WORD), np.uint8)
    padded[:, : cells_as_bytes.shape[1]] = cells_as_bytes
    return padded.view(_WORD)


class TrueCells:
    """The true cells of a packed table, numbered from 0 in reading order: along each row, row after row.

    Here the cell 0 lies in column 1, the cell 1 in column 2, and the cell 2 in column 0 of the next row:

    >>> cells = TrueCells(pack(np.array([[False, True, True], [True, False, False]])))
    >>> cells.columns_of(np.array([0, 2]))
    array([1, 0])
    """

    def __init__(self, packed: np.ndarray) -> None:
        self._words_in_a_row = packed.shape[1]
        self._words = packed.ravel()  # (words,)
        self._running_counts = _running_counts(self._words)  # (words, 8)
        ones_in_word = self._running_counts[:, -1]
        self._ones_before_word = np.append(0, ones_in_word.cumsum(dtype=np.int64))  # (words + 1,)

    def count_before(self, columns: np.ndarray) -> np.ndarray:
        """For each row and each of these columns, how many true cells come before it in reading order.

        That is also the number of the next true cell. The result is shaped (rows, len(columns)).
        """
        first_word_of_row = np.arange(0, len(self._words), self._words_in_a_row)
        word_index = first_word_of_row[:, None] + columns // _BITS_IN_A_WORD
        bit_index = (columns % _BITS_IN_A_WORD).astype(np.uint64)

        lower_bits = (_ONE << bit_index) - _ONE  # for the bit 3, this is 111 in binary
        ones_in_lower_bits = _running_counts(self._words[word_index] & lower_bits)[..., -1]
        return self._ones_before_word[word_index] + ones_in_lower_bits

    def columns_of(self, numbers: np.ndarray) -> np.ndarray:
        """The column of each of the true cells that have these numbers. Both arrays are shaped (cells,).

        The search narrows in three steps: to the cell's word, to its byte in that word, and to its bit.
        """
        word_index = self._ones_before_word.searchsorted(numbers, "right") - 1
        number_in_word = numbers - self._ones_before_word[word_index]

        # The cell's byte is the first by whose end the word has had more ones than come before the cell.
        running_counts = self._running_counts.take(word_index, axis=0)  # (cells, 8)
        byte_index = (running_counts > number_in_word[:, None]).argmax(axis=1)
        byte_in_table = word_index * _BYTES_IN_A_WORD + byte_index
        byte = self._words.view(np.uint8)[byte_in_table]
        ones_before_byte = self._running_counts.ravel()[byte_in_table] - _ONES_IN_BYTE[byte]

        bit_index = _POSITIONS_OF_ONES[byte, number_in_word - ones_before_byte]
        word_in_row = word_index % self._words_in_a_row
        return word_in_row * _BITS_IN_A_WORD + byte_index * _BITS_IN_A_BYTE + bit_index


def _running_counts(words: np.ndarray) -> np.ndarray:
    """For each byte of each word, the number of ones in that byte and in the word's bytes before it.

    The result has one more axis than `words`, of length 8. Its last entry is the whole word's count.

    This is the usual "population count". A word is treated as many small counters side by side, and
    neighbours are added in all of them at once: bits into pairs, pairs into fours, and fours into bytes.
    """
    # A pair of bits, 00, 01, 10 or 11, less its high bit is its number of ones: 0, 1, 1 or 2.
    in_pairs = words - ((words >> _ONE) & _LOW_BIT_OF_EACH_PAIR)
    in_fours = (in_pairs & _LOW_HALF_OF_EACH_FOUR) + ((in_pairs >> np.uint64(2)) & _LOW_HALF_OF_EACH_FOUR)
    in_bytes = (in_fours + (in_fours >> np.uint64(4))) & _LOW_HALF_OF_EACH_BYTE
    # The product adds each byte to all the bytes above it, just as 123 x 111 ends in 1+2+3, 2+3 and 3.
    running = in_bytes * _ONE_IN_EACH_BYTE
    return running.astype(_WORD, copy=False).view(np.uint8).reshape(*words.shape, _BYTES_IN_A_WORD)


def _positions_of_ones() -> np.ndarray:
    """A row for each value of a byte, with the positions of its ones: that of 00010100 begins 2, 4."""
    table = np.zeros((2**_BITS_IN_A_BYTE, _BITS_IN_A_BYTE), np.int64)
    for byte in range(len(table)):
        positions = [position for position in range(_BITS_IN_A_BYTE) if byte & (1 << position)]
        table[byte, : len(positions)] = positions
    return table


_POSITIONS_OF_ONES = _positions_of_ones()
_ONES_IN_BYTE = np.array([byte.bit_count() for byte in range(2**_BITS_IN_A_BYTE)])
