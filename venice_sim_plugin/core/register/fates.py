"""Says what became of each row of the register."""

import pandas as pd

from ..base.text import split_ids
from ..config.roles import MERCHANT
from ..tables.frames import texts
from ..tables.people import are_invented
from .homes import DRAWN_HOME

# A row's fate. The first that holds is given.
SHOP = "shop"
WORKPLACE = "workplace"  # that a tenant who keeps no shop rents
HOME = "home"
RENTED = "also rented"  # by someone who has another row for their home or shop
PLACE = "place"  # to visit
LEFT_OUT = "left out"  # which the reason follows
NOT_NEEDED = "not used"  # such as a house, where only merchants take part


def row_fates(
    register: pd.DataFrame, people: pd.DataFrame, left_out: pd.DataFrame, places: pd.DataFrame | None
) -> pd.DataFrame:
    """A row for each of the register's: its `fate`, its tenant's `agent_id`, and any `place_id`."""
    place_of_row: dict[str, str] = {}
    if places is not None:
        for place_id, cell in zip(texts(places, "place_id"), texts(places, "source_rows"), strict=True):
            place_of_row |= dict.fromkeys(split_ids(cell), place_id)

    fate_of_row = dict.fromkeys(place_of_row, PLACE)
    reasons = dict(zip(left_out.row_id.tolist(), left_out.reason.tolist(), strict=True))
    for row_id, reason in reasons.items():
        fate_of_row[row_id] = f"{PLACE} only: {reason}" if row_id in place_of_row else f"{LEFT_OUT}: {reason}"

    agent_of_row: dict[str, str] = {}
    tenants = people[~are_invented(people)][::-1]  # so that the first partner counts
    names = ("agent_id", "role", "source_rows", "shop_rows", "home_row", "home_basis")
    for agent_id, role, source_rows, shop_rows, home_row, home_basis in zip(
        *(texts(tenants, name) for name in names), strict=True
    ):
        shop_row_ids = split_ids(shop_rows)
        for row_id in split_ids(source_rows):
            agent_of_row[row_id] = agent_id
            if row_id in shop_row_ids:
                fate_of_row[row_id] = SHOP if role == MERCHANT else WORKPLACE
            elif row_id == home_row and home_basis != DRAWN_HOME:
                fate_of_row[row_id] = HOME
            elif row_id not in reasons:
                fate_of_row[row_id] = RENTED

    row_ids = sorted(register["id"].tolist())
    columns = {
        "row_id": row_ids,
        "fate": [fate_of_row.get(row_id, NOT_NEEDED) for row_id in row_ids],
        "agent_id": [agent_of_row.get(row_id, "") for row_id in row_ids],
        "place_id": [place_of_row.get(row_id, "") for row_id in row_ids],
    }
    return pd.DataFrame(columns, dtype=object)
