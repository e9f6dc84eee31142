"""Follows the scenario `news` over many seeds, in its own neighbourhood and in one twice as large."""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pandas as pd

from .. import api
from .measuring import venice

SEEDS = range(1, 21)
_STANDARD_ERRORS = 2  # within which a difference counts as seed noise
_CAST_KNOWS = ["news, in the cast", "party, in the cast"]


def _figures(seed: int) -> list[dict[str, float]]:
    """The figures of one seed, in each of the two neighbourhoods."""
    scenario = api.read_scenario("news")
    usual = scenario.story.neighbourhood
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for count in (usual, 2 * usual):
            story = Path(folder, "news.toml")
            story.write_text(
                scenario.text.replace(f"neighbourhood = {usual}", f"neighbourhood = {count}"), "utf-8"
            )
            settings = api.Settings(scenario=str(story), seed=seed)
            run = api.read_run(
                api.run(Path(folder, "run.gpkg"), data=venice(), settings=settings, reuse=True).path
            )
            rows.append({"seed": seed, "neighbourhood": count, **_measure(run)})
    return rows


def _measure(run: api.Run) -> dict[str, float]:
    agents = run.table("agents").set_index("agent_id")
    spread = api.spread_of_news(run)
    knowers = spread.knowers.join(agents[["in_cast", "household_id"]], on="agent_id")
    figures: dict[str, float] = {"people": len(agents)}
    for name, (_item_id, theirs) in zip(("news", "party"), knowers.groupby("item_id"), strict=True):
        figures[f"{name}, in the cast"] = theirs.in_cast.sum()
        figures[f"{name}, in all"] = len(theirs)
        figures[f"{name}, beyond the household"] = float(theirs.household_id.nunique() > 1)
    guests = knowers[knowers.attended & (knowers.steps > 0)]
    figures |= {"guests, in the cast": guests.in_cast.sum(), "guests, in all": len(guests)}

    cast_ids = agents.index[agents.in_cast == 1]
    ties = run.table("acquaintances")
    ties = ties[ties.agent_a.isin(cast_ids) & ties.agent_b.isin(cast_ids)]
    pairs = len(cast_ids) * (len(cast_ids) - 1) / 2
    return figures | {
        "density at the start": (ties.time_s == 0).sum() / pairs,
        "density at the end": len(ties) / pairs,
    }


def main() -> bool:
    """Print the figures, and return whether the size of the neighbourhood shows in the cast's knowers."""
    with ProcessPoolExecutor(2) as pool:
        table = pd.DataFrame([row for rows in pool.map(_figures, SEEDS) for row in rows]).set_index("seed")
    usual, doubled = (rows for _count, rows in table.groupby("neighbourhood"))
    for rows in (usual, doubled):
        print(f"\n{rows.agg(['mean', 'std', 'min', 'max']).T.round(3).to_string()}")
    differences = (doubled - usual)[_CAST_KNOWS]
    print(f"\nDoubled less usual, on paired seeds\n{differences.agg(['mean', 'sem']).T.round(2).to_string()}")
    return bool((differences.mean().abs() > _STANDARD_ERRORS * differences.sem()).any())
