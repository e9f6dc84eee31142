"""Gathers the people of each household that the register records: one head, one home, and their relations."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.text import fold, some, split_ids
from ..config.context import RunContext
from ..config.corrections import CORRECTED
from ..config.households import Households
from ..config.persons import PersonWords
from ..config.trades_and_places import Work
from ..config.who import CHILD, FAMILY, HEAD, LODGER, PARTNER, RELATIVE, SERVANT
from ..register.homes import KNOWN_HOMES, commutes_m
from ..register.inferred_trades import RECORDED
from ..register.livelihoods import ASSIGNED, INFERRED
from ..tables.frames import text, texts
from .fitting_ages import KINSHIP

# The members of a recorded household have these columns in common.
OF_THE_HOME = (
    *("parish", "sestiere", "community", "home_basis", "home_row"),
    *("rent", "street", "landlord", "geometry"),
)
_NAME_WORD = re.compile(r"[^\W\d_]{3,}")


class _Member(NamedTuple):
    """What settles someone's place in their household."""

    position: int  # in the table of people
    row_number: int  # of their row in the household
    stated: str  # the relation that the register gives; or empty
    kinship: str  # such as grandchild, if that relation says so
    is_child: bool  # by their recorded age
    name_words: frozenset[str]  # empty if they have no name


def with_recorded_households(
    people: gpd.GeoDataFrame,
    rows: pd.DataFrame,
    words: PersonWords,
    households: Households,
    context: RunContext,
) -> gpd.GeoDataFrame:
    """The people, where each of a recorded household has its `household_id`, its home and a `relation`."""
    relations = np.full(len(people), "", object)
    kinships = relations.copy()
    heads = np.arange(len(people))
    homes = np.arange(len(people))  # the position of the person whose home each one shares
    home_is_known = people.home_basis.isin(KNOWN_HOMES).to_numpy()
    with_two_heads = []
    for members in _members_by_household(people, rows, words, households).values():
        head = min(members, key=_claim_to_be_head)
        positions = [member.position for member in members]
        relations[positions] = [_relation(member, head) for member in members]
        kinships[positions] = ["" if member is head else member.kinship for member in members]
        heads[positions] = head.position
        homes[positions] = next(
            (one for one in [head.position, *positions] if home_is_known[one]), head.position
        )
        if sum(member.stated == HEAD for member in members) > 1:
            with_two_heads.append(rows["id"].iloc[head.row_number])
    if with_two_heads:
        context.feedback.warn(
            f"The households of {some(with_two_heads)} have several heads. The first counts, and the others "
            "are partners."
        )
    _report_unread_relations(rows, words, context)

    is_recorded = relations != ""
    homes = np.where(people.home_basis == CORRECTED, np.arange(len(people)), homes)
    people = people.assign(
        **{column: people[column].iloc[homes].set_axis(people.index) for column in OF_THE_HOME},
        rank=people["rank"].to_numpy()[heads],
        household_id=people.household_id.mask(is_recorded, people.agent_id.to_numpy()[heads]),
        household_basis=np.where(is_recorded, RECORDED, "").astype(object),
        relation=relations,
        **{KINSHIP: kinships},
    )
    has_moved = (homes != np.arange(len(people))) & people.home_basis.isin(KNOWN_HOMES)
    lives_at_shop = np.where(commutes_m(people) > 0, "no", "yes")
    return people.assign(lives_at_shop=people.lives_at_shop.mask(has_moved, lives_at_shop))


