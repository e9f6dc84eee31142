"""Times a social week of the study's 1,024 merchants beside a plain one, and counts the shipped episodes."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from .. import api
from ..venice_sim_plugin.core.config.context import RunContext
from ..venice_sim_plugin.core.llm.session import open_session
from ..venice_sim_plugin.core.runfile.writing import RunWriter
from ..venice_sim_plugin.core.workflows.building import RunInputs
from ..venice_sim_plugin.core.workflows.simulate import simulate_into
from .measuring import measured_run, studys_inputs, venice

MOST_SECONDS = 120
MOST_MB = 2000
SEEDS = {"dinner": 5, "delivery": 5}
_WEEK = """[[role]]
name = "teller"
[[news]]
who = "teller"
text = "A galley has come in from Corfu."
[[gathering]]
who = "teller"
at = "Piazza San Marco"
day = 6
from = "19:00"
until = "21:00"
text = "There is to be music in the Piazza."
"""


def _week(folder: Path) -> bool:
    """Time a plain week and a social one, and return whether the social one keeps its limits."""
    out = folder / "week.gpkg"
    scenario = folder / "week.toml"
    scenario.write_text(_WEEK)
    plain = measured_run(out, *studys_inputs(), "--days", 7)
    social = measured_run(out, *studys_inputs(), "--days", 7, "--scenario", scenario)
    for name, run in {"Plain": plain, "Social": social}.items():
        print(f"{name} week: {run.seconds:.0f} s, engine {run.engine_seconds:.1f} s, {run.megabytes:.0f} MB")
    print(f"Social / plain: {social.seconds / plain.seconds:.2f}\n{api.read_run(out).info['summary']}")
    return social.seconds < MOST_SECONDS and social.megabytes < MOST_MB


def _runs(folder: Path, scenario: str, **switches: str) -> Iterator[api.Run]:
    """A run of the scenario for each seed, which draws its own personas. The register is read once."""
    first = folder / f"{scenario}.gpkg"
    if not first.exists():
        api.run(first, data=venice(), settings=api.Settings(scenario=scenario))
    run = api.read_run(first)
    people = run.table("agents").drop(columns=["archetype", "personality", "routine"])
    inputs = RunInputs(
        personas=people, streets=run.table("streets"), places=run.table("places"), land=run.table("land")
    )
    for seed in range(1, SEEDS[scenario] + 1):
        settings = replace(run.settings, seed=seed, **switches)  # type: ignore[arg-type]
        inputs = replace(inputs, personas=api.generate_personas(people, settings=settings))
        context = RunContext(settings=settings, scenario=run.scenario)
        with open_session(context) as session:
            summary = simulate_into(
                RunWriter(folder / "run.gpkg", context.feedback), inputs, context, session
            )
        yield api.read_run(summary.path)


def _episode(run: api.Run) -> dict[str, float]:
    coordination = api.measure_coordination(run)
    return {
        "done": (coordination.milestones.outcome == "done").sum(),
        "out of order": (coordination.milestones.in_order == 0).sum(),
        "minutes waited": coordination.waiting.minutes.sum(),
        "for the latecomer": coordination.waiting.query("other in ['musician', 'porter']").minutes.sum(),
    }


def main() -> bool:
    """Print the figures, and return whether one is over its limit."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        within_limits = _week(folder)
        for scenario in ("dinner", "delivery"):
            _print_range(scenario, map(_episode, _runs(folder, scenario)))
            for switch in ("gating", "prompting"):
                runs = _runs(folder, scenario, **{switch: "off"})
                _print_range(f"{scenario}, {switch} off", map(_episode, runs))
    return not within_limits


def _print_range(title: str, figures_by_seed: Iterator[dict[str, float]]) -> None:
    table = pd.DataFrame(figures_by_seed)
    print(f"\n{title}, over {len(table)} seeds")
    print(table.agg(["mean", "min", "max"]).T.round(3).to_string())
