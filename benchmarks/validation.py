"""Scores two runs of Venice against the shops of 1808, and counts their trades against those of 1773."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from .. import api
from ..venice_sim_plugin.core.reports.validation_facts import score_table
from ..venice_sim_plugin.core.validation.findings import Evidence, find
from .measuring import measured_run, real_file

_POPULATIONS = ("merchants", "everyone")


def main() -> bool:
    """Print the tables. They have no limit, since nothing may be fitted to this evidence."""
    with tempfile.TemporaryDirectory() as folder:
        paths = {population: Path(folder, f"{population}.gpkg") for population in _POPULATIONS}
        for population, path in paths.items():
            measured_run(path, "--population", population)
        print_tables({population: api.read_run(path) for population, path in paths.items()})
    return False


def print_tables(runs: Mapping[str, api.Run]) -> None:
    """Print each run's verdicts, and then the two tables of docs/figures.md, in Markdown."""
    evidence = Evidence(observed=real_file("extra/buildings_1808.csv"))
    score_tables = []
    trades = []
    for name, run in runs.items():
        findings = find(run, evidence)
        print(f"{name}\n{findings}\n")
        (scores,) = findings.scores
        for buildings, table in (("All", scores.main), ("Away from the run's shops", scores.away_from_shops)):
            figures = score_table(table, scores.measure).drop(columns="Squares")
            score_tables.append(pd.DataFrame({"Population": [name], "Buildings": [buildings]}).join(figures))
        if findings.trades is not None:
            counts = {"shops_1773": "Shops in 1773", "places": "Places", "kept": f"Kept: {name}"}
            trades.append(findings.trades.set_index("guild")[list(counts)].rename(columns=counts))

    _print_markdown(pd.concat(score_tables))
    by_guild = pd.concat(trades, axis=1)
    by_guild = by_guild.loc[:, ~by_guild.columns.duplicated()]
    by_guild.loc["All"] = by_guild.sum()
    _print_markdown(by_guild.rename_axis("Guild").reset_index())


def _print_markdown(table: pd.DataFrame) -> None:
    for cells in (table.columns, ["---"] * len(table.columns), *table.to_numpy()):
        print(f"| {' | '.join(map(str, cells))} |")
    print()
