"""The heads of the households that keep no shop, with roles read from the register or assigned by shares."""

import math
from collections import defaultdict
from typing import Any, NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from ..base.chance import keyed_uniform
from ..base.text import fold, join_ids, some, tokens
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.roles import Role, draw_role
from ..tables.coordinates import WGS84
from ..tables.frames import text
from ..tables.geometry import xy
from .homes import HOUSE_ROW, UNKNOWN_HOME, Home, home_and_work_columns
from .names import without_preamble
from .row_keys import Row, all_uses


class _Occupation(NamedTuple):
    """What a householder does, where, and how that is known."""

    role: Role
    workplace: Row | None  # None for work at home
    basis: str  # "attested" by the register, or "assigned" by the shares in roles.toml


class _Workplaces:
    """The rows at which someone of an assigned role may work."""

    def __init__(self, rows: list[Row], points: np.ndarray, assumptions: Assumptions) -> None:
        self._rows = rows
        self._points = points
        self._uses = [all_uses(row.row_class, row.uses) for row in rows]
        self._communities = [assumptions.wording.community(row.parish) for row in rows]
        # By role and community: the positions of the rows that fit, and a tree of their points.
        self._fitting: dict[tuple[str, str], tuple[list[int], KDTree]] = {}

    def draw(self, role: Role, home: Row, chance: float) -> Row | None:
        """A workplace within the role's reach of home, or else the nearest; None if no row fits the role."""
        community = self._communities[home.Index]
        if (role.name, community) not in self._fitting:
            positions = self._positions_that_fit(role, community)
            self._fitting[role.name, community] = positions, KDTree(self._points[positions])
        positions, tree = self._fitting[role.name, community]
        if not positions:
            return None

        home_point = self._points[home.Index]
        candidates = np.flatnonzero(cdist([home_point], tree.data, "sqeuclidean")[0] <= role.within_m**2)
        if len(candidates) == 0:
            _distance, nearest = tree.query(home_point)
            candidates = np.array([nearest])
        drawn = candidates[int(chance * len(candidates))]
        return self._rows[positions[drawn]]

    def _positions_that_fit(self, role: Role, community: str) -> list[int]:
        """Of the community's rows, those with a use at which the role works, and enough rent to employ it."""
        positions = []
        for row, uses, row_community in zip(self._rows, self._uses, self._communities, strict=True):
            if uses.isdisjoint(role.works_at) or row_community != community:
                continue
            if not role.least_rent or row.amount >= role.least_rent:
                positions.append(row.Index)
        return positions


def household_heads(rows: gpd.GeoDataFrame, context: RunContext) -> gpd.GeoDataFrame:
    """A row, at their home, for each named tenant who is no merchant and has a dwelling or a known workplace.

    `rows` are keyed rows, with their `identity` and, for a merchant's, an `agent_id`.
    """
    assumptions = context.assumptions
    points = xy(rows)
    degrees = xy(rows.to_crs(WGS84))
    # `class` is a word of Python's, and so cannot be an attribute.
    attributes = pd.DataFrame(rows.drop(columns="geometry")).rename(columns={"class": "row_class"})
    all_rows = list(attributes.astype(object).itertuples())
    workplaces = _Workplaces(all_rows, points, assumptions)

    rows_by_identity = defaultdict(list)
    for row in all_rows:
        if row.key and not row.agent_id:
            rows_by_identity[row.identity].append(row)

    heads = []
    home_points = []
    for tenant_rows in rows_by_identity.values():
        occupation = _attested_occupation(tenant_rows, assumptions)
        home = _home_of(tenant_rows, occupation)
        if home is None:
            continue
        agent_id = f"H-{home.row.id}"
        if occupation is None:
            occupation = _assigned_occupation(agent_id, home.row, workplaces, context)
        head = {
            "agent_id": agent_id,
            "name": without_preamble(home.row.tenant, assumptions.wording),
            **_occupation_columns(occupation, home, degrees, assumptions),
            "source_rows": join_ids(row.id for row in tenant_rows),
        }
        heads.append(head)
        home_points.append(points[home.row.Index])
    geometry = shapely.points(np.reshape(home_points, (-1, 2)))  # two columns, even if there is nobody
    return gpd.GeoDataFrame(heads, geometry=geometry, crs=rows.crs)


