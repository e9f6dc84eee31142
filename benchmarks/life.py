"""Times a weekday of everyone, and measures how inhabited it is."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from .. import api
from ..venice_sim_plugin.core.base.text import split_ids
from .measuring import measured_run, real_file, within, yardstick_seconds


def main() -> bool:
    """Print the figures, and return whether one is over its limit."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "everyone.gpkg")
        before_s = yardstick_seconds()
        measured = measured_run(path, "--population", "everyone")
        yardsticks = measured.seconds / min(before_s, yardstick_seconds())
        command = [sys.executable, str(real_file("tools/measure_life.py")), str(path)]
        life = json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
        run = api.read_run(path)
        without_customers = _share_of_food_shops_without_customers(run)

    print(run.info["summary"])
    print(f"The run takes {measured.seconds:.1f} s and {measured.megabytes:,.0f} MB of memory")
    print(f"Its file has {measured.file_megabytes:,.0f} MB")
    print(f"Alone for {life['share_alone']:.1%} of the time at rest by day")
    print(f"Travelling at half past each hour: {life['travelling_at_half_past_each_hour']}")
    after_noon = 1 - life["share_of_rialto_market_arrivals_before_noon"]
    return not all(
        [
            within("A weekday of everyone", yardsticks, 12, "yardsticks"),
            within("Distance on detours", 100 * life["share_of_distance_on_detours"], 30, "%"),
            within("Arrivals at the Rialto market after noon", 100 * after_noon, 30, "%"),
            within(
                "The 200 commonest sentences", 100 * life["share_of_the_200_commonest_sentences"], 50, "%"
            ),
            within("Food shops with a keeper and no purchase", 100 * without_customers, 10, "%"),
        ]
    )


def _share_of_food_shops_without_customers(run: api.Run) -> float:
    kept_rows = set(run.table("shops").row_id)
    places = run.table("places").query("category == 'food'")
    kept = places[[not kept_rows.isdisjoint(split_ids(row_ids)) for row_ids in places.source_rows]]
    return float(1 - kept.place_id.isin(run.table("purchases").place_id).mean())
