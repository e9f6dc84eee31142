"""Small directories and censuses in a neutral town, written as the text of a table."""

import io

import geopandas as gpd
import pandas as pd

from venice_sim import api
from venice_sim.tests import town

NEUTRAL = api.Assumptions(starts_from="neutral")


def table(text):
    """A register from lines with semicolons. `at` and `home_at` are metres along the high street."""
    cells = pd.read_csv(io.StringIO(text), sep=";", dtype=str, keep_default_na=False, skipinitialspace=True)
    if "home_at" in cells:
        homes = [town.point(float(x), 5) if x else None for x in cells.pop("home_at")]
        cells["home_x"] = [home and home.x for home in homes]
        cells["home_y"] = [home and home.y for home in homes]
    points = [town.point(float(x), 5) if x else None for x in cells.pop("at")]
    return gpd.GeoDataFrame(cells, geometry=points, crs=town.CRS)


def resolve(register, fields=None, corrections=None, **settings):
    """The resolution of a table or its text, its people by their id, and all that was said."""
    feedback, said = town.messages()
    given = table(register) if isinstance(register, str) else register
    rows = api.read_register(given, fields=fields, assumptions=NEUTRAL, feedback=feedback)
    found = api.resolve_merchants(
        rows,
        corrections=corrections,
        settings=api.Settings(**settings),
        assumptions=NEUTRAL,
        feedback=feedback,
    )
    return found, found.merchants.set_index("agent_id"), "\n".join(said)
