"""Draws the ages that a recorded household lacks, so that they fit its relations and its recorded ages."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import geopandas as gpd
import pandas as pd

from ..base.chance import keyed_uniform
from ..config.context import RunContext
from ..config.households import Households, Span
from ..config.persons import GRANDCHILD, GRANDPARENT, PARENT
from ..config.trades_and_places import Work
from ..config.who import APPRENTICE, CHILD, FEMALE, HEAD, SERVANT, SPOUSE
from ..register.backgrounds import SEED_OF_AGES
from ..register.inferred_trades import RECORDED
from ..register.vitals import OLDEST_BELIEVED
from ..tables.frames import texts

KINSHIP = "kinship"  # a passing column, which tells a grandchild or a forebear from other relatives

_COUPLE = (HEAD, SPOUSE)
_GENERATIONS_ABOVE_HEAD = {GRANDPARENT: 2, PARENT: 1, HEAD: 0, SPOUSE: 0, CHILD: -1, GRANDCHILD: -2}


@dataclass(kw_only=True)
class _Member:
    """Someone of a recorded household, as far as their age goes."""

    position: int  # in the table of people
    kin: str  # their kinship, or else their relation
    is_woman: bool
    youngest: int  # that they can be at all
    ages: Span  # those that are usual for them, or the one that is settled


def with_fitting_ages(
    people: gpd.GeoDataFrame, households: Households, context: RunContext
) -> gpd.GeoDataFrame:
    """The people, where each drawn age in a recorded household suits the others. Its head's comes first."""
    if KINSHIP not in people:
        return people
    ages = people.age.tolist()
    agent_ids = texts(people, "agent_id")
    bases = texts(people, "age_basis")
    for members in _households(people, households, context):
        drawn = [member for member in members if bases[member.position] != RECORDED]
        for member in sorted(drawn, key=lambda one: (one.kin != HEAD, one.kin != SPOUSE)):
            span = _fitting_span(member, members, households)
            age = ages[member.position]
            # A head's age was drawn from the likelier ones, and stands if it fits.
            if member.ages != households.head_ages or not span.includes(age):
                age = span.draw(keyed_uniform(SEED_OF_AGES, "age", agent_ids[member.position]))
            ages[member.position] = age
            member.ages = Span(age, age)
    return people.drop(columns=KINSHIP).assign(age=pd.Series(ages, people.index, dtype=people.age.dtype))


def _households(people: pd.DataFrame, households: Households, context: RunContext) -> list[list[_Member]]:
    """The members of each recorded household."""
    childs_role = context.assumptions.roles.by_name[households.role_of[CHILD]]
    working_child = households.apprentice_ages._replace(most=households.leaving_ages.most)
    usual_ages = {
        CHILD: working_child,
        GRANDCHILD: working_child,
        APPRENTICE: households.apprentice_ages,
        SERVANT: households.servant_ages,
    }
    ages = people.age.tolist()
    names = ("household_id", "relation", KINSHIP, "role", "work", "sex", "age_basis")
    members = defaultdict(list)
    for position, cells in enumerate(zip(*(texts(people, name) for name in names), strict=True)):
        household_id, relation, kinship, role, work, sex, age_basis = cells
        if not relation:
            continue
        kin = kinship or relation
        span = usual_ages.get(kin, households.head_ages)
        if age_basis == RECORDED:
            span = Span(int(ages[position]), int(ages[position]))
        elif kin in (CHILD, GRANDCHILD) and role in ("", childs_role.name):
            span = childs_role.ages
        youngest = households.apprentice_ages.least if role and work != Work.NONE else 0
        if kin in _COUPLE:
            youngest = households.leaving_ages.least
        member = _Member(position=position, kin=kin, is_woman=sex == FEMALE, youngest=youngest, ages=span)
        members[household_id].append(member)
    return list(members.values())


def _fitting_span(member: _Member, members: list[_Member], households: Households) -> Span:
    """The ages that suit someone. Where the demands on them clash, the earlier prevails."""
    span = Span(member.youngest, OLDEST_BELIEVED)
    for least, most in (*_demands(member, members, households), member.ages):
        span = Span(min(max(least, span.least), span.most), max(min(most, span.most), span.least))
    return span


def _demands(member: _Member, members: list[_Member], households: Households) -> Iterator[Span]:
    """That forebears be old enough, then that they be not too old, and then that a couple be of an age."""
    elders = [(one.ages, gap) for one in members if (gap := _years_older(one, member, households))]
    juniors = [(one.ages, gap) for one in members if (gap := _years_older(member, one, households))]
    yield from (Span(0, ages.most - gap.least) for ages, gap in elders)
    yield from (Span(ages.least + gap.least, OLDEST_BELIEVED) for ages, gap in juniors)
    yield from (Span(ages.least - gap.most, OLDEST_BELIEVED) for ages, gap in elders)
    yield from (Span(0, ages.most + gap.most) for ages, gap in juniors)

    least, most = households.wife_younger_by
    if member.is_woman:
        least, most = -most, -least
    for other in members:
        if {member.kin, other.kin} == set(_COUPLE):
            yield Span(other.ages.least + least, other.ages.most + most)


def _years_older(elder: _Member, junior: _Member, households: Households) -> Span | None:
    """How much older a forebear is, where one of the two is the head or the spouse. Otherwise, None."""
    kins = {elder.kin, junior.kin}
    if kins.isdisjoint(_COUPLE) or not kins.issubset(_GENERATIONS_ABOVE_HEAD):
        return None
    generations = _GENERATIONS_ABOVE_HEAD[elder.kin] - _GENERATIONS_ABOVE_HEAD[junior.kin]
    if generations <= 0:
        return None
    as_a_man = 0 if elder.is_woman else households.wife_younger_by.most
    return Span(
        generations * households.mother_ages.least, generations * households.mother_ages.most + as_a_man
    )
