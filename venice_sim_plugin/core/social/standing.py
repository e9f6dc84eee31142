"""Where each person stands, and so what two people are to each other and call each other."""

import re
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from ..config.gaps import filled
from ..config.status import Address, Bond, Manner, StatusRules
from ..config.story import Story
from ..config.who import APPRENTICE, CHILD, FAMILY, FEMALE, HEAD, PARTNER, SERVANT, SPOUSE
from ..config.wording import Wording
from ..engine.census import Census
from ..engine.person import Person
from ..register.partners import given_name

_SERVANTS_HEIGHT = 0
_HEADS = (HEAD, PARTNER, SPOUSE)  # whom a household's servants obey
_SERVING = (SERVANT, APPRENTICE)
_TITLED_BONDS = (Bond.MASTER, Bond.SUPERIOR, Bond.EQUAL, Bond.INFERIOR)  # towards whom a title is used
_INVENTED_NAME = re.compile(r"(?P<given>.+) \(invented\), (?P<noun>.+?) of (?P<head>.+)")


class Standing(NamedTuple):
    """One person's place in their household, at work and in rank, and their names."""

    household: str
    relation: str  # to its head
    workplace: str  # empty for work at home
    keeps_shop: bool
    is_female: bool
    height: int  # on the ladder of status.toml
    title: Address | None
    given_name: str
    name_at_home: str  # in the memories of their own household
    name_abroad: str  # and in anyone else's


def standings(people: Sequence[Person], story: Story, rules: StatusRules, wording: Wording) -> list[Standing]:
    """Return each person's standing."""
    census = Census(people)
    station_of_person = np.full(len(people), -1)
    for number, station in reversed(list(enumerate(rules.stations))):  # so that the first to fit wins
        station_of_person[census.meet(station.who)] = number
    relation_of_role = {role.name: role.relation for role in story.roles if role.relation}
    first_name_in = cache(partial(given_name, wording=wording))

    result = []
    for person, number in zip(people, station_of_person.tolist(), strict=True):
        # The id of an invented member of a household is the head's, a plus sign, and more.
        household = person.background.household_id or person.agent_id.partition("+")[0]
        relation = relation_of_role.get(person.scenario_role) or _relation(person, household)
        if relation in _SERVING:
            height, title = _SERVANTS_HEIGHT, None
        elif number >= 0:
            height, title = rules.stations[number].height, rules.stations[number].address
        else:
            height, title = rules.usual_height, None

        name_at_home = person.name
        if invented := _INVENTED_NAME.fullmatch(person.name):
            first_name = name_at_home = invented["given"]
        elif is_nameless(person):
            first_name = person.trade.capitalize()
        else:
            first_name = first_name_in(person.name) or person.name
        result.append(
            Standing(
                household=household,
                relation=relation,
                workplace=person.background.workplace_id,
                keeps_shop=person.keeps_shop,
                is_female=person.sex == FEMALE,
                height=height,
                title=title,
                given_name=first_name,
                name_at_home=name_at_home,
                name_abroad=name_abroad(person.name),
            )
        )
    return result


def name_abroad(name: str) -> str:
    """Return a name as a sentence can hold it: "Lucia (invented), wife of Piero" is "Piero's wife Lucia"."""
    invented = _INVENTED_NAME.fullmatch(name)
    return f"{invented['head']}'s {invented['noun']} {invented['given']}" if invented else name


def _relation(person: Person, household: str) -> str:
    """Someone who is added to a household that is not whole, as by a story, serves unless they are kin."""
    if person.has_household:
        return person.relation
    if household == person.agent_id or "+" not in person.agent_id:
        return HEAD
    return person.role if person.role in FAMILY else SERVANT


def is_nameless(person: Person) -> bool:
    """Return whether someone is called only by their trade, as a story's invented "Cook" is."""
    # Every name starts with the empty text, so "-" stands in for a missing trade.
    return person.name.lower().startswith(person.trade or "-")


def are_own_people(one: Standing, other: Standing) -> bool:
    """Return whether two people share a household or a workplace."""
    return one.household == other.household or (bool(one.workplace) and one.workplace == other.workplace)


class Etiquette:
    """Says how one person behaves towards another, by the rules of status.toml."""

    def __init__(self, rules: StatusRules) -> None:
        self._rules = rules

    def bond(self, own: Standing, other: Standing) -> Bond:
        """Return what the other person is to someone."""
        if own.household == other.household:
            return _bond_at_home(own.relation, other.relation)
        if own.workplace and own.workplace == other.workplace:
            if own.keeps_shop == other.keeps_shop:
                return Bond.FELLOW
            return Bond.MASTER if other.keeps_shop else Bond.SERVANT
        if other.height - own.height >= self._rules.gap:
            return Bond.SUPERIOR
        if own.height - other.height >= self._rules.gap:
            return Bond.INFERIOR
        return Bond.EQUAL

    def manner(self, own: Standing, other: Standing) -> Manner:
        """Return how someone behaves towards the other."""
        return self._rules.towards[self.bond(own, other)]

    def address(self, own: Standing, other: Standing) -> str:
        """Return what someone calls the other to their face. Nobody says "Sior" to a child or a servant."""
        bond = self.bond(own, other)
        forms = self._rules.towards[bond].address
        if other.title and bond in _TITLED_BONDS:
            forms = other.title
        elif bond in (Bond.EQUAL, Bond.SUPERIOR) and other.relation in (CHILD, *_SERVING) and not other.title:
            forms = self._rules.towards[Bond.FELLOW].address
        form = forms.female if other.is_female else forms.male
        return filled(form, {"given": other.given_name, "name": other.name_abroad})


def _bond_at_home(own: str, other: str) -> Bond:
    """Return what one member of a household is to another, from their relations to its head."""
    if own in _SERVING and other in _HEADS:
        return Bond.MASTER
    if other in _SERVING and own in _HEADS:
        return Bond.SERVANT
    if own == CHILD and other in (HEAD, SPOUSE):
        return Bond.PARENT
    if other == CHILD and own in (HEAD, SPOUSE):
        return Bond.CHILD
    if {own, other} == {HEAD, SPOUSE}:
        return Bond.SPOUSE
    return Bond.FELLOW
