"""The first part of the pipeline: finds and reads a job's input files."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

import pandas as pd

from ..base.errors import InputError
from ..base.guard import Target, guard
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.folders import find_texts
from ..config.settings import DEFAULTS
from ..inputs.choosing import choose_files, compare_inputs, refuse_to_mix
from ..inputs.reading import as_table
from ..runfile.reading import Run, read_run
from ..tables.coordinates import on_map
from ..tables.whereabouts import assumptions_for
from .placing import with_register_placed

Source: TypeAlias = str | Path | pd.DataFrame | None
# What an input can serve as. Each is also an argument of `run`.
INPUT_ROLES = (
    "register",
    "network",
    "addresses",
    "merchants",
    "places",
    "landmarks",
    "parishes",
    "land",
    "crossings",
    "waterways",
    "canals",
    "verdicts",
    "corrections",
    "totals",
)


class FoundInputs(NamedTuple):
    """Where a job's inputs are."""

    sources: dict[str, str | Path | pd.DataFrame]  # by role
    given: frozenset[str]  # the roles that the user named, and did not leave to the folder
    folder: Path | None
    folder_was_named: bool
    earlier: Run | None  # the run whose answers are replayed


def gather(
    data: str | Path | None,
    named: Mapping[str, Source],
    targets: Sequence[Target],
    fields: Mapping[str, str],
    context: RunContext,
) -> tuple[dict[str, pd.DataFrame], RunContext]:
    """Each role's table, and the fitted context: see `find_inputs` and `read_inputs`."""
    found, context = find_inputs(data, named, targets, context)
    tables = read_inputs(found, fields, context)
    return tables, fitted_to_streets(context, tables["network"])


def find_inputs(
    data: str | Path | None, named: Mapping[str, Source], targets: Sequence[Target], context: RunContext
) -> tuple[FoundInputs, RunContext]:
    """The inputs, and the context with the settings, assumptions and texts that the folder brings.

    An input that is `named` takes the place of the one in the folder `data`. Nothing is read until the job's
    `targets` have passed the guard.
    """
    unknown_roles = set(named) - set(INPUT_ROLES)
    if unknown_roles:
        raise InputError(f"'{min(unknown_roles)}' is no input. Use {', '.join(INPUT_ROLES)}.")
    given = {role: source for role, source in named.items() if source is not None}
    folder, files = choose_files(data, given)
    sources = files | given
    paths = [source for source in sources.values() if not isinstance(source, pd.DataFrame)]
    guard(targets, [*paths, context.access.replay])

    context = _fitted_to_city(context, folder)
    earlier = read_run(context.access.replay) if context.access.replay else None
    if earlier:
        context = _fitted_to_replay(context, earlier)
    if folder:
        context = replace(context, access=_with_texts(context.access, folder, earlier))
    found = FoundInputs(
        sources=sources, given=frozenset(given), folder=folder, folder_was_named=bool(data), earlier=earlier
    )
    return found, context


def read_inputs(
    found: FoundInputs, fields: Mapping[str, str], context: RunContext
) -> dict[str, pd.DataFrame]:
    """Each role's table, with the register on the map. `fields` names the register's column for a role."""
    fields = context.assumptions.city.columns | dict(fields)
    sources = dict(found.sources)
    addresses = sources.pop("addresses", None)
    tables = {role: as_table(source, role, fields, context) for role, source in sources.items()}
    if not found.folder_was_named:
        refuse_to_mix(tables, found.given)
    tables = on_map(tables, fields, context.settings.crs, context.feedback)
    tables = with_register_placed(tables, addresses, fields, context)
    if found.earlier:
        compare_inputs(
            found.earlier.info, tables, found.folder_was_named or bool(found.given), context.feedback
        )

    names = [f"{table.attrs.get('name', 'a table')} ({role})" for role, table in tables.items()]
    context.feedback.info(f"Inputs: {', '.join(names)}.")
    return tables


def fitted_to_streets(context: RunContext, streets: pd.DataFrame) -> RunContext:
    """With the built-in assumptions that suit the place where the streets lie."""
    return replace(context, assumptions=assumptions_for(context.assumptions, streets))


def _fitted_to_city(context: RunContext, folder: Path | None) -> RunContext:
    """With the data folder's own assumptions, if it has any, and the settings that city.toml gives."""
    assumptions = context.assumptions
    if folder and (folder / "assumptions").is_dir():
        assumptions = assumptions.over(folder / "assumptions")
    settings = assumptions.city.fitting(context.settings, context.feedback)
    return replace(context, settings=settings, assumptions=assumptions)


def _fitted_to_replay(context: RunContext, earlier: Run) -> RunContext:
    """With the built-in assumptions of an earlier run's release, without which its answers would not fit.

    Where no server is asked, a model that is left at today's default is also the earlier run's.
    """
    if earlier.own_mind:
        context.feedback.warn(
            f"The detours of {earlier.path.name} were chosen by the mind {earlier.own_mind}. This run has "
            "them only if it is given that mind, from Python."
        )
    users_files = json.loads(earlier.info["own_assumptions"])
    built_in = {name: text for name, text in earlier.assumptions.items() if name not in users_files}
    assumptions = Assumptions(texts=built_in | context.assumptions.replaced, starts_from=earlier.starts_from)

    settings = context.settings
    if context.access.offline and settings.model == DEFAULTS.model:
        settings = replace(settings, model=earlier.settings.model)
    if context.access.offline and settings.persona_model == DEFAULTS.persona_model:
        settings = replace(settings, persona_model=earlier.settings.persona_model)
    return replace(context, settings=settings, assumptions=assumptions)


def _with_texts(access: Access, folder: Path, earlier: Run | None) -> Access:
    """With the data folder's texts to ground a language model, unless the user has named others."""
    texts = find_texts(folder)
    if access.texts or not texts:
        return access
    if earlier and earlier.info["texts"] not in ("", texts.name):
        return access  # a replay of a run that had other texts goes by the passages recorded in it
    return replace(access, texts=texts)
