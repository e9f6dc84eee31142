"""Looks up the register's words for trades in trades.csv."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from ..base.text import fold
from ..config.trades_and_places import Trade

UNKNOWN_CATEGORY = "unknown"
# Stands in if the user's trades.csv has no shopkeeper.
_SHOPKEEPER = Trade(
    english="shopkeeper",
    category=UNKNOWN_CATEGORY,
    opens=7 * 60 + 30,
    closes=19 * 60,
    kind="shop",
    spellings=(),
)


@lru_cache(8)
def _one_copy_of(words: frozenset[str]) -> frozenset[str]:
    """The first set that had these words. A cache knows one and the same set again without comparing it."""
    return words


class Vocabulary:
    """The trades of trades.csv, each found by its English name or by any of its spellings."""

    def __init__(self, trades: list[Trade]) -> None:
        self._rank = {trade: rank for rank, trade in enumerate(trades)}
        self._by_word: dict[str, Trade] = {}
        for trade in trades:
            for word in (fold(trade.english), *trade.spellings):
                self._by_word[word] = trade
        self._main_by_words: dict[tuple[str, ...], Trade] = {}

        # The register's words for all the trades.
        self.spellings = _one_copy_of(frozenset(word for trade in trades for word in trade.spellings))
        # Those, and the trades' English names.
        self.words = list(self._by_word)
        # The trade of someone whose shop has none recorded.
        self.unrecorded = self._by_word.get(_SHOPKEEPER.english, _SHOPKEEPER)

    def knows(self, word: str) -> bool:
        """Whether trades.csv has this word."""
        return fold(word) in self._by_word

    def lookup(self, word: str) -> Trade:
        """The trade that a word names. One not in trades.csv stands for itself, with a shopkeeper's hours."""
        trade = self._by_word.get(fold(word))
        if trade:
            return trade
        if any(character.isalpha() for character in word):
            return replace(self.unrecorded, english=word.lower())
        return self.unrecorded

    def main(self, words: Iterable[str]) -> Trade:
        """The trade that the words name most often; among equals, the one that stands first in trades.csv."""
        words = tuple(words)
        if words not in self._main_by_words:
            self._main_by_words[words] = self._commonest(words)
        return self._main_by_words[words]

    def _commonest(self, words: tuple[str, ...]) -> Trade:
        trades = [self.lookup(word) for word in words]
        counts = Counter(trade for trade in trades if trade is not self.unrecorded)
        if not counts:
            return self.unrecorded
        most = max(counts.values())
        commonest = [trade for trade, count in counts.items() if count == most]
        last_rank = len(self._rank)  # for a trade that is not in trades.csv
        return min(commonest, key=lambda trade: self._rank.get(trade, last_rank))
