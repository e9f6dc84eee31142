"""The parts of the methods report that say what a run was made from, and how to make it again."""

import json
import shlex
from collections.abc import Iterator
from dataclasses import asdict

import pandas as pd

from ..base.text import counted
from ..config.assumptions import Assumptions
from ..config.command import changed, command, shown
from ..config.settings import SPECS
from ..runfile.reading import Run
from ..tables.frames import text
from .page import Section

_FLAGS = {"personas": "merchants", "places": "pois"}  # any other input's flag is its role


def tally(values: pd.Series) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in values.value_counts().items())


def sources(run: Run) -> Iterator[Section]:
    names, hashes, sizes = (json.loads(run.info[key]) for key in ("inputs", "input_hashes", "input_rows"))
    rows = [(role, names.get(role, "a layer"), count, hashes[role][:16]) for role, count in sizes.items()]
    table = pd.DataFrame(rows, columns=["input", "file", "rows", "fingerprint"])
    note = (
        "A fingerprint begins the SHA-256 of the table as it was read: its columns, values and shapes. "
        "It is not the file's checksum."
    )
    yield Section("Sources", f"{run.info['credit']}\n{note}", None, table)
    agents, omitted = run.table("agents"), run.table("left_out")
    used = {row for rows in text(agents, "source_rows") for row in rows.split(";") if row}
    note = f"The {len(agents):,} agents rest on {len(used):,} rows, named in their source_rows."
    if "register" in sizes:
        note += (
            f" Of the register's {sizes['register']:,} rows, the others are places, belong to people who do "
            "not take part, or are left out."
        )
    note += (
        f" The run's table left_out lists each of these {len(omitted):,}:"
        if len(omitted)
        else " No row was left out."
    )
    counts = omitted.groupby(["step", "reason"], as_index=False).size().rename(columns={"size": "rows"})
    yield Section("Rows kept and left out", note, None, counts if len(counts) else None)
    if mended := "\n".join(_mended(run)):
        yield Section("What was inferred or mended in the sources", mended, None, None)


def _mended(run: Run) -> Iterator[str]:
    if "register_rows" in run.tables and (
        roles := "".join(text(run.table("register_rows"), "from_text")[:1])
    ):
        yield f"These were read by rule from each row's own words: {roles.replace(',', ', ')}."
    if "variants" in run.tables:
        fate = "scored as one name" if run.settings.merge_spellings else "kept apart"
        yield f"{len(run.table('variants')):,} pairs of spellings were {fate} (table variants)."
    if "repairs" in run.tables:
        yield f"The streets were repaired (table repairs): {tally(run.table('repairs').change)}."
    if "islands" in run.tables:
        islands = run.table("islands")
        size = f"{counted(len(islands), 'piece')} of the network, {islands.share.sum():.1%} of its length"
        yield f"{size}, cannot be reached from the rest (table islands)."
    if "doors_moved" in run.tables:
        yield f"Doors kept on their own island (table doors_moved): {len(run.table('doors_moved')):,}."


def repeating(run: Run) -> Iterator[Section]:
    out = "once-more.gpkg" if run.path.name == "again.gpkg" else "again.gpkg"
    note = "The run file alone is enough, with no data, server or key. In QGIS, use Repeat run."
    yield Section(
        "To repeat the run",
        note,
        None,
        None,
        shlex.join(["venice-sim", "run", "--replay", run.path.name, "--out", out]),
    )
    names = json.loads(run.info["inputs"])
    given = [
        part for role, name in names.items() for part in (f"--{_FLAGS.get(role, role)}", f"FOLDER/{name}")
    ]
    given += ["--assumptions", "ASSUMPTIONS"] * (run.info["own_assumptions"] != "{}")
    given += [
        part
        for role, column in json.loads(run.info["fields"]).items()
        for part in ("--field", f"{role}={column}")
    ]
    assumptions_today = Assumptions().texts | json.loads(run.info["own_assumptions"])
    if run.settings.uses_language or run.assumptions != assumptions_today:
        given += ["--replay", run.path.name]  # for its answers, and the defaults of its release
    note = (
        "FOLDER holds the files under Sources."
        + " ASSUMPTIONS holds the replaced files, which the run keeps." * ("ASSUMPTIONS" in given)
    )
    if run.info["scenario"]:
        note += " The scenario's text, with any branch, is in the run."
    yield Section(
        "To make it again from the sources",
        note,
        None,
        None,
        command("run", run.settings, "--data", "FOLDER", "--out", out, *given),
    )
    own = changed(run.settings)
    rows = [
        (name, SPECS[name].label, shown(value), "changed" * (name in own))
        for name, value in asdict(run.settings).items()
    ]
    yield Section("All settings", "", None, pd.DataFrame(rows, columns=["setting", "label", "value", ""]))
