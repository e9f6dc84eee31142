"""The people of a register who keep no shop, with any occupation or role that it attests."""

from collections import defaultdict
from typing import Any, NamedTuple

import geopandas as gpd
import numpy as np
import shapely

from ..base.text import fold, join_ids, tokens
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.roles import Role
from ..config.trades_and_places import Trade, Work
from ..config.wording import Wording
from ..tables.coordinates import WGS84
from ..tables.geometry import xy
from .homes import HOUSE_ROW, UNKNOWN_HOME, Home, home_and_work_columns
from .inferred_trades import FROM_NAME, RECORDED
from .livelihoods import ASSIGNED, ATTESTED, main_occupation, occupation_columns
from .merchant_table import names_on
from .names import trade_after_name
from .partners import partner_id
from .row_keys import Row
from .trades import Vocabulary

_COLUMNS_READ = [
    *("id", "identity", "tenant", "function", "parish", "sestiere"),
    *("amount", "house", "dwelling", "origin", "synthetic"),
    *("trade", "trade_basis", "unnamed", "household_row", "part_of"),
]


class _Occupation(NamedTuple):
    """What the register says that a householder does, and where."""

    role: Role | None = None
    workplace: Row | None = None  # None for work at home
    trade_word: str = ""  # that follows their name, if the role rests on that
    recorded: Trade | None = None  # the occupation that their rows give, which goes before any role


def householders(rows: gpd.GeoDataFrame, context: RunContext) -> gpd.GeoDataFrame:
    """A row, at their home, for each named tenant who is no merchant and has a dwelling or a known workplace.

    `rows` are keyed rows, with their `identity` and, for a merchant's, an `agent_id`. Unless the population
    has all householders, only those with a `personal` row are taken. The `role` is empty unless the register
    attests one.
    """
    assumptions = context.assumptions
    vocabulary = Vocabulary(assumptions.trades)
    trade_words = vocabulary.spellings
    attestable = [
        role
        for role in assumptions.roles.by_name.values()
        if role.function or role.tenant or role.names_a_trade
    ]
    points = xy(rows)
    degrees = xy(rows.to_crs(WGS84))

    rows_by_identity = defaultdict(list)
    is_wanted = rows.identity.isin(rows.identity[rows.personal]) | context.settings.has_householders
    columns = rows.columns.intersection(_COLUMNS_READ)
    of_householders = rows.loc[is_wanted & (rows.key != "") & (rows.agent_id == ""), columns]
    for row in of_householders.astype(object).itertuples():
        rows_by_identity[row.identity].append(row)

    heads = []
    home_points = []
    for tenant_rows in rows_by_identity.values():
        occupation = _recorded_occupation(tenant_rows, vocabulary, assumptions)
        if occupation is None:
            occupation = _attested_occupation(tenant_rows, attestable, assumptions.wording, trade_words)
        home = _home_of(tenant_rows, occupation)
        if home is None:
            continue
        household_id = f"H-{getattr(home.row, 'part_of', '') or home.row.id}"
        shared = {
            **_occupation_columns(occupation, home, degrees, assumptions),
            **_trade_columns(occupation, tenant_rows, vocabulary, assumptions),
            "source_rows": join_ids(row.id for row in tenant_rows),
            "household_id": household_id,
        }
        for number, name in enumerate(names_on(home.row, vocabulary, context), start=1):
            heads.append({"agent_id": partner_id(household_id, number), "name": name, **shared})
            home_points.append(points[home.row.Index])
    geometry = shapely.points(np.reshape(home_points, (-1, 2)))  # two columns, even if there is nobody
    return gpd.GeoDataFrame(heads, geometry=geometry, crs=rows.crs)


def _recorded_occupation(
    tenant_rows: list[Row], vocabulary: Vocabulary, assumptions: Assumptions
) -> _Occupation | None:
    """The occupation that the rows give, if any. One of them that is no dwelling is the workplace."""
    with_words = [row for row in tenant_rows if row.trade]
    if not with_words:
        return None
    trade = main_occupation(
        (word for row in with_words for word in tokens(row.trade)), vocabulary, assumptions
    )
    if trade is None:
        return None
    workplaces = [row for row in with_words if not row.dwelling and trade.work != Work.NONE]
    return _Occupation(workplace=next(iter(workplaces), None), recorded=trade)


def _attested_occupation(
    tenant_rows: list[Row], roles: list[Role], wording: Wording, trade_words: frozenset[str]
) -> _Occupation:
    """The first role that one of the rows bears out. If its function does, that row is the workplace."""
    entries = [(row, fold(row.tenant), fold(row.function)) for row in tenant_rows]
    for role in roles:
        for row, tenant, function in entries:
            if role.not_for and role.not_for == wording.community(row.parish):
                continue
            if role.function and role.function.search(function):
                return _Occupation(role, workplace=row)
            if role.tenant and role.tenant.search(tenant):
                return _Occupation(role)
            if role.names_a_trade and (word := trade_after_name(row.tenant, wording, trade_words)):
                return _Occupation(role, trade_word=word)
    return _Occupation()


def _home_of(tenant_rows: list[Row], occupation: _Occupation) -> Home | None:
    """The tenant's first plain house, or else any dwelling, or else their workplace or their only address."""
    dwellings = [row for row in tenant_rows if row.dwelling]
    houses = [row for row in dwellings if row.house]
    if houses:
        return Home(houses[0], HOUSE_ROW)
    if dwellings:
        return Home(dwellings[0], HOUSE_ROW)
    if occupation.workplace:
        return Home(occupation.workplace, UNKNOWN_HOME)
    if any(row.trade or getattr(row, "household_row", "") for row in tenant_rows):
        return Home(tenant_rows[0], UNKNOWN_HOME)
    return None


def _occupation_columns(
    occupation: _Occupation, home: Home, degrees: np.ndarray, assumptions: Assumptions
) -> dict[str, Any]:
    """The cells that say what a head does, and where they live and work. `degrees` has every row's point."""
    role = occupation.role
    workplace = occupation.workplace
    shops = {workplace.id: degrees[workplace.Index]} if workplace else {}
    works_at_home = workplace is None or workplace is home.row
    return {
        "role": role.name if role else "",
        "trade": role.name if role else "",
        "category": role.category if role else "",
        "trade_as_recorded": "",
        "role_basis": ATTESTED if role else ASSIGNED,
        **home_and_work_columns(home, shops, assumptions, works_at_home=works_at_home),
    }


def _trade_columns(
    occupation: _Occupation, tenant_rows: list[Row], vocabulary: Vocabulary, assumptions: Assumptions
) -> dict[str, str]:
    """The cells that follow from a recorded occupation, or a trade after the name; none without either."""
    if occupation.recorded:
        with_words = [row for row in tenant_rows if row.trade]
        words = [word for row in with_words if row.trade_basis == RECORDED for word in tokens(row.trade)]
        return {
            **occupation_columns(occupation.recorded, assumptions),
            "trade_as_recorded": ",".join(dict.fromkeys(words)),
            "trade_basis": with_words[0].trade_basis,
            "workplace_basis": ATTESTED if occupation.workplace else "",
        }
    if not occupation.trade_word:
        return {}
    trade = vocabulary.lookup(occupation.trade_word)
    return {"trade": trade.english, "category": trade.category, "trade_basis": FROM_NAME}
