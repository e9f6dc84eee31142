"""What is known or drawn of a tenant, besides their work: sex, age, rank, street and landlord."""

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.chance import keyed_triples
from ..base.text import split_ids
from ..config.context import RunContext
from ..config.households import Households
from ..config.roles import MERCHANT, Role, Roles
from ..tables.frames import texts
from .inferred_trades import RECORDED

# The same in every run, so that runs of several seeds can share one reading of the register.
SEED_OF_AGES = 0


def with_backgrounds(people: gpd.GeoDataFrame, rows: pd.DataFrame, context: RunContext) -> gpd.GeoDataFrame:
    """The register's people with a `sex`, an `age`, a `rank`, and the `street` and `landlord` of their home.

    Someone whose home is unknown has those of their workplace. A merchant also has a `shop_landlord`.
    """
    households = context.assumptions.households
    if households is None or not context.settings.method.identity.gives_backgrounds:
        return people
    owner_of_row = dict(zip(rows["id"].tolist(), rows.owner.tolist(), strict=True))
    address_of_row = dict(zip(rows["id"].tolist(), rows.address.tolist(), strict=True))
    workplace_ids = [next(iter(split_ids(cell)), "") for cell in texts(people, "shop_rows")]
    cells = zip(texts(people, "home_row"), workplace_ids, texts(people, "source_rows"), strict=True)
    home_rows = [home or work or split_ids(all_rows)[0] for home, work, all_rows in cells]
    people = people.assign(
        sex=sexes(people, context),
        age=drawn_ages(people.agent_id.tolist(), households),
        workplace_id=workplace_ids,
        street=[address_of_row[row] for row in home_rows],
        landlord=[owner_of_row[row] for row in home_rows],
        shop_landlord=[owner_of_row.get(row, "") for row in workplace_ids],
    )
    if "recorded_sex" in rows:
        people = _with_recorded(people, "sex", rows.recorded_sex[rows.recorded_sex != ""], rows["id"])
    if "years_old" in rows:
        people = _with_recorded(people, "age", rows.years_old.dropna(), rows["id"])
    return people.assign(rank=_ranks(people, households, context))


def _with_recorded(
    people: gpd.GeoDataFrame, column: str, values: pd.Series, row_ids: pd.Series
) -> gpd.GeoDataFrame:
    """The people, where the first of these values on any of their rows takes the place of a guess."""
    value_of_row = dict(zip(row_ids[values.index].tolist(), values.tolist(), strict=True))
    found = [
        next((value_of_row[row_id] for row_id in split_ids(cell) if row_id in value_of_row), None)
        for cell in texts(people, "source_rows")
    ]
    recorded = pd.Series(found, people.index, dtype=object)
    cells = {
        column: recorded.where(recorded.notna(), people[column]).astype(people[column].dtype),
        f"{column}_basis": np.where(recorded.notna(), RECORDED, "").astype(object),
    }
    return people.assign(**cells)


def sexes(people: pd.DataFrame, context: RunContext) -> list[str]:
    """Each tenant's sex, as their title, their given name or their occupation suggests."""
    likely_sex = context.assumptions.roles.likely_sex
    return list(map(likely_sex, texts(people, "name"), texts(people, "trade_as_recorded")))


def drawn_ages(agent_ids: list[str], households: Households) -> np.ndarray:
    """An age for each, drawn from a triangle whose peak is the likeliest age."""
    youngest, oldest = households.head_ages
    width = oldest + 1 - youngest
    peak = (households.likeliest_head_age - youngest) / width
    chances = keyed_triples(SEED_OF_AGES, "age", agent_ids)[:, 0]
    rising = np.sqrt(chances * peak)
    falling = 1 - np.sqrt((1 - chances) * (1 - peak))
    return (youngest + width * np.where(chances < peak, rising, falling)).astype(np.int64)


def _ranks(people: pd.DataFrame, households: Households, context: RunContext) -> list[str]:
    """Each one's rank by role or title, or else by rent. An unknown rent counts as the usual."""
    rents = people.rent.fillna(context.settings.usual_rent).tolist()
    return [
        role.rank if role and role.rank else households.rank_at(rent)
        for role, rent in zip(standing_roles(people, context.assumptions.roles), rents, strict=True)
    ]


def standing_roles(people: pd.DataFrame, roles: Roles) -> list[Role | None]:
    """The role that gives each their standing. A merchant's is that of their title, if they have one."""
    return [
        roles.by_title(name) if role == MERCHANT else roles.by_name.get(role)
        for name, role in zip(texts(people, "name"), texts(people, "role"), strict=True)
    ]
