"""Finds the sentences of thoughts.toml that fit a person and a moment."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from ..config.almanac import Day
from ..config.thought_sentences import BRACES, FACTS_OF_LIFE, ThoughtEntry
from ..config.vocabulary import Motive
from ..config.who import WHO
from .person import Person

_SETS_REMEMBERED = 2**16


class ThoughtMoment(NamedTuple):
    """All that an entry may ask of an event, apart from whose it is."""

    situation: str
    motive: Motive
    period: str | None  # the time of day within which it wholly lies
    first_period: str  # that in which it begins
    day: Day


class SentenceIndex:
    """The sentences of some entries.

    A set of them is a whole number, with a bit for each sentence. So those that fit both a person and a
    moment are found by one `&`, and each condition is tested only once for each different word.
    """

    def __init__(self, entries: list[ThoughtEntry]) -> None:
        self._texts: list[str] = []
        self._entries: list[tuple[ThoughtEntry, int]] = []  # each with the set of its sentences
        self._naming: dict[str, int] = defaultdict(int)  # by the fact, the set that names it
        for entry in entries:
            self._entries.append((entry, (2 ** len(entry.sentences) - 1) << len(self._texts)))
            for text in entry.sentences:
                for fact in BRACES.findall(text):
                    self._naming[fact] |= 1 << len(self._texts)
                self._texts.append(text)

        asked_for = {trait for entry in entries for trait, _condition in entry.who}
        self._allowing = [
            (attrgetter(trait), cache(self._test_of(trait))) for trait in WHO if trait in asked_for
        ]
        self._needing_only = cache(self._find_needing_only)
        self.for_moment = lru_cache(_SETS_REMEMBERED)(self._find_for_moment)
        self.texts = lru_cache(_SETS_REMEMBERED)(self._find_texts)
        self.reflections = self._those(lambda entry: not entry.situations)

    def for_person(self, person: Person) -> int:
        """The set that someone may think, by their traits and by what is known of their life."""
        if not self._texts:
            return 0
        fitting = self._needing_only(tuple(person.background.facts))
        for word_of, allowing in self._allowing:
            fitting &= allowing(word_of(person))
        return fitting

    def _find_for_moment(self, moment: ThoughtMoment) -> int:
        """The set that suits a moment, with the reflections that do."""
        situation, motive, period, first_period, day = moment
        fitting = self._those(
            lambda entry: (not entry.situations or situation in entry.situations)
            and (not entry.purposes or motive.purpose in entry.purposes)
            and day.date.month in entry.months
            and entry.customs.holds({motive.custom.lower()})
            and entry.times.holds({period or ""})
            and entry.begins.holds({first_period})
            and entry.days.holds(day.tags)
        )
        if not motive.goods:
            fitting &= ~self._naming["goods"]
        if not day.feast:
            fitting &= ~self._naming["feast"]
        return fitting

    def _test_of(self, trait: str) -> Callable[[str], int]:
        """A function from someone's word for a trait, such as "baker", to the set that it allows."""
        conditions = [(dict(entry.who).get(trait), sentences) for entry, sentences in self._entries]
        return lambda word: sum(
            sentences for among, sentences in conditions if among is None or among.holds({word.lower()})
        )

    def _find_needing_only(self, facts: tuple[str, ...]) -> int:
        """The set that names no other facts of someone's life than these."""
        fitting = (1 << len(self._texts)) - 1
        for fact in set(FACTS_OF_LIFE).difference(facts):
            fitting &= ~self._naming[fact]
        return fitting

    def _find_texts(self, sentences: int) -> list[str]:
        """The texts of a set."""
        bits = f"{sentences:b}"[::-1]  # the lowest first
        texts = []
        position = bits.find("1")
        while position >= 0:
            texts.append(self._texts[position])
            position = bits.find("1", position + 1)
        return texts

    def _those(self, fits: Callable[[ThoughtEntry], bool]) -> int:
        return sum(sentences for entry, sentences in self._entries if fits(entry))
