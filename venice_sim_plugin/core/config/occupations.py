"""Gathers the occupations in force from trades.csv, other_occupations.csv and the user's occupations.csv."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from ..base.errors import InputError
from ..base.files import without_formula_guard
from ..base.text import fold, minutes
from .assumption_files import parse_csv, parse_toml
from .entries import Entry
from .occupation_reader import OccupationReader, Reading
from .phrasing import Phrasing, key_of, parse_phrasing
from .trades_and_places import (
    KINDS,
    STATUS_CATEGORY,
    TRADE_COLUMNS,
    UNKNOWN_CATEGORY,
    USUAL_CLOSES,
    USUAL_OPENS,
    Trade,
    Work,
    parse_trade,
    parse_work,
)

USERS_TABLE = "occupations.csv"
EXCEL_ENCODING = "windows-1252"  # in which that table is read, unless it is Unicode
# The columns of that table which the user fills in.
ANSWER_COLUMNS = ("means", "work", "english", "category", "opens", "closes", "kind", "wares")
BY_THE_USER = f"by your {USERS_TABLE}"

_FILES = ("trades.csv", "other_occupations.csv", "occupation_words.toml", USERS_TABLE)
_READINGS_KEPT = 2**16


class Answer(NamedTuple):
    """A row of occupations.csv, with its cells as they were typed."""

    occupation: str
    cells: dict[str, str]  # under each of ANSWER_COLUMNS
    notes: str

    @property
    def is_filled(self) -> bool:
        """Whether it says anything of the occupation."""
        return any(self.cells.values())


class Occupations(list[Trade]):
    """Every occupation in force, with those of trades.csv first, and the means of reading a phrase."""

    def __init__(
        self,
        listed: Iterable[Trade],
        others: Iterable[Trade] = (),
        phrasing: Phrasing | None = None,
        answers: Iterable[Answer] = (),
    ) -> None:
        super().__init__(listed)
        self.listed = tuple(self)  # those of trades.csv, whose words are also looked for in names
        self.phrasing = phrasing  # None under the files of release 0.1.0, where every word is a shop
        self.answers = tuple(answers)
        self.words: list[str] = []  # every spelling and English name, folded
        self._key = key_of if phrasing else fold
        self._by_key: dict[str, Trade] = {}
        self._users_keys: set[str] = set()

        for trade in self.listed:
            self._index((trade.english, *trade.spellings), trade)
        self._add_others(others)
        self._add_answers([answer for answer in self.answers if answer.is_filled])
        self._reader = self._new_reader()
        self.read = lru_cache(_READINGS_KEPT)(self._read)

    def _read(self, phrase: str, *, goods: bool = True) -> Reading | None:
        """What a phrase names; None if it is unknown. With `goods`, "tobacco" names a tobacconist."""
        key = self._key(phrase)
        if key in self._users_keys:
            return Reading(self._by_key[key], BY_THE_USER)
        if self._reader:
            reading = self._reader.read(phrase, goods=goods)
        else:
            reading = Reading(self._by_key[key], "as listed") if key in self._by_key else None
        if reading and self._key(reading.trade.english) in self._users_keys:
            # An answer for an English name holds for all its spellings, since later steps go by that name.
            return reading._replace(trade=self._by_key[self._key(reading.trade.english)])
        return reading

    def spelt(self, phrase: str) -> Trade | None:
        """The occupation of which the whole phrase is a spelling or the English name; None if of none."""
        return self._by_key.get(self._key(phrase))

    def _new_reader(self) -> OccupationReader | None:
        return OccupationReader(self, self._by_key, self.phrasing) if self.phrasing else None

    def _index(self, words: Iterable[str], trade: Trade) -> None:
        for word in words:
            if key := self._key(word):
                if key not in self._by_key:
                    self.words.append(fold(word))
                self._by_key[key] = trade

    def _add_others(self, others: Iterable[Trade]) -> None:
        """Add the rows of other_occupations.csv, wherever trades.csv does not have their words already."""
        for other in others:
            listed = self.spelt(other.english)
            if listed and self._key(listed.english) != self._key(other.english):
                continue  # its name is a word for another trade in this city
            if not listed:
                self.append(other)
            words = (other.english, *other.spellings)
            self._index([word for word in words if self._key(word) not in self._by_key], listed or other)

    def _add_answers(self, answers: list[Answer]) -> None:
        """Add the user's rows. Those that define an occupation go first, since others may mean it."""
        first_with_key: dict[str, Answer] = {}
        for answer in answers:
            first = first_with_key.setdefault(self._key(answer.occupation), answer)
            if first.cells != answer.cells:
                raise _fault(answer, f"it is answered in another way under '{first.occupation}'. Keep one")

        def turn(answer: Answer) -> tuple[bool, bool]:
            return bool(answer.cells["means"]), not answer.cells["work"]

        for answer in sorted(first_with_key.values(), key=turn):
            trade = self._answered(answer)
            if self.spelt(trade.english) != trade:
                self.append(trade)
                self._index([trade.english], trade)
            self._index([answer.occupation], trade)
            self._users_keys.add(self._key(answer.occupation))

    def _answered(self, answer: Answer) -> Trade:
        """The occupation that a filled row gives: a known one, a known one with changes, or a new one."""
        cells = answer.cells
        work = parse_work(Entry(cells))
        known = self._known(cells["means"] or cells["english"] or answer.occupation)
        if cells["means"] and not known:
            similar = get_close_matches(fold(cells["means"]), self.words, n=1)
            hint = f"You may mean '{similar[0]}'. If not, leave" if similar else "Leave"
            raise _fault(answer, f"'{cells['means']}' is not known. {hint} means empty, and give its work")
        if not (known or work):
            raise _fault(answer, "its work is missing. Write shop, elsewhere, home or none")

        usual = known or Trade(
            english=answer.occupation.lower(),
            category=UNKNOWN_CATEGORY,
            opens=USUAL_OPENS,
            closes=USUAL_CLOSES,
            kind="shop",
            spellings=(),
        )
        if work == Work.UNKNOWN:
            usual = replace(usual, english=answer.occupation.lower(), category=UNKNOWN_CATEGORY, wares="")
        # An English name alone may only point to a known occupation, which then keeps its own.
        new_name = cells["english"] if cells["means"] or not known else ""
        trade = replace(
            usual,
            english=new_name or usual.english,
            work=work or usual.work,
            category=cells["category"].lower() or (STATUS_CATEGORY if work == Work.NONE else usual.category),
            opens=minutes(cells["opens"]) if cells["opens"] else usual.opens,
            closes=minutes(cells["closes"]) if cells["closes"] else usual.closes,
            kind=cells["kind"].lower() or usual.kind,
            wares=cells["wares"] or usual.wares,
        )
        if trade.closes <= trade.opens:
            raise _fault(answer, "it must close later in the day than it opens. Write times such as 18:30")
        return self._with_own_name(trade, answer)

    def _with_own_name(self, trade: Trade, answer: Answer) -> Trade:
        """The answer's occupation, named so that it cannot be mistaken for a known one that differs."""
        namesake = self.spelt(trade.english)
        if namesake == trade:
            return trade
        trade = replace(trade, spellings=(), in_text=(), goods=())
        if namesake in (None, trade) or self._key(trade.english) == self._key(answer.occupation):
            return trade
        return replace(trade, english=f"{trade.english} ({answer.occupation.lower()})")

    def _known(self, phrase: str) -> Trade | None:
        """What a phrase names, by the lists and the user's rows so far."""
        if trade := self.spelt(phrase):
            return trade
        reader = self._new_reader()
        reading = reader.read(phrase) if reader else None
        return reading.trade if reading else None


