"""Times a social week of the study's 1,024 merchants beside a plain one, and counts the shipped scenarios."""

import sys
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
from .engine import SHARED, measured_run

MOST_SECONDS, MOST_MB = 120, 2000
SEEDS = {"news": 20, "dinner": 5, "delivery": 5}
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
    published, out = SHARED / "prototype-outputs", folder / "week.gpkg"
    flags = "--merchants", published / "merchants_dataset.csv", "--pois", published / "pois.json", "--days", 7
    (scenario := folder / "week.toml").write_text(_WEEK)
    plain, social = measured_run(out, *flags), measured_run(out, *flags, "--scenario", scenario)
    for name, each in {"Plain": plain, "Social": social}.items():
        print(
            f"{name} week: {each.seconds:.0f} s, engine {each.engine_seconds:.1f} s, {each.megabytes:.0f} MB"
        )
    print(f"Social / plain: {social.seconds / plain.seconds:.2f}\n{api.read_run(out).info['summary']}")
    return social.seconds < MOST_SECONDS and social.megabytes < MOST_MB


def _runs(folder: Path, scenario: str, **switches: str) -> Iterator[api.Run]:
    """The register is read once; each seed draws its own personas and days."""
    if not (first := folder / f"{scenario}.gpkg").exists():
        api.run(first, data=SHARED / "venice", settings=api.Settings(scenario=scenario))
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


def _news(run: api.Run) -> dict[str, float]:
    items, network = api.spread_of_news(run).items.set_index("kind"), api.acquaintance_network(run)
    return {
        "know the news": items.knowers["news"],
        "know of the party": items.knowers["gathering"],
        "come": items.attended["gathering"],
        "density at the start": network.density_at_start,
        "density at the end": network.density_at_end,
        "conversations": len(run.table("conversations")),
    }


def _episode(run: api.Run) -> dict[str, float]:
    found = api.measure_coordination(run)
    return {
        "done": (found.milestones.outcome == "done").sum(),
        "out of order": (found.milestones.in_order == 0).sum(),
        "minutes waited": found.waiting.minutes.sum(),
        "for the latecomer": found.waiting.query("other in ['musician', 'porter']").minutes.sum(),
    }


def main() -> int:
    if not SHARED.is_dir():
        sys.exit(f"The benchmark needs the real data in {SHARED}.")
    with tempfile.TemporaryDirectory() as name:
        holds = _week(folder := Path(name))
        cases = [(each, off) for each in ("dinner", "delivery") for off in ("", "gating", "prompting")]
        for scenario, off in [("news", ""), *cases]:
            runs = _runs(folder, scenario, **({off: "off"} if off else {}))
            table = pd.DataFrame(map(_news if scenario == "news" else _episode, runs))
            print(f"\n{scenario}{f', {off} off' * bool(off)}, over {SEEDS[scenario]} seeds")
            print(table.agg(["mean", "min", "max"]).T.round(3).to_string())
    return int(not holds)
