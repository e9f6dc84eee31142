"""Invents the members of each household: a wife, children, a relative and servants."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import geopandas as gpd
import pandas as pd

from ..base.chance import keyed_generators, keyed_uniform
from ..base.text import fold
from ..config.context import RunContext
from ..config.households import USUAL, Households
from ..config.roles import Role
from ..config.who import CHILD, FEMALE, HEAD, MALE, PARTNER, RELATIVE, SERVANT, SPOUSE
from ..register.inferred_trades import RECORDED
from ..register.names import short_name
from ..tables.frames import text, texts
from ..tables.people import are_invented
from .members import household_members
from .usual_day import Draw

# What a member is called, by relation and sex, if not by the relation itself.
_NOUNS = {
    (SPOUSE, FEMALE): "wife",
    (CHILD, MALE): "son",
    (CHILD, FEMALE): "daughter",
    (RELATIVE, MALE): "kinsman",
    (RELATIVE, FEMALE): "kinswoman",
    (SERVANT, MALE): "manservant",
    (SERVANT, FEMALE): "maid",
}
_GIRLS_SHARE = 0.5


class Member(NamedTuple):
    """An invented member of a household."""

    head: int  # the position of its head in the table of people
    relation: str
    sex: str
    age: int
    role: str = ""  # if it is not the one that goes with their relation


class _Head(NamedTuple):
    """What a household's members depend on."""

    position: int
    description: str  # the head's name and role, folded
    sex: str
    age: int
    rent: float
    lives_with_a_woman: bool  # whom the register names as a partner, and who may be his wife


