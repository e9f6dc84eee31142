"""What a run file says of where it came from: the register's rows, and the entries of the table `run`."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict

import geopandas as gpd
import pandas as pd

from ..base.about import version
from ..config.assumptions import Assumptions
from ..config.settings import Settings
from ..tables.frames import fingerprint
from ..tables.order import by_id
from ..tables.people import agent_ids_by_row
from .summary import DISCLAIMER, SYNTHETIC, Summary

# The entries of `run` that a repeated run takes from the first.
_INHERITED_ENTRIES = ("inputs", "input_rows", "fields", "own_assumptions")


def rows_behind(agents: pd.DataFrame, register: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The table `register_rows`: the rows of the register on which the agents rest, each with its agent."""
    agent_id_by_row = agent_ids_by_row(agents)

    rows = by_id(register.loc[[row_id in agent_id_by_row for row_id in register["id"].tolist()]])
    rows = rows.rename(columns={"id": "row_id"}).drop(columns=["amount", "unplaced"])
    return rows.assign(agent_id=rows.row_id.map(agent_id_by_row).astype(object))


def run_info(
    summary: Summary,
    settings: Settings,
    assumptions: Assumptions,
    inputs: Mapping[str, pd.DataFrame],
    known_hashes: Mapping[str, str],
) -> dict[str, str]:
    """Most entries of the table `run`. `inputs` are the tables to be fingerprinted, by their role."""
    file_names = {role: table.attrs["name"] for role, table in inputs.items() if "name" in table.attrs}
    row_counts = {role: len(table) for role, table in inputs.items()}
    hashes = {role: known_hashes.get(role) or fingerprint(table) for role, table in inputs.items()}
    for file_name, content in assumptions.texts.items():
        hashes[file_name] = hashlib.sha256(content.encode()).hexdigest()
    prompts = _prompt_files(assumptions) if summary.language else {}
    return {
        "version": version(),
        "start_time": f"{settings.first_day}T00:00:00.000",
        "duration_s": str(settings.duration_s),
        "seed": str(settings.seed),
        "settings": json.dumps(asdict(settings)),
        "inputs": json.dumps(file_names),
        "input_rows": json.dumps(row_counts),
        "input_hashes": json.dumps(hashes),
        "starts_from": assumptions.starts_from,
        "own_assumptions": json.dumps(assumptions.replaced),
        "assumptions": json.dumps(assumptions.texts),
        "prompts": json.dumps(prompts),
        "cost": summary.cost,
        "language": summary.language,
        "own_mind": summary.own_mind,
        "own_mind_account": summary.own_mind_account,
        "synthetic": json.dumps(summary.synthetic),
        "notice": _notice(summary),
        "scenario_title": summary.scenario,
        "summary": str(summary),
        "engine_seconds": f"{summary.engine_seconds:.3f}",
    }


def inherited(info: Mapping[str, str], earlier: Mapping[str, str]) -> dict[str, str]:
    """The entries `info` of a run made from an `earlier` run's tables, but with that run's sources.

    It also takes over which assumptions were the user's own.
    """
    hashes = json.loads(info["input_hashes"])
    earlier_hashes = json.loads(earlier["input_hashes"])
    for role in json.loads(earlier["input_rows"]):  # the other hashes are those of assumptions files
        hashes[role] = earlier_hashes[role]

    entries = dict(info)
    for key in _INHERITED_ENTRIES:
        entries[key] = earlier[key]
    entries["input_hashes"] = json.dumps(hashes)
    return entries


def _prompt_files(assumptions: Assumptions) -> dict[str, str]:
    """The text of each assumptions file that shapes what a language model is asked."""
    prompts = {name: content for name, content in assumptions.texts.items() if name.startswith("prompt_")}
    prompts["language.toml"] = assumptions.texts["language.toml"]
    return prompts


def _notice(summary: Summary) -> str:
    """What every map of the run must say of its own worth."""
    sentences = [DISCLAIMER]
    if summary.synthetic:
        sentences.append(SYNTHETIC)
    if summary.scenario:
        sentences.append(f"Scenario: {summary.scenario}.")
    return " ".join(sentences)
