"""Reads a row's class, uses and trades from its function, by the lists in wording.toml and trades.csv.

The function is the register's own description of a property, such as "casa e bottega da pistor".
"""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import pandas as pd

from ..base.text import fold, tokens
from ..config.assumptions import Assumptions
from ..config.trades_and_places import Trade, Work
from ..config.wording import spaced

MIXED = "MIXED"  # the class of a row with uses of several classes
OTHER = "OTHER"  # the class of a row whose use is none of the classes in wording.toml

# Some punctuation counts as a word, since it ends the phrase in which a trade is expected.
_WORD = re.compile(r"[^\W\d_]+|[,;(]")
# What stands between the things that a function lists, where it is read by whole phrases.
_BETWEEN_PARTS = re.compile(r"[,;|()\[\]/]")
# A misspelt trade is recognised if it is this much like a known one, from 0 to 1, and has so many letters.
_LEAST_LIKENESS = 0.82
_SHORTEST_MISSPELLING = 5


class Function(NamedTuple):
    """What a function says, written as a register's own columns for class, uses and trade would have it."""

    row_class: str
    uses: str  # separated by commas
    trade: str  # likewise


class FunctionReader:
    """Reads functions. It remembers each word that it has looked up, since a register repeats them."""

    def __init__(self, assumptions: Assumptions) -> None:
        self._wording = assumptions.wording
        self._occupations = assumptions.trades
        self._trade_by_word: dict[str, str] = {}
        for trade in assumptions.trades.listed:
            for word in (fold(trade.english), *trade.in_text, *trade.spellings):
                self._trade_by_word[word] = _as_recorded(word, trade)
        self._trade_by_sound = {
            self._wording.sound(word): recorded for word, recorded in self._trade_by_word.items()
        }
        for answer in assumptions.trades.answers:
            if answer.is_filled:
                self._trade_by_word[fold(answer.occupation)] = answer.occupation.upper()
        self._use_named = cache(self._find_use)
        self._trade_named = cache(self._find_trade)

    def read(self, function: str) -> Function:
        """The class, uses and trades that a function names."""
        if self._wording.whole_phrases:
            return self._read_by_phrases(function)
        return self._read_by_words(function)

    def keeper_of(self, use: str) -> str:
        """The trade that keeps premises such as a tavern, as a column of trades would have it; else empty."""
        reading = self._occupations.read(use, goods=False)
        if reading and reading.trade.work == Work.SHOP and use not in self._wording.classes:
            return reading.trade.english.upper()
        return ""

    def _read_by_phrases(self, function: str) -> Function:
        """Read each thing that the function lists by itself, as in "house, garden and baker's shop"."""
        phrasing = self._occupations.phrasing
        conjunctions = phrasing.conjunctions if phrasing else frozenset()
        words = self._wording.asides.sub(" ", spaced(function)).split()
        listed = " ".join("," if word in conjunctions else word for word in words)
        uses: list[str] = []
        trades = []
        for part in _BETWEEN_PARTS.split(listed):
            its_uses, trade = self._read_part(part, after_shop=uses[-1:] == [self._wording.shop])
            uses += its_uses
            trades.append(trade)
        uses = _distinct(uses)
        return Function(self._class_of(uses), uses=",".join(uses), trade=",".join(_distinct(trades)))

    def _read_part(self, part: str, *, after_shop: bool) -> tuple[list[str], str]:
        """The uses and the trade in one phrase: a tavern, a shop with its trade, or an occupation alone."""
        wording = self._wording
        whole = self._occupations.spelt(part)
        words_by_use, rest = wording.uses_in(part)
        if whole and whole.work != Work.SHOP and part.strip() not in words_by_use.values():
            return [], whole.english.upper()  # a "house painter" is no house
        uses = list(words_by_use)
        if keepers := _distinct(map(self.keeper_of, uses)):
            return uses, keepers[0]
        if uses and wording.shop not in uses:
            return uses, ""

        words = rest.replace("'s ", "s ").replace("'", " ").split()
        while words and words[0] in wording.trade_leads:
            del words[0]
        reading = self._occupations.read(" ".join(words), goods=bool(uses) or after_shop)
        trade = whole or (reading.trade if reading else None)
        if not trade or wording.never_trades.fullmatch(" ".join(words)):
            return uses, ""
        if trade.work == Work.SHOP:
            uses = [wording.shop]
        return uses, trade.english.upper()

    def _read_by_words(self, function: str) -> Function:
        """Read the function word by word, forgiving slips. Only a shop then has a trade."""
        words = _WORD.findall(self._wording.asides.sub(" ", fold(function)))
        uses = _distinct(self._use_named(word) for word in words)
        trades = []
        if self._wording.shop in uses:
            trades = _distinct(self._trades_of_shop(words))
        return Function(row_class=self._class_of(uses), uses=",".join(uses), trade=",".join(trades))

    def _class_of(self, uses: list[str]) -> str:
        """The class of a row with these uses. Any kind of dwelling counts as a house."""
        wording = self._wording
        classes = {wording.house if use in wording.dwellings else use for use in uses}
        if len(classes) > 1:
            return MIXED
        known_classes = classes & wording.classes
        return known_classes.pop() if known_classes else OTHER

    def _trades_of_shop(self, words: list[str]) -> list[str]:
        """The trades that stand where one is expected: after "bottega", another trade, or a word like "da".

        Straight after the word for the shop, a slip of the pen is forgiven.
        """
        wording = self._wording
        trades = []
        after_shop = False
        after_trade = False
        for previous, word in pairwise(["", *words]):
            if word in wording.trade_links or word in wording.trade_leads:
                continue
            trade = ""
            if after_shop or after_trade or previous in wording.trade_leads:
                trade = self._trade_named(word, forgive_slips=after_shop)
            if trade:
                trades.append(trade)
            after_shop = self._use_named(word) == wording.shop
            after_trade = trade != ""
        return trades

    def _find_use(self, word: str) -> str:
        """The use that a word names; empty if none."""
        for use, pattern in self._wording.use_words.items():
            if pattern.fullmatch(word):
                return use
        return ""

    def _find_trade(self, word: str, forgive_slips: bool) -> str:
        """The trade that a word names, by its spelling or else by its sound; empty if none."""
        if self._wording.never_trades.fullmatch(word):
            return ""
        if word in self._trade_by_word:
            return self._trade_by_word[word]
        sound = self._wording.sound(word)
        if sound in self._trade_by_sound:
            return self._trade_by_sound[sound]
        if forgive_slips and len(sound) >= _SHORTEST_MISSPELLING and not self._use_named(word):
            closest = get_close_matches(sound, self._trade_by_sound, n=1, cutoff=_LEAST_LIKENESS)
            if closest:
                return self._trade_by_sound[closest[0]]
        return ""


def all_uses(row_class: str, uses: str) -> frozenset[str]:
    """Everything that a row is used as: its class, and each entry of its cell `uses`."""
    return frozenset({row_class, *tokens(uses)})


def uses_of_rows(rows: pd.DataFrame) -> list[frozenset[str]]:
    """`all_uses` for each row of a register. Few rows differ in these, so each kind is worked out once."""
    return list(map(cache(all_uses), rows["class"].tolist(), rows["uses"].tolist()))


def _as_recorded(word: str, trade: Trade) -> str:
    """What a column of trades would hold for this word: one of the trade's spellings, in capitals."""
    if word in trade.spellings:
        return word.upper()
    if trade.spellings:
        return trade.spellings[0].upper()
    return trade.english.upper()


def _distinct(words: Iterable[str]) -> list[str]:
    """Each word that is not empty, once, in the order of first appearance."""
    return list(dict.fromkeys(word for word in words if word))
