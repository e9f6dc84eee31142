"""Fills households out with synthetic members."""

from functools import partial

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.chance import keyed_generator, keyed_uniform
from ..base.errors import InputError
from ..base.text import fold
from ..config.assumptions import Assumptions
from ..config.roles import Role
from ..config.settings import Settings
from ..tables.frames import text

_SHARED = (
    "parish",
    "sestiere",
    "community",
    "home_basis",
    "home_row",
    "rent",
    "weight",
    "origin",
    "synthetic",
)


def _suits(head: str, entry: str, taken: set[tuple[str, str]], role: Role) -> bool:
    return not ((role.once and (head, role.name) in taken) or (role.not_with and role.not_with.search(entry)))


def with_members(heads: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """Up to `fill_to` people. Each joins a household drawn by the seed, and traces to its home's row."""
    if (count := settings.fill_to - len(heads)) < 0:
        raise InputError(
            f"The households are to be filled to {settings.fill_to:,} people, but have {len(heads):,} heads "
            "already. Raise fill_to, or take a smaller sample."
        )
    if not count:
        return heads
    own = heads.iloc[np.sort(keyed_generator(settings.seed, "members", "").integers(len(heads), size=count))]
    own = own.reset_index(drop=True)
    ids = own.agent_id + "+" + (own.groupby("agent_id").cumcount() + 1).astype(str)
    roles, taken = [], set[tuple[str, str]]()
    heads_as = (own["name"] + " " + text(own, "role")).map(fold)
    for agent_id, head, entry, community in zip(
        ids, own.agent_id, heads_as, text(own, "community"), strict=True
    ):
        chance = keyed_uniform(settings.seed, "role", agent_id)
        roles.append(
            role := assumptions.roles.draw("member", community, chance, partial(_suits, head, entry, taken))
        )
        taken.add((head, role.name))
    members = joining(own, ids, [role.name for role in roles], [role.category for role in roles])
    return pd.concat([heads.assign(household=heads.agent_id), members], ignore_index=True)


def joining(
    own: gpd.GeoDataFrame, ids: pd.Series, names: list[str], categories: list[str]
) -> gpd.GeoDataFrame:
    """A synthetic member, with a role of that name, for each of these heads."""
    return own[[name for name in (*_SHARED, "geometry") if name in own]].assign(
        agent_id=ids,
        name=[
            f"{role.capitalize()} in the household of {head}"
            for role, head in zip(names, own["name"], strict=True)
        ],
        role=names,
        trade=names,
        category=categories,
        household=own.agent_id,
        evidence="synthetic",
        role_basis="assigned",
        source_rows=text(own, "home_row"),
        shop_count=0,
    )