def read_occupations(texts: Mapping[str, str]) -> Occupations:
    """The occupations of a whole set of assumptions files, given the text of each by its name."""
    return _read_occupations(*(texts[name] for name in _FILES))


@lru_cache(8)
def _read_occupations(trades: str, others: str, words: str, answers: str) -> Occupations:
    phrasing, _warnings = parse_toml("occupation_words.toml", words, parse_phrasing)
    links = phrasing.links if phrasing else None
    return Occupations(
        parse_csv("trades.csv", trades, TRADE_COLUMNS, parse_trade, links),
        parse_csv("other_occupations.csv", others, TRADE_COLUMNS, parse_trade, links or frozenset()),
        phrasing,
        parse_answers(answers),
    )


def parse_answers(text: str) -> tuple[Answer, ...]:
    """The rows of an occupations.csv, filled or not."""
    return parse_csv(USERS_TABLE, text, ("occupation", *ANSWER_COLUMNS, "notes"), _parse_answer)


def _parse_answer(row: Entry) -> Answer:
    """Read a row of occupations.csv, and check each cell that is filled."""

    answer = Answer(
        occupation=without_formula_guard(row.text("occupation")),
        cells={name: without_formula_guard(row.text(name, default="")) for name in ANSWER_COLUMNS},
        notes=without_formula_guard(row.text("notes", default="")),
    )
    if answer.is_filled and not key_of(answer.occupation):
        raise row.fault("the row is filled in, but names no occupation")
    parse_work(row)
    for column in ("opens", "closes"):
        if answer.cells[column]:
            row.parsed(column, minutes)
    if answer.cells["kind"].lower() not in ("", *KINDS):
        raise row.fault(f"in kind, '{answer.cells['kind']}' is not one of {', '.join(KINDS)}")
    return answer


def _fault(answer: Answer, cause_and_remedy: str) -> InputError:
    return InputError(f"In the assumptions file {USERS_TABLE}, at '{answer.occupation}': {cause_and_remedy}.")
