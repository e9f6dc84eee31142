"""Names each trial by a hash of everything that decides its result, so that a finished one is known again."""

import hashlib
import inspect
import json
import pickle  # nosec B403
import sys
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from ..base.about import version
from ..config.access import Access
from ..config.context import RunContext
from ..engine.mind import Mind
from ..llm.texts import text_files
from ..tables.frames import fingerprint
from .trial import Trial

_WITHOUT_EFFECT = ("calls_at_once", "timeout_s")  # settings that change only how long a run takes
_KEY_LETTERS = 16


def trial_keys(
    trials: Sequence[Trial],
    sources: Mapping[str, pd.DataFrame],
    fields: Mapping[str, str] | None,
    mind: Mind | None,
    context: RunContext,
) -> list[str]:
    """The key of each trial, in their order."""
    fingerprints = {role: fingerprint(table) for role, table in sources.items()}
    common: list[object] = [version(), dict(fields or {}), context.assumptions.texts, fingerprints]
    if mind is not None:
        common.append(_mind_fingerprint(mind))
    asks_a_model = any(trial.settings.uses_language for trial in trials)
    shown_to_model = _file_hashes(context.access) if asks_a_model else []

    by_scenario: dict[str, str] = {}
    keys = []
    for trial in trials:
        settings = trial.settings
        if settings.scenario not in by_scenario:
            facts = [common, trial.scenario.text, fingerprint(trial.scenario_areas)]
            by_scenario[settings.scenario] = _digest(facts)
        deciding = {name: value for name, value in asdict(settings).items() if name not in _WITHOUT_EFFECT}
        texts = shown_to_model if settings.uses_language else False
        keys.append(_digest([by_scenario[settings.scenario], deciding, trial.numbers, texts]))
    return keys


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:_KEY_LETTERS]


def _file_hashes(access: Access) -> list[tuple[str, str]]:
    """The name and hash of each text that grounds the prompts, and of the run whose answers are used."""
    paths = text_files(Path(access.texts)) if access.texts else []
    if access.replay:
        paths.append(Path(access.replay))
    hashes = []
    for path in paths:
        with path.open("rb") as file:
            hashes.append((path.name, hashlib.file_digest(file, "sha256").hexdigest()))
    return hashes


def _mind_fingerprint(mind: Mind) -> str:
    """A hash of the mind's values, and of the files in which its class and that class's bases are written.

    Where either cannot be had, as in a notebook, it is new every time, so that no earlier run is used again.
    """
    try:
        modules = [sys.modules[kind.__module__] for kind in type(mind).__mro__ if kind is not object]
        code = [Path(inspect.getfile(module)).read_bytes() for module in modules]
        return hashlib.sha256(pickle.dumps([code, mind])).hexdigest()
    except (OSError, TypeError, KeyError, AttributeError, pickle.PicklingError):
        return uuid.uuid4().hex
