"""Looks up the register's words for occupations."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from ..config.occupation_reader import WORK_ORDER
from ..config.occupations import Occupations
from ..config.trades_and_places import UNKNOWN_CATEGORY, USUAL_CLOSES, USUAL_OPENS, Trade, Work

# Stands in if the user's trades.csv has no shopkeeper.
_SHOPKEEPER = Trade(
    english="shopkeeper",
    category=UNKNOWN_CATEGORY,
    opens=USUAL_OPENS,
    closes=USUAL_CLOSES,
    kind="shop",
    spellings=(),
)


@lru_cache(8)
def _one_copy_of(words: frozenset[str]) -> frozenset[str]:
    """The first set that had these words. A cache knows one and the same set again without comparing it."""
    return words


class Vocabulary:
    """The occupations in force, each found by its English name, by a spelling, or by a phrase made of one."""

    def __init__(self, trades: Occupations) -> None:
        self._trades = trades
        self._rank = {trade: rank for rank, trade in enumerate(trades)}
        self._main_by_words: dict[tuple[str, ...], Trade] = {}

        # Whether occupations differ in their work. Under the files of release 0.1.0, each keeps a shop.
        self.tells_work = trades.phrasing is not None
        # The register's words for the trades of trades.csv.
        self.spellings = _one_copy_of(frozenset(word for trade in trades.listed for word in trade.spellings))
        # The spellings and English names of all occupations.
        self.words = trades.words
        # The trade of someone whose shop has none recorded.
        shopkeeper = trades.read(_SHOPKEEPER.english)
        self.unrecorded = shopkeeper.trade if shopkeeper else _SHOPKEEPER

    def knows(self, word: str) -> bool:
        """Whether this word, phrase or code names an occupation in force."""
        reading = self._trades.read(word)
        return reading is not None and reading.trade.work != Work.UNKNOWN

    def lookup(self, word: str) -> Trade:
        """The occupation that a word names. An unknown one stands for itself, with a shopkeeper's hours."""
        if reading := self._trades.read(word):
            return reading.trade
        has_letters = any(map(str.isalpha, word))
        if not self.tells_work:
            return replace(self.unrecorded, english=word.lower()) if has_letters else self.unrecorded
        if any(map(str.isdigit, word)) and " " not in word:  # a code
            return replace(self.unrecorded, english=word, work=Work.UNKNOWN)
        if any(map(str.isalnum, word)):
            return replace(self.unrecorded, english=word.lower(), work=Work.UNKNOWN)
        return self.unrecorded

    def main(self, words: Iterable[str]) -> Trade:
        """The occupation that the words name most often; among equals, the one that is listed first.

        A shopkeeper's trade goes before other work, and work before a status.
        """
        words = tuple(words)
        if words not in self._main_by_words:
            self._main_by_words[words] = self._commonest(words)
        return self._main_by_words[words]

    def _commonest(self, words: tuple[str, ...]) -> Trade:
        trades = [self.lookup(word) for word in words]
        counts = Counter(trade for trade in trades if trade is not self.unrecorded)
        if self.unrecorded in trades and all(trade.work == Work.NONE for trade in counts):
            return self.unrecorded  # as for a widow who is a shopkeeper
        if not counts:
            return self.unrecorded
        has_a_shop = any(trade.work == Work.SHOP for trade in counts)
        last_rank = len(self._rank)  # for a trade that is in no list

        def precedence(trade: Trade) -> tuple[int, int, int]:
            # Beside a shopkeeper's trade, an unknown word is likely to be another.
            work = Work.SHOP if has_a_shop and trade.work == Work.UNKNOWN else trade.work
            return WORK_ORDER[work], -counts[trade], self._rank.get(trade, last_rank)

        return min(counts, key=precedence)
