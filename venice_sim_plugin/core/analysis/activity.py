"""How many people are at home, at work, walking and so on, through a run."""

import numpy as np
import pandas as pd

from ..base.text import STATES
from ..runfile.reading import Run

_STEP_S = 600


def activity_table(run: Run) -> pd.DataFrame:
    """How many people of a `run` are in each state, every ten minutes, weighted if the run is a sample.

    The table has the column `time_s`, and one for each state that the map's legend tells apart.

    >>> activity_table(read_run("run.gpkg")).set_index("time_s").plot.area()
    """
    steps = run.duration_s // _STEP_S

    # An event adds its person to a state when it starts, and takes them off when it ends. The number of
    # people in a state is then the running total of those changes.
    changes = {state: np.zeros(steps + 1) for state in STATES}
    for table in ("stays", "trips"):
        for row in _people_by_step(run, table, "start_s"):
            changes[row["state"]][row["step"]] += row["people"]
        for row in _people_by_step(run, table, "end_s"):
            changes[row["state"]][row["step"]] -= row["people"]

    columns: dict[str, np.ndarray] = {"time_s": np.arange(steps) * _STEP_S}
    for state, change in changes.items():
        people = change.cumsum()[:steps]  # the one step more is the run's end, at which every event ends
        columns[state] = people.round(2) + 0.0  # adding zero turns -0.0 into 0.0
    return pd.DataFrame(columns)


def _people_by_step(run: Run, table: str, time_column: str) -> list[dict]:
    """The summed weight of a table's events, by state and by the first step at or after their time."""
    step_rounded_up = f"({time_column} + {_STEP_S - 1}) / {_STEP_S}"
    return run.query(
        f"SELECT state, {step_rounded_up} AS step, sum(weight) AS people "  # nosec B608
        f"FROM {table} JOIN agents USING (agent_id) GROUP BY 1, 2"
    )
