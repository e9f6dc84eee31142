"""What people are doing through a run, as a table and a chart."""

import numpy as np
import pandas as pd

from ..base.text import STATES
from ..runfile.reading import Run

STEP_S = 600


def activity_table(run: Run) -> pd.DataFrame:
    """How many are in each state, every ten minutes, weighted if the run is a sample.

    >>> activity_table(read_run("run.gpkg")).set_index("time_s").plot.area()
    """
    steps = run.duration_s // STEP_S
    changes = {state: np.zeros(steps + 1) for state in STATES}
    for table in ("stays", "trips"):
        for sign, edge in ((1, "start_s"), (-1, "end_s")):
            step = f"({edge} + {STEP_S - 1}) / {STEP_S}"
            sql = f"SELECT state, {step} AS step, sum(weight) AS people FROM {table}"  # nosec B608
            for row in run.query(f"{sql} JOIN agents USING (agent_id) GROUP BY 1, 2"):
                changes[row["state"]][row["step"]] += sign * row["people"]
    counts = {state: each.cumsum()[:-1].round(2) + 0.0 for state, each in changes.items()}
    return pd.DataFrame({"time_s": np.arange(steps) * STEP_S, **counts})
