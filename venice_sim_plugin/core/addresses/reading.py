"""Reads the name of a street and a house number, from cells of their own or from one address."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..config.addresses import AddressRules, plain_words

_BETWEEN_PARTS = re.compile(r"[,;|\n()\[\]]")  # of an address, such as its street and its town
_HALF = re.compile(r"\s*½|\s+1/2\b")


@dataclass(frozen=True, order=True)
class StreetName:
    """A street's name, reduced so that all its ways of writing are equal."""

    stem: str  # the words run together, so that Mill Field and Millfield are one
    kind: str  # its street word in full, such as "rue" or "lane"; empty for a bare name
    words: tuple[str, ...] = field(compare=False)  # all but the street word and the articles
    written: str = field(compare=False)


class HouseNumber(NamedTuple):
    """A number such as 12, 12 b or 12 bis."""

    value: int
    suffix: str = ""

    def __str__(self) -> str:
        return f"{self.value} {self.suffix}".strip()


class Address(NamedTuple):
    """What could be read of an address."""

    street: StreetName | None
    numbers: tuple[HouseNumber, ...] = ()  # several for a house such as 12-14

    @property
    def number(self) -> HouseNumber | None:
        """The first number, by which the address is placed."""
        return self.numbers[0] if self.numbers else None


def is_blank(cell: str) -> bool:
    """Whether a cell has no letter or digit, as when a dot or a dash stands for nothing."""
    return not any(sign.isalnum() for sign in cell)