def with_dependants_roles(
    people: gpd.GeoDataFrame, households: Households, context: RunContext, *, of_heads: bool
) -> gpd.GeoDataFrame:
    """The people, where those with no occupation have the role of a child, a spouse and so on.

    Unless `of_heads`, a grown person who heads a household is left without one, and may be assigned work.
    A servant of the household works in it.
    """
    relations = text(people, "relation").replace({"": HEAD, PARTNER: HEAD})
    age_counts = (text(people, "age_basis") == RECORDED) | relations.isin(FAMILY)
    is_young = age_counts & (people.age < households.working_ages.least)
    is_grown_child = (relations == CHILD) & ~is_young
    positions = relations.mask(is_grown_child, RELATIVE).mask(is_young, CHILD)
    is_meant = (people.role == "") & ((positions != HEAD) | of_heads)

    roles = [context.assumptions.roles.by_name[households.role_of[name]] for name in positions[is_meant]]
    people = people.copy()
    people.loc[is_meant, "role"] = people.loc[is_meant, "trade"] = [role.name for role in roles]
    people.loc[is_meant, "category"] = [role.category for role in roles]
    people.loc[is_meant, "role_basis"] = np.where(positions[is_meant] == HEAD, ASSIGNED, INFERRED)
    if "work" in people:
        lives_in = (
            (relations == SERVANT) & (people.work == Work.ELSEWHERE) & (text(people, "shop_rows") == "")
        )
        people.loc[lives_in, "work"] = str(Work.HOME)
    return people


def _members_by_household(
    people: pd.DataFrame, rows: pd.DataFrame, words: PersonWords, households: Households
) -> dict[str, list[_Member]]:
    """The members of each recorded household, by its `household_row`."""
    household_of_row = texts(rows, "household_row")
    number_of_row = {row_id: number for number, row_id in enumerate(rows["id"]) if household_of_row[number]}
    relation_in = cache(words.relation)
    stated = [
        relation_in(cell) or _relation_by_occupation(relation_in(trade))
        for cell, trade in zip(texts(rows, "relation"), texts(rows, "trade"), strict=True)
    ]
    kinships = list(map(cache(words.kinship), texts(rows, "relation")))
    is_unnamed = texts(rows, "unnamed")
    is_child = (text(people, "age_basis") == RECORDED) & (people.age < households.working_ages.least)

    members = defaultdict(list)
    for position, (name, cell) in enumerate(
        zip(texts(people, "name"), texts(people, "source_rows"), strict=True)
    ):
        numbers = [number_of_row[row_id] for row_id in split_ids(cell) if row_id in number_of_row]
        if not numbers:
            continue
        name_words = frozenset(() if is_unnamed[numbers[0]] else _NAME_WORD.findall(fold(name)))
        member = _Member(
            position=position,
            row_number=numbers[0],
            stated=next(filter(None, (stated[number] for number in numbers)), ""),
            kinship=kinships[numbers[0]],
            is_child=bool(is_child.iloc[position]),
            name_words=name_words - words.not_given_names,
        )
        members[household_of_row[numbers[0]]].append(member)
    return members


def _relation_by_occupation(relation: str) -> str:
    """The relation that an occupation names. None names a head, whatever a head gardener is called."""
    return "" if relation == HEAD else relation


def _claim_to_be_head(member: _Member) -> tuple[bool, bool, bool, int]:
    """The least is the best: the recorded head, or else the first grown person with no other relation."""
    return member.stated != HEAD, member.is_child, member.stated not in ("", SERVANT), member.row_number


def _relation(member: _Member, head: _Member) -> str:
    """The stated relation. Without one, those who share a name with the head are kin, and others lodgers."""
    if member is head:
        return HEAD
    if member.stated:
        return PARTNER if member.stated == HEAD else member.stated
    if member.name_words and head.name_words and member.name_words.isdisjoint(head.name_words):
        return LODGER
    return CHILD if member.is_child else RELATIVE


def _report_unread_relations(rows: pd.DataFrame, words: PersonWords, context: RunContext) -> None:
    cells = text(rows, "relation")
    unread = [cell for cell in cells[cells != ""].value_counts().index if not words.relation(cell)]
    if unread:
        context.feedback.warn(
            f"These relations are not in persons.toml, so the names decide who is kin: {some(unread)}."
        )
