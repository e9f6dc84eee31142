"""Decides which rows of a register are places, and of what type."""

from functools import cache

import pandas as pd

from ..base.text import fold, tokens
from ..config.context import RunContext
from ..config.trades_and_places import Work
from .functions import all_uses
from .place_details import premises_of
from .trades import Vocabulary


def place_types_of(register: pd.DataFrame, context: RunContext) -> list[str]:
    """Each row's type: the word for its shop's main trade, or else a use; empty if it is not a place."""
    type_of = cache(_PlaceTyper(context).type_of)
    return list(map(type_of, *(register[name].tolist() for name in ("class", "uses", "trade"))))


class _PlaceTyper:
    """Gives rows the types of place_types.csv, or else the register's own words for their trades."""

    def __init__(self, context: RunContext) -> None:
        self._wording = context.assumptions.wording
        self._vocabulary = Vocabulary(context.assumptions.trades)
        self._types = {
            name: place_type
            for name, place_type in context.assumptions.place_types.items()
            if context.settings.method.all_place_types or place_type.in_study
        }

    def type_of(self, row_class: str, uses: str, trade: str) -> str:
        """The type of a row with these cells; empty if it is not a place."""
        wording = self._wording
        trade_words = tokens(trade)
        if not trade_words and row_class == wording.store and (store := self._type_of_uses((row_class,))):
            return store
        if row_class in wording.never_places:
            return ""
        if trade_words and (shop := self._type_of_shop(trade_words, all_uses(row_class, uses))):
            return shop
        if row_class in wording.places_only_with_trade:
            return ""
        # Where classes are read as uses are, a class may be a church too.
        return self._type_of_uses(tokens(f"{row_class},{uses}" if wording.whole_phrases else uses))

    def _type_of_shop(self, words: tuple[str, ...], uses: frozenset[str]) -> str:
        """The type of a row's shop; empty if neither its occupation nor its uses make it one."""
        vocabulary = self._vocabulary
        main = vocabulary.main(words)
        if main.work != Work.SHOP and (main.work == Work.NONE or self._wording.shop not in uses):
            return ""
        word = next((word for word in words if vocabulary.lookup(word) == main), words[0])
        if not vocabulary.tells_work or word in self._types:
            return word
        premises = premises_of(main.english, vocabulary)  # so that a publican's shop is a TAVERN
        return next((name for name, known in self._types.items() if known.english == premises), word)

    def _type_of_uses(self, uses: tuple[str, ...]) -> str:
        """The first type that one of the uses names; empty if none does."""
        for name, place_type in self._types.items():
            if name in uses:
                return name
            if place_type.also and any(place_type.also.fullmatch(fold(use)) for use in uses):
                return name
        # The user's own types may be in other words than those into which wording.toml has turned the uses.
        # But not every shop is a WINE_SHOP.
        particular = set(uses) - {self._wording.shop, self._wording.house}
        return next((name for name in self._types if self._wording.usual_uses(name) in particular), "")