def report_households(heads: pd.DataFrame, rows: pd.DataFrame, context: RunContext) -> None:
    """Say how many heads there are, and which entries of roles.toml find nothing in this register."""
    feedback = context.feedback
    roles = context.assumptions.roles.by_name.values()

    uses = set(rows["class"])
    for cell in rows.uses.unique():
        uses.update(tokens(cell))
    without_workplace = [role.name for role in roles if role.works_at and role.works_at.isdisjoint(uses)]
    if without_workplace:
        feedback.warn(
            f"No row has a use that is the works_at of {some(without_workplace)}, so they work at home."
        )

    held = set(text(heads, "role"))
    # A role for members of a household may yet be given, when households are filled out.
    unheld = {
        role.name: role.heading for role in roles if role.name not in held and not role.shares["member"]
    }
    context.assumptions.report_unmatched(
        "roles.toml", "Nobody in the register has these roles", unheld, feedback
    )

    attested = (text(heads, "role_basis") == "attested").sum()
    feedback.info(
        f"{len(heads):,} other heads of household: {attested:,} with a role in the register, the rest "
        "assigned one."
    )


def _attested_occupation(tenant_rows: list[Row], assumptions: Assumptions) -> _Occupation | None:
    """The first role that one of the rows bears out. If its function does, that row is the workplace."""
    entries = [(row, fold(row.tenant), fold(row.function)) for row in tenant_rows]
    for role in assumptions.roles.by_name.values():
        for row, tenant, function in entries:
            if role.function and role.function.search(function):
                return _Occupation(role, workplace=row, basis="attested")
            if role.tenant and role.tenant.search(tenant):
                return _Occupation(role, workplace=None, basis="attested")
    return None


def _assigned_occupation(
    agent_id: str, home: Row, workplaces: _Workplaces, context: RunContext
) -> _Occupation:
    """Draw a role that suits the tenant's sex, community and rent, and then a workplace for it."""
    seed = context.settings.seed
    roles = context.assumptions.roles

    def suits_the_rent(role: Role) -> bool:
        return math.isnan(home.amount) or home.amount <= role.most_rent

    group = "women" if roles.women.search(fold(home.tenant)) else "men"
    community = context.assumptions.wording.community(home.parish)
    role = draw_role(
        roles.candidates(group, community, suits_the_rent), group, keyed_uniform(seed, "role", agent_id)
    )
    workplace = None
    if role.works_at:
        workplace = workplaces.draw(role, home, keyed_uniform(seed, "workplace", agent_id))
    return _Occupation(role, workplace=workplace, basis="assigned")


def _home_of(tenant_rows: list[Row], attested: _Occupation | None) -> Home | None:
    """The tenant's first plain house, or else any dwelling, or else their workplace; None without any."""
    dwellings = [row for row in tenant_rows if row.dwelling]
    houses = [row for row in dwellings if row.house]
    if houses:
        return Home(houses[0], HOUSE_ROW)
    if dwellings:
        return Home(dwellings[0], HOUSE_ROW)
    if attested and attested.workplace:
        return Home(attested.workplace, UNKNOWN_HOME)
    return None


def _occupation_columns(
    occupation: _Occupation, home: Home, degrees: np.ndarray, assumptions: Assumptions
) -> dict[str, Any]:
    """The cells that say what a head does, and where they live and work. `degrees` has every row's point."""
    workplace = occupation.workplace
    shops = {workplace.id: degrees[workplace.Index]} if workplace else {}
    works_at_home = workplace is None or workplace is home.row
    return {
        "role": occupation.role.name,
        "trade": occupation.role.name,
        "category": occupation.role.category,
        "trade_as_recorded": "",
        "role_basis": occupation.basis,
        **home_and_work_columns(home, shops, assumptions, works_at_home=works_at_home),
    }