def with_relations(tenants: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The register's people, each as recorded, or else as the head of a household or a head's partner."""
    is_head = tenants.agent_id == tenants.household_id
    recorded = text(tenants, "relation")
    return tenants.assign(relation=recorded.where(recorded != "", is_head.map({True: HEAD, False: PARTNER})))


def may_have_invented_members(people: pd.DataFrame, households: Households) -> pd.Series:
    """Whose household may be given members: not one that the register records, nor a child's."""
    is_too_young = (text(people, "age_basis") == RECORDED) & (people.age < households.head_ages.least)
    return (text(people, "household_basis") != RECORDED) & ~is_too_young


def draw_families(tenants: gpd.GeoDataFrame, households: Households, context: RunContext) -> list[Member]:
    """The members of every household. A household's are the same whoever else is in the register."""
    roles = context.assumptions.roles.by_name
    heads = tenants[(tenants.relation == HEAD) & may_have_invented_members(tenants, households)]
    descriptions = [fold(f"{name} {role}") for name, role in zip(heads["name"], heads.role, strict=True)]
    rents = heads.rent.fillna(context.settings.usual_rent)
    women = tenants[(tenants.relation == PARTNER) & (tenants.sex == FEMALE)]
    with_a_woman = heads.agent_id.isin(women.household_id)
    generators = keyed_generators(context.settings.seed, "family", heads.agent_id.tolist())
    drawer = _FamilyDrawer(households, roles[households.role_of[SPOUSE]], roles[households.role_of[CHILD]])
    described_heads = map(_Head, heads.index, descriptions, heads.sex, heads.age, rents, with_a_woman)
    members: list[Member] = []
    for head, generator in zip(described_heads, generators, strict=True):
        members += drawer.members(head, generator.random)
    return members


def draw_gondoliers(tenants: gpd.GeoDataFrame, households: Households, context: RunContext) -> list[Member]:
    """A gondolier for each household that keeps one. There are none if roles.toml lacks their role."""
    gondoliers = households.gondoliers
    if gondoliers is None or gondoliers.role not in context.assumptions.roles.by_name:
        return []
    heads = tenants[(tenants.relation == HEAD) & may_have_invented_members(tenants, households)]
    heads = heads[heads["rank"].isin(gondoliers.ranks)]
    chances = [keyed_uniform(context.settings.seed, "gondolier", head_id) for head_id in heads.agent_id]
    return [
        Member(head, SERVANT, MALE, gondoliers.ages.draw(chance), gondoliers.role)
        for head, chance in zip(heads.index, chances, strict=True)
    ]


def with_members(
    people: gpd.GeoDataFrame, members: list[Member], households: Households, context: RunContext
) -> gpd.GeoDataFrame:
    """The people and, after them, these members, each with the role that goes with their relation."""
    if not members:
        return people
    table = pd.DataFrame(members, columns=Member._fields)
    heads = people.iloc[table["head"]].reset_index(drop=True)
    already_there = heads.agent_id.map(are_invented(people).groupby(people.household_id).sum())
    numbers = already_there + heads.groupby("agent_id").cumcount() + 1
    by_name = context.assumptions.roles.by_name
    roles = [by_name[member.role or households.role_of[member.relation]] for member in members]
    invented = household_members(
        heads,
        agent_ids=heads.agent_id + "+" + numbers.astype(str),
        role_names=[role.name for role in roles],
        categories=[role.category for role in roles],
    )
    names = _names(members, heads, numbers.tolist(), households, context.settings.seed)
    invented = invented.drop(columns="household").assign(
        source_rows=heads.source_rows,
        name=names,
        relation=table.relation,
        sex=table.sex,
        age=table.age,
        lives_at_shop="yes",
    )
    return pd.concat([people, invented], ignore_index=True)


def _names(
    members: list[Member], heads: pd.DataFrame, numbers: list[int], households: Households, seed: int
) -> list[str]:
    """Names such as "Lucia (invented), wife of Zuanne Rossi". Those of one household differ, if they can."""
    names = []
    columns = [texts(heads, column) for column in ("agent_id", "name", "community")]
    for member, number, head_id, head_name, community in zip(members, numbers, *columns, strict=True):
        given_names = households.given_names.get(community, households.given_names[USUAL])[member.sex]
        first = int(keyed_uniform(seed, "given names", head_id) * len(given_names))
        given_name = given_names[(first + number) % len(given_names)]
        noun = member.role or _NOUNS.get((member.relation, member.sex), member.relation)
        names.append(f"{given_name} (invented), {noun} of {short_name(head_name)}")
    return names


class _FamilyDrawer:
    """Draws one household after another. The order of the draws is part of what a seed stands for."""

    def __init__(self, households: Households, spouse: Role, child: Role) -> None:
        self._rules = households
        self._spouse = spouse
        self._child = child

    def members(self, head: _Head, draw: Draw) -> Iterator[Member]:
        """All who live with one head. A woman who heads a household is taken to have no husband."""
        rules = self._rules
        mother_age = head.age if head.sex == FEMALE else None
        may_marry = head.sex == MALE and not head.lives_with_a_woman and _is_allowed(self._spouse, head)
        if may_marry and draw() < rules.married_share:
            mother_age = max(head.age - rules.wife_younger_by.draw(draw()), rules.mother_ages.least)
            yield Member(head.position, SPOUSE, FEMALE, mother_age)
        if mother_age is not None and _is_allowed(self._child, head):
            # A widow has borne no child lately.
            yield from self._children(head, mother_age, draw, youngest=0 if head.sex == MALE else 3)
        if draw() < rules.relative_share:
            sex = _sex(rules.relative_women_share, draw)
            yield Member(head.position, RELATIVE, sex, rules.relative_ages.draw(draw()))
        for _ in range(self._servant_count(head.rent, draw)):
            sex = _sex(rules.servant_women_share, draw)
            yield Member(head.position, SERVANT, sex, rules.servant_ages.draw(draw() * draw()))

    def _children(self, head: _Head, mother_age: int, draw: Draw, youngest: int) -> Iterator[Member]:
        """Those still at home, the eldest first. Each year of the mother's may have brought one."""
        rules = self._rules
        for age_at_birth in range(rules.mother_ages.least, rules.mother_ages.most + 1):
            age = mother_age - age_at_birth
            was_born = youngest <= age <= rules.leaving_ages.most and draw() < rules.child_a_year
            if was_born and age < rules.leaving_ages.draw(draw()):
                yield Member(head.position, CHILD, _sex(_GIRLS_SHARE, draw), age)

    def _servant_count(self, rent: float, draw: Draw) -> int:
        rules = self._rules
        on_average = max(0, rent - rules.servants_from_rent) / rules.rent_for_each_servant
        return min(math.floor(on_average + draw()), rules.most_servants)


def _is_allowed(role: Role, head: _Head) -> bool:
    """Whether this head's household can have a member of the role: a priest has no wife."""
    return role.not_with is None or not role.not_with.search(head.description)


def _sex(women_share: float, draw: Draw) -> str:
    return FEMALE if draw() < women_share else MALE
