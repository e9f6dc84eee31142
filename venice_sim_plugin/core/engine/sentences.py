"""Finds the sentences of thoughts.toml that fit a person and a moment."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from ..config.almanac import Day
from ..config.thought_sentences import FACTS_OF_LIFE, Sentence
from ..config.vocabulary import Errand
from ..config.who import WHO
from .person import Person

_SETS_REMEMBERED = 2**16


class Moment(NamedTuple):
    """All that a sentence may ask of an event, apart from whose it is."""

    situation: str
    errand: Errand
    period: str | None  # the time of day within which it wholly lies
    first_period: str  # that in which it begins
    day: Day


class SentenceIndex:
    """Sentences that have conditions.

    A set of them is a whole number, with a bit for each sentence. So those that fit both a person and a
    moment are found by one `&`, and each condition is tested only once for each different word.
    """

    def __init__(self, sentences: list[Sentence]) -> None:
        self._sentences = sentences
        self._traits = [trait for trait in WHO if any(trait in dict(sentence.who) for sentence in sentences)]
        self._allowing_word = cache(self._find_allowing_word)
        self._all = 2 ** len(sentences) - 1
        self._not_naming = cache(lambda fact: self._those(lambda sentence: fact not in sentence.facts))
        self._needing_only = cache(self._find_needing_only)
        self.for_moment = lru_cache(_SETS_REMEMBERED)(self._find_for_moment)
        self.texts = lru_cache(_SETS_REMEMBERED)(self._find_texts)
        self.reflections = self._those(lambda sentence: not sentence.situations)

    def for_person(self, person: Person) -> int:
        """The set that someone may think, by their traits and by what is known of their life."""
        fitting = self._needing_only(tuple(person.background.facts))
        for trait in self._traits:
            fitting &= self._allowing_word(trait, getattr(person, trait))
        return fitting

    def _find_for_moment(self, moment: Moment) -> int:
        """The set that suits a moment, with the reflections that do."""
        situation, errand, period, first_period, day = moment
        unknown = {fact for fact, value in (("goods", errand.goods), ("feast", day.feast)) if not value}
        return self._those(
            lambda sentence: (not sentence.situations or situation in sentence.situations)
            and (not sentence.purposes or errand.purpose in sentence.purposes)
            and sentence.facts.isdisjoint(unknown)
            and day.date.month in sentence.months
            and sentence.customs.holds({errand.custom.lower()})
            and sentence.times.holds({period or ""})
            and sentence.begins.holds({first_period})
            and sentence.days.holds(day.tags)
        )

    def _find_allowing_word(self, trait: str, word: str) -> int:
        words = {word.lower()}
        return self._those(
            lambda sentence: all(among.holds(words) for name, among in sentence.who if name == trait)
        )

    def _find_needing_only(self, facts: tuple[str, ...]) -> int:
        fitting = self._all
        for fact in set(FACTS_OF_LIFE).difference(facts):
            fitting &= self._not_naming(fact)
        return fitting

    def _find_texts(self, sentences: int) -> list[str]:
        """The texts of a set."""
        bits = bin(sentences)[:1:-1]  # the lowest first
        texts = []
        position = bits.find("1")
        while position >= 0:
            texts.append(self._sentences[position].text)
            position = bits.find("1", position + 1)
        return texts

    def _those(self, fits: Callable[[Sentence], bool]) -> int:
        return sum(1 << number for number, sentence in enumerate(self._sentences) if fits(sentence))
