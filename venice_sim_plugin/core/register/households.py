"""The heads of the households that keep no shop, with roles read from the register or assigned by shares."""

from collections import defaultdict
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree

from ..base.chance import keyed_uniform
from ..base.text import fold, join_ids, tokens
from ..config.assumptions import Assumptions
from ..config.roles import Role
from ..config.settings import Settings
from ..tables.coordinates import WGS84
from ..tables.frames import xy
from .homes import person_entry
from .names import without_preamble


class _Workplaces:
    """The rows at which someone of an assigned role may work."""

    def __init__(self, records: list[Any], points: np.ndarray, assumptions: Assumptions) -> None:
        self._records, self._points = records, points
        self._uses = [{row.kind, *tokens(row.uses)} for row in records]
        self._communities = [assumptions.wording.community(row.parish) for row in records]
        self._found: dict[tuple[str, str], tuple[list[int], KDTree]] = {}

    def draw(self, role: Role, home: Any, chance: float) -> Any:
        """One within reach, else the nearest; None for work at home."""
        community = self._communities[home.Index]
        if (role.name, community) not in self._found:
            fitting = [
                row.Index
                for row, uses, theirs in zip(self._records, self._uses, self._communities, strict=True)
                if uses & role.works_at
                and theirs == community
                and not (role.least_rent and not row.amount >= role.least_rent)
            ]
            self._found[role.name, community] = fitting, KDTree(self._points[fitting])
        fitting, tree = self._found[role.name, community]
        if not fitting:
            return None
        spot = self._points[home.Index]
        near = tree.query_ball_point(spot, role.within_m, return_sorted=True) or [tree.query(spot)[1]]
        return self._records[fitting[near[int(chance * len(near))]]]


def household_heads(rows: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """Of the named tenants who have no `agent_id`: those with a dwelling or an attested workplace."""
    roles, points, degrees = assumptions.roles, xy(rows), xy(rows.to_crs(WGS84))
    records = list(pd.DataFrame(rows.drop(columns="geometry")).rename(columns={"class": "kind"}).itertuples())
    workplaces, people = _Workplaces(records, points, assumptions), defaultdict(list)
    for row in records:
        if row.key and not row.agent_id:
            people[row.person].append(row)
    heads, homes = [], []
    for own in people.values():
        role, work = _attested(own, list(roles.by_name.values()))
        dwelling = next((row for row in sorted(own, key=lambda row: not row.house) if row.dwelling), None)
        if not (home := dwelling or work):
            continue
        agent_id, basis = f"H-{home.id}", "attested" if role else "assigned"
        if not role:
            role = _assigned(home, keyed_uniform(settings.seed, "role", agent_id), assumptions)
            work = role.works_at and workplaces.draw(
                role, home, keyed_uniform(settings.seed, "workplace", agent_id)
            )
        shops = {work.id: degrees[work.Index]} if work else {}
        at_work = not work or work is home
        heads.append(
            {
                "agent_id": agent_id,
                "name": without_preamble(home.tenant, assumptions.wording),
                "role": role.name,
            }
            | {"trade": role.name, "category": role.category, "trade_as_recorded": "", "role_basis": basis}
            | person_entry(home, "house row" if dwelling else "unknown", at_work, shops, assumptions)
            | {"source_rows": join_ids(row.id for row in own)}
        )
        homes.append(points[home.Index])
    return gpd.GeoDataFrame(heads, geometry=shapely.points(np.reshape(homes, (-1, 2))), crs=rows.crs)


def _assigned(home: Any, chance: float, assumptions: Assumptions) -> Role:
    group = "women" if assumptions.roles.women.search(fold(home.tenant)) else "men"
    community = assumptions.wording.community(home.parish)
    return assumptions.roles.draw(group, community, chance, lambda role: not home.amount > role.most_rent)


def _attested(own: list[Any], roles: list[Role]) -> tuple[Role | None, Any]:
    """The first role that a row bears out, and that row if it is the workplace."""
    entries = [(row, fold(row.tenant), fold(row.function)) for row in own]
    for role in roles:
        for row, tenant, function in entries:
            if role.function and role.function.search(function):
                return role, row
            if role.tenant and role.tenant.search(tenant):
                return role, None
    return None, None
