"""One run of an experiment, from the inputs to a few figures. It may be done in any process."""

import pickle  # nosec B403
import zlib
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd

from ..base.about import version
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.garbage import seldom_collecting
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.numbers import with_numbers
from ..config.scenario import Scenario
from ..config.settings import Settings
from ..engine.mind import Mind
from ..minds.own import OwnMind, name_of
from ..runfile.in_memory import InMemoryRun
from ..runfile.reading import read_run
from ..runfile.writing import RunWriter
from ..workflows.pipeline import run_prepared
from ..workflows.preparing import Prepared, preparation_settings, prepare
from .measures import (
    TABLES_MEASURED,
    Figures,
    figures_of,
)

# The files of assumptions that play no part in preparing the register, by the start of their numbers' keys.
READ_AFTER_PREPARING = (
    "archetypes.",
    "boats.",
    "customs.",
    "detours.",
    "intentions.",
    "social.",
    "status.",
    "talk.",
    "things.",
)


@dataclass(frozen=True)
class Materials:
    """What all the trials of an experiment share. Each worker is sent them once."""

    sources: dict[str, pd.DataFrame]  # the inputs, by their role
    fields: dict[str, str]  # the register's column for each role
    assumptions: dict[str, str]  # the text of each file that is not the built-in one
    starts_from: str  # the built-in set that has the others
    version: str  # of Venice Sim

    def in_force(self) -> Assumptions:
        """The assumptions, before a trial changes any number."""
        return Assumptions(texts=self.assumptions, starts_from=self.starts_from)

    def packed(self) -> bytes:
        """As bytes, to be sent to another process."""
        return zlib.compress(pickle.dumps(self), level=1)


@dataclass(frozen=True, kw_only=True)
class Trial:
    """What is particular to one run of an experiment."""

    settings: Settings
    numbers: Mapping[str, str]  # of the assumptions, by key, that differ from those of the materials
    scenario: Scenario
    scenario_areas: pd.DataFrame  # ready made, since a worker may not see the scenario's files
    access: Access
    mind: Mind | None  # the user's own
    keeps_file: bool

    @property
    def preparation(self) -> "Preparation":
        """All of this on which the prepared register depends."""
        numbers = (item for item in self.numbers.items() if not item[0].startswith(READ_AFTER_PREPARING))
        return Preparation(preparation_settings(self.settings), tuple(sorted(numbers)))


class Preparation(NamedTuple):
    """Trials that agree in this can share the reading of the register."""

    settings: Settings
    numbers: tuple[tuple[str, str], ...]


class Outcome(NamedTuple):
    """What a trial sends back."""

    figures: Figures
    run_file: bytes  # empty unless the trial keeps it


@seldom_collecting()
def run_trial(materials: bytes, trial: Trial, feedback: Feedback = SILENT) -> Outcome:
    """Simulate and measure one run. `materials` are packed. The feedback is only asked whether to stop."""
    warnings: list[str] = []
    # Every run leaves out the same rows, so those warnings are not collected.
    feedback = replace(SILENT, warn=warnings.append, on_left_out=SILENT.warn, cancelled=feedback.cancelled)
    assumptions = with_numbers(_unpacked(materials).in_force(), trial.numbers)
    prepared = _prepared(materials, trial.preparation)
    prepared = replace(prepared, handed_on=prepared.handed_on | {"scenario_areas": trial.scenario_areas})
    context = RunContext(
        settings=trial.settings,
        assumptions=assumptions,
        scenario=trial.scenario,
        access=trial.access,
        feedback=feedback,
    )
    own_mind = None if trial.mind is None else OwnMind(_fresh_copy(trial.mind), feedback)

    if not trial.keeps_file:
        run = InMemoryRun(tables=TABLES_MEASURED)
        summary = run_prepared(run, prepared, context, own_mind)
        return Outcome(figures_of(run, summary, warnings), run_file=b"")
    with TemporaryDirectory() as folder:
        path = Path(folder, "run.gpkg")
        summary = run_prepared(RunWriter(path, feedback), prepared, context, own_mind)
        return Outcome(figures_of(read_run(path), summary, warnings), run_file=path.read_bytes())


def forget_inputs() -> None:
    """Free the memory in which this process keeps the prepared register between trials."""
    _prepared.cache_clear()
    _unpacked.cache_clear()


@lru_cache(2)
def _prepared(packed: bytes, preparation: Preparation) -> Prepared:
    """The streets, people and places, which the next trial can use too if it has the same `preparation`."""
    materials = _unpacked(packed)
    assumptions = with_numbers(materials.in_force(), dict(preparation.numbers))
    context = RunContext(settings=preparation.settings, assumptions=assumptions)
    return prepare(materials.sources, materials.fields, context)


@lru_cache(1)
def _unpacked(packed: bytes) -> Materials:
    materials: Materials = pickle.loads(zlib.decompress(packed))  # nosec B301
    if materials.version != version():
        raise InputError(
            f"A worker has Venice Sim {version()}, not {materials.version}. Install the same on all."
        )
    return materials


def _fresh_copy(mind: Mind) -> Mind:
    """A copy for one run, so that what the mind remembers of it cannot sway the next."""
    try:
        return deepcopy(mind)
    except TypeError as error:
        raise InputError(
            f"The mind {name_of(mind)} cannot be copied for each run ({error}). Keep open files, locks and "
            "connections outside it."
        ) from error
