"""Reads uses and trades from the register's own words, by the lists in wording.toml and trades.csv."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ..base.text import fold
from ..config.assumptions import Assumptions

MIXED, OTHER = "MIXED", "OTHER"
_WORD = re.compile(r"[^\W\d_]+|[,;(]")
_NEARLY, _SHORTEST_NEARLY = 0.82, 5


class Function(NamedTuple):
    """As the columns of those roles would give it."""

    kind: str
    uses: str
    trade: str


class FunctionReader:
    def __init__(self, assumptions: Assumptions) -> None:
        self._wording = wording = assumptions.wording
        self._words = {
            word: (word if word in trade.spellings else (*trade.spellings, trade.english)[0]).upper()
            for trade in assumptions.trades
            for word in (fold(trade.english), *trade.in_text, *trade.spellings)
        }
        self._sounds = {wording.sound(word): name for word, name in self._words.items()}
        self.read, self._use, self._trade = cache(self._read), cache(self._find_use), cache(self._find_trade)

    def _find_use(self, word: str) -> str:
        return next((use for use, pattern in self._wording.use_words.items() if pattern.fullmatch(word)), "")

    def _find_trade(self, word: str, nearly: bool) -> str:
        """Where a trade is expected, a slip of the pen is forgiven."""
        if self._wording.never_trades.fullmatch(word):
            return ""
        sound = self._wording.sound(word)
        if nearly and sound not in self._sounds and len(sound) >= _SHORTEST_NEARLY and not self._use(word):
            sound = next(iter(get_close_matches(sound, self._sounds, 1, _NEARLY)), sound)
        return self._words.get(word) or self._sounds.get(sound, "")

    def _read(self, function: str) -> Function:
        wording = self._wording
        words = _WORD.findall(wording.asides.sub(" ", fold(function)))
        uses = dict.fromkeys(filter(None, map(self._use, words)))
        trades = dict.fromkeys(filter(None, self._trades_of_shop(words))) if wording.shop in uses else {}
        kinds = {wording.house if use in wording.dwellings else use for use in uses}
        kind = MIXED if len(kinds) > 1 else next(iter(kinds & wording.classes), OTHER)
        return Function(kind, ",".join(uses), ",".join(trades))

    def _trades_of_shop(self, words: list[str]) -> Iterator[str]:
        wording, after_shop, after_trade = self._wording, False, False
        for previous, word in pairwise(["", *words]):
            if word not in wording.trade_links and word not in wording.trade_leads:
                expected = after_shop or after_trade or previous in wording.trade_leads
                yield (trade := self._trade(word, after_shop) if expected else "")
                after_shop, after_trade = self._use(word) == wording.shop, bool(trade)
