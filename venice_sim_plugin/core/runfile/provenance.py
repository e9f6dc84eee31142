"""What a run file says of where it came from."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict

import geopandas as gpd
import pandas as pd

from ..base.about import version
from ..base.text import split_ids
from ..config.assumptions import Assumptions
from ..config.settings import Settings
from ..tables.frames import fingerprint, text
from ..tables.order import by_id
from .summary import DISCLAIMER, SYNTHETIC, Summary


def rows_behind(agents: pd.DataFrame, register: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    agents = agents[text(agents, "evidence") != "synthetic"]
    owner = {
        row: who
        for who, rows in zip(agents.agent_id, agents.source_rows, strict=True)
        for row in split_ids(rows)
    }
    rows = (
        by_id(register[register["id"].isin(list(owner))])
        .rename(columns={"id": "row_id"})
        .drop(columns=["amount", "unplaced"])
    )
    return rows.assign(agent_id=rows.row_id.map(owner).astype(object))


def inherited(info: Mapping[str, str], earlier: Mapping[str, str]) -> dict[str, str]:
    """A run made from an `earlier` run's tables has that run's sources, and its user's assumptions."""
    roles, hashes = json.loads(earlier["input_rows"]), json.loads(earlier["input_hashes"])
    hashes = json.loads(info["input_hashes"]) | {role: hashes[role] for role in roles}
    kept = {key: earlier[key] for key in ("inputs", "input_rows", "fields", "own_assumptions")}
    return {**info, **kept, "input_hashes": json.dumps(hashes)}


def run_info(
    summary: Summary, settings: Settings, assumptions: Assumptions, inputs: Mapping[str, pd.DataFrame]
) -> dict[str, str]:
    """Most of the `run` table."""
    hashes = {role: fingerprint(table) for role, table in inputs.items()}
    hashes |= {
        name: hashlib.sha256(content.encode()).hexdigest() for name, content in assumptions.texts.items()
    }
    prompts = {name: content for name, content in assumptions.texts.items() if name.startswith("prompt_")}
    prompts["language.toml"] = assumptions.texts["language.toml"]
    return {
        "version": version(),
        "start_time": f"{settings.first_day}T00:00:00.000",
        "duration_s": str(settings.duration_s),
        "seed": str(settings.seed),
        "settings": json.dumps(asdict(settings)),
        "inputs": json.dumps(
            {role: table.attrs["name"] for role, table in inputs.items() if "name" in table.attrs}
        ),
        "input_rows": json.dumps({role: len(table) for role, table in inputs.items()}),
        "input_hashes": json.dumps(hashes),
        "own_assumptions": json.dumps(assumptions.replaced),
        "assumptions": json.dumps(assumptions.texts),
        "prompts": json.dumps(prompts if summary.language else {}),
        "cost": summary.cost,
        "language": summary.language,
        "own_mind": summary.own_mind,
        "synthetic": json.dumps(summary.synthetic),
        "notice": f"{DISCLAIMER} {SYNTHETIC * summary.synthetic}".strip()
        + f" Scenario: {summary.scenario}." * bool(summary.scenario),
        "scenario_title": summary.scenario,
        "summary": str(summary),
        "engine_seconds": f"{summary.engine_seconds:.3f}",
    }