class AddressReader:
    """Reads addresses by the words in addresses.toml."""

    def __init__(self, rules: AddressRules) -> None:
        self._rules = rules
        self._names: dict[str, StreetName | None] = {}
        sign = rf"(?:(?:{_any_of(rules.number_signs)})[.°º]*\s*|#\s*)?"
        # A letter that stands apart must be one of the first, or 3 r. Haute and 12 S Main St would lose it.
        suffix = rf"(?:[\s/-]*(?:{_any_of(rules.number_suffixes)})|[/-]?[a-z]|\s+[a-d])(?![\w'\u2019])"
        number = rf"\d{{1,6}}(?:{suffix}|\b)"
        numbers = rf"{sign}(?P<numbers>{number}(?:\s*[-\u2013/&+]\s*{number})*)"
        self._one_number = re.compile(rf"(\d{{1,6}})({suffix}|\b)", re.IGNORECASE)
        self._numbers_first = re.compile(rf"\W*{numbers}\W*(?P<street>.*)", re.IGNORECASE)
        self._numbers_last = re.compile(rf"(?P<street>.*?[^\d\s])\s*(?<!\w){numbers}\W*", re.IGNORECASE)

    def address(self, street_cell: str, number_cell: str = "", known: Container[str] = ()) -> Address:
        """The address in a street's cell and a number's. The first may hold both, in either order.

        `known` has the stems of the known streets, by which the number in Route 66 is seen to be no house's.
        """
        parts = self._parts(street_cell)
        readings = [self._in_part(part, known, has_number=not is_blank(number_cell)) for part in parts]
        for position, reading in enumerate(readings):
            # A number may stand in a part of its own: just after the street, or else just before it.
            beside = [readings[index] for index in (position + 1, position - 1) if 0 <= index < len(readings)]
            lone_numbers = [other.numbers for other in beside if other.street is None]
            if reading.street and not reading.numbers and lone_numbers:
                readings[position] = reading._replace(numbers=lone_numbers[0])

        named = [reading for reading in readings if reading.street]
        best = max(named, key=_likeness_to_an_address, default=Address(None))
        return Address(best.street, self.numbers(number_cell) or best.numbers)

    def numbers(self, cell: str) -> tuple[HouseNumber, ...]:
        """The house numbers with which a cell starts. A 0 stands for none."""
        as_range = _BETWEEN_PARTS.sub("&", _HALF.sub("", cell))
        match = self._numbers_first.fullmatch(as_range)
        if not match:
            return ()
        numbers = []
        for found in self._one_number.finditer(match["numbers"]):
            is_flat = match["numbers"][: found.start()].rstrip().endswith("/")  # as the 3 in 12/3
            if int(found[1]) and not is_flat:
                numbers.append(HouseNumber(int(found[1]), "".join(plain_words(found[2]))))
        return tuple(numbers)

    def name(self, written: str) -> StreetName | None:
        """A street's name, with no number or town. None if it has no words."""
        if written not in self._names:
            self._names[written] = self._read_name(written)
        return self._names[written]

    def _parts(self, cell: str) -> list[str]:
        """What commas and brackets part in a cell. An index's "Gare (rue de la)" is turned round."""
        parts: list[str] = []
        for part in _BETWEEN_PARTS.split(_HALF.sub("", cell)):
            words = [word for word in plain_words(part) if word not in self._rules.articles]
            if parts and len(words) == 1 and words[0] in self._rules.words_before:
                parts[-1] = f"{part.strip()} {parts[-1]}"
            elif not is_blank(part):
                parts.append(part.strip())
        return parts

    def _in_part(self, part: str, known: Container[str], *, has_number: bool) -> Address:
        """The address in one part of a cell. It `has_number` if that is in a column of its own."""
        whole = self.name(part)
        first = self._numbers_first.fullmatch(part)
        if first and not first["street"]:
            return Address(None, self.numbers(first["numbers"]))

        splits = [
            Address(self.name(match["street"].strip()), self.numbers(match["numbers"]))
            for match in (first, self._numbers_last.fullmatch(part))
            if match
        ]
        readings = [Address(whole), *splits]
        for reading in readings:
            if reading.street and reading.street.stem in known:
                return reading
        return splits[0] if splits and not has_number else Address(whole)

    def _read_name(self, written: str) -> StreetName | None:
        rules = self._rules
        words = plain_words(written)
        if not words:
            return None
        if len(words[0]) == 1 and "".join(words[:2]) in rules.words_before:  # as P.za is for piazza
            words = ["".join(words[:2]), *words[2:]]
        kind, words = self._take_street_word(words)
        words = [word for word in words if word not in rules.articles] or words
        words = [rules.same_words.get(word, word) for word in words]
        tidy = " ".join(written.replace("\N{SOFT HYPHEN}", "").split())
        return StreetName(stem="".join(words), kind=kind, words=tuple(words), written=tidy)

    def _take_street_word(self, words: list[str]) -> tuple[str, list[str]]:
        """The street word in full, or "" if there is none, and the other words, of which one must remain."""
        rules = self._rules
        start = next((index for index, word in enumerate(words) if word not in rules.articles), 0)
        first = words[start] if start < len(words) - 1 else ""
        end = len(words) - 1
        if end > 1 and words[end] in rules.directions:
            end -= 1
        last = words[end] if end > 0 else ""

        # Avenue Road is a road, but rue du Passage is a rue.
        stands_only_after = last in rules.words_after and last not in rules.words_before
        if first in rules.words_before and not (stands_only_after and end == start + 1):
            return rules.words_before[first], words[start + 1 :]
        if last in rules.words_after:
            return rules.words_after[last], self._with_directions(words[:end], words[end + 1 :])
        for ending, kind in rules.words_joined.items():
            rest = [*words[:-1], words[-1].removesuffix(ending)]
            if words[-1].endswith(ending) and any(rest):
                return kind, [word for word in rest if word]
        return "", words

    def _with_directions(self, before: list[str], after: list[str]) -> list[str]:
        """The words on both sides of a street word, with any direction in full. E Street has none."""
        directions = self._rules.directions
        if len(before) > 1:
            before = [directions.get(before[0], before[0]), *before[1:]]
        return before + [directions[word] for word in after]


def _likeness_to_an_address(reading: Address) -> tuple[bool, bool]:
    """What tells the part of a cell that names the street from those that name a flat or a town."""
    return bool(reading.street and reading.street.kind), bool(reading.numbers)


def _any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, which matches nothing if there are none."""
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) or "(?!)"
