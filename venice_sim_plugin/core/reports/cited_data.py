"""Finds which data a run was made from, and how each file is to be cited.

A published file of Venice is known by its fingerprint or its name. Any other is the user's own, and only they
can say where it came from.
"""

import json
import tomllib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ..base.text import counted
from ..config.folders import SAMPLE_CITY
from ..inputs.download import MANIFEST
from ..runfile.credits import credit_of
from ..runfile.reading import Run
from ..tables.frames import fingerprint, is_synthetic
from ..tables.whereabouts import lies_in_venice
from .references import Reference, known_references, known_work, reference_from

SYNTHETIC_PHRASE = "the software's synthetic sample city"
FINGERPRINT_LETTERS = 16  # so much of each is shown
_ORIGIN_GAP = "[who made it, from which sources, and where it can be found]"
# What each input is, in the order in which they are cited. Corrections are part of the run itself.
_NOUN_OF_ROLE = {
    "register": "register",
    "merchants": "list of people",
    "personas": "list of people",
    "network": "street network",
    "addresses": "list of addresses",
    "places": "list of places",
    "landmarks": "list of landmarks",
    "land": "map of the land",
    "parishes": "map of parishes",
    "canals": "map of canals",
    "waterways": "map of waterways",
    "crossings": "map of ferry crossings",
    "totals": "table of totals",
    "texts": "texts",
}


@dataclass(frozen=True, kw_only=True)
class CitedData:
    """One input of a run, as it is cited."""

    reference: Reference
    phrase: str  # what the methods paragraph calls it
    to_check: str = ""  # what the user must add or confirm before publishing


@dataclass(frozen=True, kw_only=True)
class _Input:
    """What a run records of one input. Of a file that an earlier step read, it knows only the name."""

    role: str
    name: str  # empty for a table that was never a file
    rows: int | None = None
    fingerprint: str = ""


def cited_data(run: Run) -> dict[str, CitedData]:
    """How to cite each input of a `run`, by its role, such as "register" or "network"."""
    return _cite_all(_inputs(run), in_venice=lies_in_venice(run.table("streets")), synthetic=run.synthetic)


def cited_tables(tables: Mapping[str, pd.DataFrame]) -> dict[str, CitedData]:
    """The same for the input `tables` of a job that keeps no run, such as an experiment."""
    inputs = {
        role: _Input(
            role=role,
            name=table.attrs.get("name", ""),
            rows=len(table),
            fingerprint=fingerprint(table)[:FINGERPRINT_LETTERS],
        )
        for role, table in tables.items()
    }
    in_venice = lies_in_venice(tables["network"])
    return _cite_all(inputs, in_venice=in_venice, synthetic=is_synthetic(*tables.values()))


def published_file(name: str) -> Reference:
    """The reference for one of the files that data/references.toml knows."""
    return _with_address(reference_from(known_references()["files"][name]), name)


def _cite_all(inputs: Mapping[str, _Input], *, in_venice: bool, synthetic: bool) -> dict[str, CitedData]:
    roles = [role for role in _NOUN_OF_ROLE if role in inputs]
    if not in_venice:
        return {role: _cite_own(inputs[role]) for role in roles}
    return {role: _cite(inputs[role], synthetic=synthetic) for role in roles}


def _inputs(run: Run) -> dict[str, _Input]:
    """The inputs by role, with the files behind any that a step had made."""
    names = json.loads(run.info["inputs"])
    fingerprints = json.loads(run.info["input_hashes"])
    inputs = {}
    for role, rows in json.loads(run.info["input_rows"]).items():
        shortened = fingerprints.get(role, "")[:FINGERPRINT_LETTERS]
        inputs[role] = _Input(role=role, name=names.get(role, ""), rows=rows, fingerprint=shortened)

    if "register" in inputs or "merchants" in inputs:  # Run pipeline made it, and recorded the files
        made_on_the_way = ["personas"] if "places" in names else ["personas", "places"]
    else:
        inputs |= _files_behind_steps(run)
        made_on_the_way = ["personas", "places"] if "register" in inputs else []
    for role in made_on_the_way:
        inputs.pop(role, None)
    if (streets := _origin(run, "streets")) and streets != names.get("network"):
        inputs["network"] = _Input(role="network", name=streets)  # it was given as a prepared layer
    if "passages" in run.tables and run.query("SELECT 1 FROM passages LIMIT 1"):
        inputs["texts"] = _Input(role="texts", name=run.info["texts"])
    return inputs


