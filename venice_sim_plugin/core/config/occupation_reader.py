"""Finds the occupation that a phrase names, such as "garçon boulanger" or "marchande de vins"."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, dropwhile, groupby, product, takewhile
from typing import NamedTuple

from .phrasing import Phrasing, Qualifier, Rest, Words, key_of, words_of
from .trades_and_places import Trade, Work

# Of someone's several occupations, the one whose work stands first here is the main one.
WORK_ORDER = {Work.SHOP: 0, Work.ELSEWHERE: 1, Work.HOME: 1, Work.NONE: 2, Work.UNKNOWN: 3}
_PHRASES_KEPT = 2**12
_LONGEST_SPELLING = 5  # in words, of which other forms are tried
_LONGEST_PHRASE = 24  # in words; what follows is a remark


class Reading(NamedTuple):
    """The occupation that some words name, and how it was found."""

    trade: Trade
    how: str  # for the historian, such as "as listed"


class OccupationReader:
    """Reads phrases by whole spellings, their endings and their qualifiers. It never guesses at a slip.

    `by_key` gives the occupation for the `key_of` each spelling and English name.
    """

    def __init__(self, trades: Sequence[Trade], by_key: Mapping[str, Trade], phrasing: Phrasing) -> None:
        self._by_key = by_key
        self._by_goods = {key_of(word): trade for trade in trades for word in trade.goods}
        self._phrasing = phrasing
        # Qualifiers at both ends reach the same inner words in many ways, so each run is read once.
        self._occupation = lru_cache(_PHRASES_KEPT)(self._find_occupation)

    def read(self, phrase: str, *, goods: bool = True) -> Reading | None:
        """What the phrase names; None if that is unknown. With `goods`, "tobacco" names a tobacconist."""
        remarks = self._phrasing.remarks
        words = tuple(takewhile(lambda word: word not in remarks, words_of(phrase)[:_LONGEST_PHRASE]))
        reading = self._occupation(words) or (self._goods(words) if goods else None)
        before_remark, bracket, _remark = phrase.partition("(")
        if bracket and not reading:
            return self.read(before_remark, goods=goods)
        return reading

    def _find_occupation(self, words: Words) -> Reading | None:
        return (
            self._spelt_unless_goods(words)
            or self._qualified(words, covers_list=True)
            or _main_of(map(self._occupation, self._parts(words)))
            or self._qualified(words, covers_list=False)
            or self._pair(words)
            or self._without_whereabouts(words)
        )

    def _spelt_unless_goods(self, words: Words) -> Reading | None:
        """The occupation that the words spell. Goods, as "verrerie", are no form of a maker with no shop."""
        reading = self._spelt(words, self._by_key)
        if reading is None or reading.trade.work == Work.SHOP:
            return reading
        is_other_form = "".join(words) not in self._by_key
        return None if is_other_form and self._spelt(words, self._by_goods) else reading

    def _spelt(self, words: Words, by_key: Mapping[str, Trade]) -> Reading | None:
        """The trade of which all the words together are a spelling, or another form of one."""
        if trade := by_key.get("".join(words)):
            return Reading(trade, "as listed")
        if len(words) <= _LONGEST_SPELLING:
            as_one_word = product(self._phrasing.forms("".join(words)))  # as "school mistress" may be
            for forms in chain(product(*map(self._phrasing.forms, words)), as_one_word):
                if trade := by_key.get("".join(forms)):
                    return Reading(trade, f"a form of '{' '.join(forms)}'")
        return None

    def _goods(self, words: Words) -> Reading | None:
        """The trade that sells what the words name."""
        words = self._after_links(words)
        if reading := self._spelt(words, self._by_goods):
            return Reading(self._named(reading.trade.english) or reading.trade, "by its goods")
        return _main_of(map(self._goods, self._parts(words)))

    def _after_links(self, words: Words) -> Words:
        return tuple(dropwhile(self._phrasing.links.__contains__, words))

    def _parts(self, words: Words) -> list[Words]:
        """The phrases between words such as "and"; none if there is no such word."""
        conjunctions = self._phrasing.conjunctions
        if conjunctions.isdisjoint(words):
            return []
        runs = groupby(words, conjunctions.__contains__)
        return [tuple(run) for is_conjunction, run in runs if not is_conjunction]

    def _without_whereabouts(self, words: Words) -> Reading | None:
        """The occupation that stands before a place, as in "aubergiste au Mouton"."""
        for position, word in enumerate(words):
            if word in self._phrasing.whereabouts:
                reading = self._occupation(words[:position]) if position else None
                return reading._replace(how=f"what stands before '{word}'") if reading else None
        return None

    def _pair(self, words: Words) -> Reading | None:
        """The main one of two occupations with like work, side by side as in "boulanger-pâtissier"."""
        for split in range(1, len(words)):
            first = self._spelt(words[:split], self._by_key)
            second = first and self._spelt(words[split:], self._by_key)
            if first and second and first.trade.work == second.trade.work:
                return _main_of([first, second])
        return None

    def _qualified(self, words: Words, *, covers_list: bool) -> Reading | None:
        """What the first qualifier that fits makes of the words."""
        for qualifier, rest in self._qualifiers_in(words, covers_list):
            if trade := self._trade_of_rest(qualifier, rest) or self._named(qualifier.means):
                start = words[: len(words) - len(rest)]
                marker = start if start in qualifier.before else words[len(rest) :]
                return Reading(trade, f"by the word '{' '.join(marker)}'")
        return None

    def _qualifiers_in(self, words: Words, covers_list: bool) -> Iterator[tuple[Qualifier, Words]]:
        for qualifier in self._phrasing.qualifiers:
            if qualifier.covers_list == covers_list:
                for rest in qualifier.rests(words):
                    if self._phrasing.conjunctions.isdisjoint((rest[0], rest[-1])):
                        yield qualifier, rest
                        break

    def _trade_of_rest(self, qualifier: Qualifier, rest: Words) -> Trade | None:
        if qualifier.rest == Rest.IGNORED:
            return None
        if qualifier.rest == Rest.GOODS:
            reading = self._goods(rest) or self._occupation(self._after_links(rest))
            return reading.trade if reading and reading.trade.work == Work.SHOP else None
        reading = self._occupation(rest)
        if not reading:
            return None
        trade = reading.trade
        if not qualifier.called or trade.work == Work.NONE:
            return trade
        english = f"{qualifier.called} {trade.english}"
        return self._named(english) or Trade(
            english=english,
            category=qualifier.category or trade.category,
            opens=trade.opens,
            closes=trade.closes,
            kind=trade.kind,
            spellings=(),
            work=qualifier.work or trade.work,
        )

    def _named(self, english: str) -> Trade | None:
        return self._by_key.get(key_of(english))


def _main_of(readings: Iterable[Reading | None]) -> Reading | None:
    """The first of several occupations. A public house goes before a shop, and that before other work."""
    trades = [reading.trade for reading in readings if reading]
    if not trades:
        return None
    main = min(trades, key=lambda trade: (WORK_ORDER[trade.work], trade.kind != "hospitality"))
    return Reading(main, "one of several")
