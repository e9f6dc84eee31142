"""How a register's cells about persons are read. persons.toml explains each key."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..base.text import fold
from .assumption_files import parse_toml
from .entries import Entry
from .shapes import WORDS
from .who import APPRENTICE, CHILD, FEMALE, HEAD, LODGER, MALE, RELATIVE, SERVANT, SPOUSE

_UNITS_IN_A_YEAR = {"years": 1, "months": 12, "weeks": 52, "days": 365}
GRANDCHILD = "grandchild"
PARENT = "parent"
GRANDPARENT = "grandparent"
_KINSHIPS = (GRANDCHILD, GRANDPARENT, PARENT)
_RECORDED_RELATIONS = (HEAD, SPOUSE, CHILD, RELATIVE, SERVANT, APPRENTICE, LODGER)


@dataclass(frozen=True, kw_only=True)
class PersonWords:
    """The words for a sex, an age and a relation. All but the marks of an empty cell are folded."""

    empty_marks: frozenset[str]
    sex_of_word: dict[str, str]
    units_in_a_year: dict[str, int]  # by the word for a unit of age, such as "months"
    under_a_year: frozenset[str]
    relations: dict[str, re.Pattern[str]]  # in the order in which they are tried
    kinships: dict[str, re.Pattern[str]]  # likewise
    no_spouse: re.Pattern[str]
    not_given_names: frozenset[str]

    def relation(self, cell: str) -> str:
        """The relation to the head of a household that a cell names; empty if none."""
        folded = fold(cell)
        return next((name for name, pattern in self.relations.items() if pattern.search(folded)), "")

    def kinship(self, cell: str) -> str:
        """Whether a cell names the head's grandchild, parent or grandparent; empty if none of them."""
        folded = fold(cell)
        return next((name for name, pattern in self.kinships.items() if pattern.search(folded)), "")


def person_words(texts: Mapping[str, str]) -> PersonWords | None:
    """Read persons.toml, from among the `texts` of some assumptions.

    If it is empty, as for a run of release 0.1.0, there are none, and no column about persons is read.
    """
    words: PersonWords | None = parse_toml("persons.toml", texts["persons.toml"], _parse)[0]
    return words


def _parse(file: Entry) -> PersonWords | None:
    file.check_keys(("cells", "sex", "age", "relations", "kinships", "names"))
    if not list(file):
        return None
    sex = file.table("sex", (MALE, FEMALE))
    age = file.table("age", (*_UNITS_IN_A_YEAR, "under_a_year"))
    relations = file.table("relations", _RECORDED_RELATIONS)
    kinships = file.table("kinships", _KINSHIPS) if "kinships" in file else None
    names = file.table("names", ("no_spouse", "not_given_names"))
    return PersonWords(
        empty_marks=frozenset(file.table("cells", ("empty",)).get("empty", WORDS)),
        sex_of_word={word: name for name in (MALE, FEMALE) for word in folded_words(sex, name)},
        units_in_a_year={
            word: count for unit, count in _UNITS_IN_A_YEAR.items() for word in folded_words(age, unit)
        },
        under_a_year=folded_words(age, "under_a_year"),
        relations={name: relations.pattern(name) for name in relations},
        kinships={} if kinships is None else {name: kinships.pattern(name) for name in kinships},
        no_spouse=names.pattern("no_spouse"),
        not_given_names=folded_words(names, "not_given_names"),
    )


def folded_words(entry: Entry, key: str) -> frozenset[str]:
    """The words of a list, in lower case and without accents. There are none if the key is lacking."""
    return frozenset(map(fold, entry.get(key, WORDS, default=[])))
