"""Looks up the register's words for trades in the vocabulary."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from ..base.text import fold
from ..config.assumptions import Trade

UNKNOWN = "unknown"


class Vocabulary:
    def __init__(self, trades: list[Trade]) -> None:
        self._rank = {trade: rank for rank, trade in enumerate(trades)}
        self._by_word = {word: trade for trade in trades for word in (fold(trade.english), *trade.spellings)}
        self.spellings = frozenset(word for trade in trades for word in trade.spellings)
        self.unrecorded = self._by_word.get("shopkeeper", Trade("shopkeeper", UNKNOWN, 450, 1140, "shop", ()))
        self._mains: dict[tuple[str, ...], Trade] = {}

    def knows(self, word: str) -> bool:
        return fold(word) in self._by_word

    def lookup(self, word: str) -> Trade:
        """A word that is not in the vocabulary stands for itself, with a shopkeeper's hours."""
        if known := self._by_word.get(fold(word)):
            return known
        return (
            replace(self.unrecorded, english=word.lower()) if any(map(str.isalpha, word)) else self.unrecorded
        )

    def main(self, words: Iterable[str]) -> Trade:
        """The trade named most often; among equals, the one that stands first in the vocabulary."""
        if (trade := self._mains.get(words := tuple(words))) is None:
            counts = Counter(trade for word in words if (trade := self.lookup(word)) is not self.unrecorded)
            trade = self._mains[words] = min(
                counts,
                key=lambda trade: (-counts[trade], self._rank.get(trade, len(self._rank))),
                default=self.unrecorded,
            )
        return trade
