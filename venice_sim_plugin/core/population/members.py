"""Synthetic members of households: what they share with the head, and filling a run up to a number."""

from collections import defaultdict
from functools import cache, partial
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.chance import keyed_generator, keyed_triples, keyed_uniform
from ..base.errors import InputError
from ..base.text import fold
from ..config.assumptions import Assumptions
from ..config.roles import Role, draw_role
from ..config.settings import Settings
from ..config.who import CHILD, FEMALE, MALE
from ..register.inferred_trades import RECORDED
from ..register.livelihoods import ASSIGNED
from ..tables.frames import text, texts

# A member has these columns in common with the head of their household.
_SHARED_WITH_HEAD = (
    "parish",
    "sestiere",
    "community",
    "home_basis",
    "home_row",
    "rent",
    "rank",
    "street",
    "landlord",
    "household_id",
    "weight",
    "origin",
    "synthetic",
    "geometry",
)


def filled_out(heads: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """The heads, and members to make up `fill_to` people. Each joins a household that the seed draws."""
    member_count = settings.fill_to - len(heads)
    if member_count < 0:
        raise InputError(
            f"The households are to be filled to {settings.fill_to:,} people, but have {len(heads):,} heads "
            "already. Raise fill_to, or take a smaller sample."
        )
    if member_count == 0:
        return heads

    is_a_child = (text(heads, "age_basis") == RECORDED) & (text(heads, "role") == CHILD)
    grown = heads if is_a_child.all() else heads[~is_a_child]
    households = keyed_generator(settings.seed, "members", "").integers(len(grown), size=member_count)
    head_of_member = grown.iloc[np.sort(households)].reset_index(drop=True)
    number_in_household = head_of_member.groupby("agent_id").cumcount() + 1
    agent_ids = head_of_member.agent_id + "+" + number_in_household.astype(str)
    roles = _draw_roles(agent_ids, head_of_member, settings.seed, assumptions)
    members = household_members(
        head_of_member,
        agent_ids=agent_ids,
        role_names=[role.name for role in roles],
        categories=[role.category for role in roles],
    )
    if "age" in heads:
        members = members.assign(**_sexes_and_ages(agent_ids, roles, head_of_member, settings.seed))
    return pd.concat([heads.assign(household=heads.agent_id), members], ignore_index=True)


def household_members(
    heads: gpd.GeoDataFrame, *, agent_ids: pd.Series, role_names: list[str], categories: list[str]
) -> gpd.GeoDataFrame:
    """One synthetic member for each row of `heads`. They share that head's home, and trace to its row."""
    names = [
        f"{role_name.capitalize()} in the household of {head_name}"
        for role_name, head_name in zip(role_names, heads["name"].tolist(), strict=True)
    ]
    shared_columns = [column for column in _SHARED_WITH_HEAD if column in heads]
    return heads[shared_columns].assign(
        agent_id=agent_ids,
        name=names,
        role=role_names,
        trade=role_names,
        category=categories,
        household=heads.agent_id,
        evidence="synthetic",
        role_basis=ASSIGNED,
        source_rows=text(heads, "home_row"),
        shop_count=0,
    )


def _draw_roles(agent_ids: pd.Series, heads: pd.DataFrame, seed: int, assumptions: Assumptions) -> list[Role]:
    """A role for each new member. `heads` has the head of each one's household, in the same order."""

    @cache
    def candidates(head_description: str, community: str, taken: frozenset[str]) -> list[Role]:
        suits = partial(_suits_household, head_description=fold(head_description), taken=taken)
        return assumptions.roles.candidates("member", community, suits)

    taken_by_household: defaultdict[str, frozenset[str]] = defaultdict(frozenset)  # the roles given only once
    roles = []
    columns = [texts(heads, name) for name in ("agent_id", "name", "role", "community")]
    for agent_id, head_id, head_name, head_role, community in zip(agent_ids.tolist(), *columns, strict=True):
        open_roles = candidates(f"{head_name} {head_role}", community, taken_by_household[head_id])
        role = draw_role(open_roles, "member", keyed_uniform(seed, "role", agent_id))
        if role.once:
            taken_by_household[head_id] |= {role.name}
        roles.append(role)
    return roles


def _sexes_and_ages(
    agent_ids: pd.Series, roles: list[Role], heads: pd.DataFrame, seed: int
) -> dict[str, Any]:
    """Each member's sex, and an age within their role's. Someone of whom there is only one is a spouse."""
    sex_chances, age_chances, _ = keyed_triples(seed, "sex and age", agent_ids.tolist()).T
    is_spouse = np.array([role.once for role in roles])
    is_woman = np.where(is_spouse, text(heads, "sex") != FEMALE, sex_chances < 0.5)
    ages = [role.ages.draw(chance) for role, chance in zip(roles, age_chances.tolist(), strict=True)]
    return {
        "sex": np.where(is_woman, FEMALE, MALE).astype(object),
        "age": np.where(is_spouse, heads.age, ages),
    }


def _suits_household(role: Role, *, head_description: str, taken: frozenset[str]) -> bool:
    """Whether a household can have a member of this role: not a second wife, say, or a priest's wife."""
    if role.once and role.name in taken:
        return False
    return role.not_with is None or not role.not_with.search(head_description)
