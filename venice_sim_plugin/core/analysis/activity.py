"""How many people are at home, at work, walking and so on, through a run."""

import numpy as np
import pandas as pd

from ..config.vocabulary import STATES
from ..runfile.reading import Run

_STEP_S = 600
_WEIGHT_DECIMALS = 4


def activity_table(run: Run) -> pd.DataFrame:
    """How many people of a `run` are in each state, every ten minutes, weighted if the run is a sample.

    The table has the column `time_s`, and one for each state that the map's legend tells apart. The counts
    are of whole people, and each row adds up to the whole population.

    >>> activity_table(read_run("run.gpkg")).set_index("time_s").plot.area()
    """
    steps = run.duration_s // _STEP_S

    # An event adds its person to a state when it starts, and takes them off when it ends. The number of
    # people in a state is then the running total of those changes.
    changes = {state: np.zeros(steps + 1) for state in STATES}
    for events in ("stays", "trips"):
        for row in _people_by_step(run, events, "start_s"):
            changes[row["state"]][row["step"]] += row["people"]
        for row in _people_by_step(run, events, "end_s"):
            changes[row["state"]][row["step"]] -= row["people"]

    # The one step more is the run's end, at which every event ends.
    weighted = np.column_stack([change.cumsum()[:steps] for change in changes.values()])
    table = pd.DataFrame(_whole_people(weighted), columns=list(changes))
    table.insert(0, "time_s", np.arange(steps, dtype=np.int64) * _STEP_S)
    return table


def _whole_people(weighted: np.ndarray) -> np.ndarray:
    """Weighted counts as whole numbers, with each row's total kept.

    All are rounded down, and the people who are then left over go to the counts that lost the most.
    """
    weighted = weighted.round(_WEIGHT_DECIMALS)  # a running total may be a hair under a whole number
    counts = np.floor(weighted).astype(np.int64)
    population = round(weighted[0].sum())
    left_over = population - counts.sum(axis=1, keepdims=True)
    most_lost_first = np.argsort(counts - weighted, axis=1, kind="stable")
    rank = np.argsort(most_lost_first, axis=1)
    return np.where(rank < left_over, counts + 1, counts)


def _people_by_step(run: Run, table: str, time_column: str) -> list[dict]:
    """The summed weight of a table's events, by state and by the first step at or after their time."""
    step_rounded_up = f"({time_column} + {_STEP_S - 1}) / {_STEP_S}"
    return run.query(
        f"SELECT state, {step_rounded_up} AS step, sum(weight) AS people "  # nosec B608
        f"FROM {table} JOIN agents USING (agent_id) GROUP BY 1, 2"
    )
