"""Keeps the last job's prepared inputs, so that a next one on unchanged data need not prepare them again."""

import hashlib
import pickle  # nosec B403
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from glob import escape
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ..base.feedback import Feedback
from ..base.paths import split_layer
from ..config.context import RunContext
from ..tables.frames import fingerprint
from .gathering import FoundInputs
from .preparing import Prepared, preparation_settings


class _Kept(NamedTuple):
    """Prepared inputs, with all that they depend on, and all that was said in preparing them."""

    key: Hashable
    # As bytes, no later job can change them, and they hold nothing of the thread that made them.
    pickled: bytes
    messages: list[tuple[str, str]]  # each with the name of the `Feedback` method that took it


_kept: list[_Kept] = []  # at most one


def reusing(
    prepare: Callable[[RunContext], Prepared],
    found: FoundInputs,
    fields: Mapping[str, str],
    context: RunContext,
) -> Prepared:
    """What `prepare` gives, or gave last time if nothing has changed. It says the same either way."""
    settings = context.settings
    try:
        states = tuple(
            (role, role in found.given, _state_of(source)) for role, source in found.sources.items()
        )
    except OSError:  # if that file is needed, reading it will say what is wrong
        return prepare(context)
    key = (
        (found.folder, found.folder_was_named),
        states,
        tuple(fields.items()),
        (preparation_settings(settings), settings.crs, settings.encoding, settings.accept_street_spellings),
        (context.assumptions.is_settled, tuple(context.assumptions.texts.items())),
    )
    for kept in _kept[:]:
        if kept.key == key:
            context.feedback.info(
                "The data are unchanged, so the prepared register and streets are used again."
            )
            for method, message in kept.messages:
                getattr(context.feedback, method)(message)
            prepared: Prepared = pickle.loads(kept.pickled)  # nosec B301
            return prepared

    _kept.clear()
    messages: list[tuple[str, str]] = []
    prepared = prepare(replace(context, feedback=_noting(context.feedback, messages)))
    tables = {"places": prepared.places} | prepared.sources
    prepared = replace(prepared, fingerprints={role: fingerprint(table) for role, table in tables.items()})
    _kept[:] = [_Kept(key, pickle.dumps(_without_raw_cells(prepared)), messages)]
    return prepared


def _without_raw_cells(prepared: Prepared) -> Prepared:
    """Without the columns of the register and the network as they were given, which are slow to unpack.

    Once those two are prepared and fingerprinted, a run needs only their names and their numbers of rows.
    """
    given = prepared.sources
    emptied = {role: given[role][[]] for role in ("register", "network") if role in given}
    return replace(prepared, sources=given | emptied)


def _state_of(source: str | Path | pd.DataFrame) -> Hashable:
    """What changes whenever an input does. Files that go with a file, as a shapefile's do, share its stem."""
    if isinstance(source, pd.DataFrame):
        types = tuple(map(str, source.dtypes))
        return fingerprint(source), types, str(getattr(source, "crs", "")), str(source.attrs)
    path, layer = split_layer(source)
    state = [str(path), layer]
    for file in sorted(path.parent.glob(f"{escape(path.stem)}.*")):
        if file.is_file() and not file.name.endswith("-shm"):  # SQLite changes that one even as it reads
            with file.open("rb") as content:
                state.append(hashlib.file_digest(content, "sha256").hexdigest())
    return tuple(state)


def _noting(feedback: Feedback, messages: list[tuple[str, str]]) -> Feedback:
    """Feedback that also adds each message to a list."""

    def noting(method: str) -> Callable[[str], None]:
        def note_and_pass_on(message: str) -> None:
            messages.append((method, message))
            getattr(feedback, method)(message)

        return note_and_pass_on

    return replace(feedback, info=noting("info"), warn=noting("warn"), on_left_out=noting("left_out"))
