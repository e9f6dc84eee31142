"""Reads each persona's place in their household and at work, and the facts that their thoughts may name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import pandas as pd

from ..base.text import fold, with_article
from ..config.assumptions import Assumptions
from ..config.roles import is_occupation
from ..config.trades_and_places import Work
from ..config.who import APPRENTICE, CHILD, FAMILY, FEMALE, HEAD, NO_RELATION, RELATIVE, SERVANT, SPOUSE
from ..register.partners import given_name
from ..register.trades import Vocabulary
from ..tables.frames import texts
from .person import Background

_BABY_UNTIL = 3  # years of age
_PARENTS = ("father", "mother")  # whom nobody calls by name
_MOST_WORDS = 5  # in a landlord's or a street's name; a longer entry is a remark
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '\u2019]+[^\W\d_]+)*")


class _Cells(NamedTuple):
    """What is read of one person, from the columns of these names."""

    name: str
    role: str
    trade: str
    sex: str
    age: str
    rank: str
    relation: str
    household_id: str
    workplace_id: str
    workplace: str
    master: str
    parish: str
    street: str
    rent: str
    landlord: str
    shop_landlord: str


def read_backgrounds(personas: pd.DataFrame, assumptions: Assumptions) -> list[Background]:
    """A background for each persona. What a table does not say stays empty."""
    reader = _Reader(assumptions)
    if "sex" not in personas:  # then there is no more to them than their work
        return list(map(cache(reader.of_work), texts(personas, "role"), texts(personas, "trade")))
    people = list(map(_Cells, *(texts(personas, name) for name in _Cells._fields)))
    households = defaultdict(list)
    for person in people:
        if person.relation:
            households[person.household_id].append(person)
    return [reader.of_person(person, households.get(person.household_id, [])) for person in people]


class _Reader:
    """Makes backgrounds. What many people share is worked out once."""

    def __init__(self, assumptions: Assumptions) -> None:
        self._wording = assumptions.wording
        self._roles = assumptions.roles.by_name
        self._vocabulary = Vocabulary(assumptions.trades)
        self._of_work = cache(self.of_work)
        self._given_name = cache(lambda name: given_name(name, self._wording))
        self._plain = cache(_if_plain)
        self._street = cache(self._street_name)

    def of_work(self, role_name: str, trade: str) -> Background:
        """The background of someone of whom only the role and the trade are known."""
        role = self._roles.get(role_name)
        has_a_trade = role is None or trade != role_name  # a shopkeeper, or one of their staff
        occupation = self._vocabulary.lookup(trade)
        wares = occupation.wares if has_a_trade or role is None else role.wares
        if role is None and is_occupation(role_name, trade) and occupation.work != Work.SHOP:
            wares = ""
        facts = {"trade": trade, "a_trade": with_article(trade), "wares": wares}
        return Background(wares=wares, at_work=role.doing if role else "", facts=_known(facts))

    def of_person(self, person: _Cells, household: list[_Cells]) -> Background:
        """The whole background of someone who lives in this household, if that takes part."""
        work = self._of_work(person.role, person.trade)
        facts = {
            **work.facts,
            "age": person.age,
            "parish": person.parish,
            "street": self._street(person.street),
            "rent": person.rent if person.rent.isdigit() and person.rent != "1" else "",
            "landlord": self._plain(person.landlord),
            "shop_landlord": self._plain(person.shop_landlord),
            "workplace": person.workplace,
            "master": self._plain(person.master),
        }
        for other in household:
            if other is not person:
                for word in _words_for(other, person):
                    facts[word] = word.title() if word in _PARENTS else self._given_name(other.name)
        return Background(
            sex=person.sex,
            age=person.age,
            rank=person.rank,
            relation=person.relation or NO_RELATION,
            household_id=person.household_id,
            workplace_id=person.workplace_id,
            wares=work.wares,
            at_work=work.at_work,
            facts=_known(facts),
        )

    def _street_name(self, address: str) -> str:
        """An address as a street's name, such as "Calle del Forno"; empty if it is a description."""
        if not (_if_plain(address) and self._wording.street.search(fold(address))):
            return ""
        small_words = self._wording.small_words
        return " ".join(word if word in small_words else word.title() for word in address.lower().split())


def _words_for(other: _Cells, person: _Cells) -> Iterator[str]:
    """The facts under which someone knows another member of their household, such as "son"."""
    is_female = other.sex == FEMALE
    if other.relation in (SERVANT, APPRENTICE):
        yield other.relation
    elif other.relation == CHILD and other.age.isdigit() and int(other.age) < _BABY_UNTIL:
        yield "baby"
    elif other.relation == RELATIVE and (person.relation == HEAD or person.relation in FAMILY):
        yield RELATIVE
    elif other.relation in (HEAD, SPOUSE):
        if person.relation in (HEAD, SPOUSE):
            yield SPOUSE
        elif person.relation == CHILD:
            yield "mother" if is_female else "father"
        elif other.relation == HEAD:
            yield HEAD
    elif other.relation == CHILD:
        if person.relation in (HEAD, SPOUSE):
            yield "daughter" if is_female else "son"
        elif person.relation == CHILD:
            yield "sister" if is_female else "brother"


def _if_plain(entry: str) -> str:
    """The entry if it is a few plain words, which a sentence can hold; else nothing."""
    return entry if len(entry.split()) <= _MOST_WORDS and _PLAIN_NAME.fullmatch(entry) else ""


def _known(facts: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in facts.items() if value}