def _files_behind_steps(run: Run) -> dict[str, _Input]:
    """The files that the steps before Simulate read, as far as the run's tables and its credit name them."""
    tables = {"register": "agents", "network": "streets", "landmarks": "places"}  # that descend from each
    names = {role: _origin(run, table) for role, table in tables.items()}
    inputs = {role: _Input(role=role, name=name) for role, name in names.items() if name}
    if "land" in run.tables:
        candidates = [*known_references()["files"], *_sample_files()]
        credited = [name for name in candidates if credit_of("land", name) in run.info["credit"]]
        inputs["land"] = _Input(role="land", name=next(iter(credited), ""))
    return inputs


def _origin(run: Run, table: str) -> str:
    """The name of the file from which one of the run's tables descends; empty if it does not say."""
    if not run.has_column(table, "origin"):
        return ""
    rows = run.rows(table, "origin <> '' LIMIT 1")
    return str(rows[0]["origin"]) if rows else ""


def _sample_files() -> list[str]:
    return sorted(path.name for path in SAMPLE_CITY.iterdir())


def _cite(used: _Input, *, synthetic: bool) -> CitedData:
    """Cite an input as the sample city's, as a published file, or else as the user's own."""
    if synthetic and used.name in _sample_files():
        return CitedData(reference=known_work("sample_city"), phrase=SYNTHETIC_PHRASE)
    published = known_references()["files"]
    for name, entry in published.items():
        if used.fingerprint in entry.get("fingerprints", []):
            return _cite_published(used, name, entry)
    entry = published.get(used.name)
    if entry and not (entry.get("common_name") and _has_other_rows(used, entry)):
        return _cite_published(used, used.name, entry)
    return _cite_own(used)


def _has_other_rows(used: _Input, entry: Mapping[str, Any]) -> bool:
    """Whether the input is known to have more or fewer rows than the published file."""
    return used.rows is not None and used.rows != entry.get("rows", used.rows)


def _cite_published(used: _Input, name: str, entry: Mapping[str, Any]) -> CitedData:
    """Cite the published file of this `name`, and say so if the run's copy differs from it."""
    reference = _with_address(reference_from(entry), name)
    phrase = entry.get("phrase", reference.title)
    to_check = ""
    if _has_other_rows(used, entry):
        reference = reference.with_details(
            f"The run read an altered copy, with {used.rows:,} rows in place of {entry['rows']:,}."
        )
        phrase = f"an altered copy of {phrase}"
        to_check = f"Say how your copy of {name} differs from the published one."
    elif used.fingerprint and "fingerprints" in entry and used.fingerprint not in entry["fingerprints"]:
        to_check = (
            f"If you have edited {name}, say so. Its fingerprint is not that of the published file, though "
            "reading it in another way can cause that too."
        )
    return CitedData(reference=reference, phrase=phrase, to_check=to_check)


def _with_address(reference: Reference, name: str) -> Reference:
    """The reference with its file's name, and with its address and commit if Download data fetches it."""
    downloads = tomllib.loads(MANIFEST.read_text(encoding="utf-8"))
    for file in downloads["files"]:
        if file["name"] == name:
            located = replace(reference, url=f"https://github.com/{file['repository']}")
            return located.with_details(f"File {file['path']}, commit {file['commit']}.")
    return reference.with_details(f"File {name}.")


def _cite_own(used: _Input) -> CitedData:
    """Cite a file or layer of the user's, with a gap for its origin."""
    noun = _NOUN_OF_ROLE[used.role]
    facts = []
    if used.rows is not None:
        facts.append(f"{counted(used.rows, 'row')}, with the fingerprint {used.fingerprint}.")
    named = f"{noun} ({used.name})" if used.name else noun
    tells_apart = zlib.crc32(f"{used.name} {used.fingerprint}".encode())
    reference = Reference(key=f"own_{used.role}_{tells_apart:08x}", title=f"The author's own {named}")
    return CitedData(
        reference=reference.with_details(*facts, f"{_ORIGIN_GAP}."),
        phrase=f"the author's own {named}",
        to_check=f"Say where your {named} comes from. If it derives from a published source, cite that too.",
    )
