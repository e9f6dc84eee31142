"""Conditions on people, such as `role = "porter"` or `age = "7-11"`, as customs and thoughts write them."""

import re
from typing import TypeAlias

from .almanac import Among
from .entries import Entry

# The traits by which people are chosen.
WHO = ("role", "trade", "category", "archetype", "community", "parish", "sex", "age", "rank", "relation")

MALE = "male"
FEMALE = "female"
# The relations to the head of a household.
HEAD = "head"
PARTNER = "partner"  # whom the register names together with the head
SPOUSE = "spouse"
CHILD = "child"
RELATIVE = "relative"
SERVANT = "servant"
APPRENTICE = "apprentice"
LODGER = "lodger"  # whom the register records in a household, and who is not known to be kin
NO_RELATION = "none"  # of someone who takes part without their household
FAMILY = (SPOUSE, CHILD, RELATIVE)
RELATIONS = (HEAD, PARTNER, SPOUSE, CHILD, RELATIVE, SERVANT, APPRENTICE, LODGER, NO_RELATION)

OLDEST = 120
_AGES = re.compile(r"(?P<youngest>\d{1,3}) ?(?:- ?(?P<oldest>\d{1,3})|\+)")

Who: TypeAlias = tuple[tuple[str, Among], ...]  # traits, each with the condition that a person must meet


def parse_who(entry: Entry) -> Who:
    """Each trait of WHO that the entry names, with its condition."""
    return tuple(
        (trait, entry.parsed(trait, parse_ages if trait == "age" else Among.parse))
        for trait in WHO
        if trait in entry
    )


def parse_ages(text: str) -> Among:
    """Read "7-11" or "16+". Someone of unknown age counts as grown up: "16+" takes them, "7-11" does not."""
    match = _AGES.fullmatch(text.strip())
    if not match:
        raise ValueError(f"'{text}' is not a span of ages such as 7-11 or 16+")
    youngest = int(match["youngest"])
    if not match["oldest"]:
        return from_age(youngest)
    if int(match["oldest"]) < youngest:
        raise ValueError(f"'{text}' ends before it begins")
    return Among(wanted=tuple(map(str, range(youngest, int(match["oldest"]) + 1))))


def from_age(youngest: int) -> Among:
    """The condition on ages that everyone meets who is not known to be younger than this."""
    return Among(barred=tuple(map(str, range(youngest))))
