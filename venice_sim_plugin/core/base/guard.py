"""The one check before anything is written: an output may replace only an earlier file of its own kind.

A job puts all its outputs to `guard` before its work starts, and `files.replacing` asks again as it writes.
"""

import os
import sqlite3
import uuid
import zipfile
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from .errors import InputError
from .output_kinds import Kind, Table
from .paths import split_layer


class Target(NamedTuple):
    """Where an output goes. With a `layer`, it goes into a GeoPackage that keeps its other layers."""

    path: Path
    kind: Kind
    layer: str = ""


def geopackage_target(out: str | Path, kind: Kind, what: str) -> Target:
    """A target whose name must end in .gpkg. `what` begins the refusal of any other, as in "A run"."""
    path = Path(out)
    require_suffix(path, ".gpkg", f"{what} is kept as a GeoPackage")
    return Target(path, kind)


def require_suffix(path: Path, suffix: str, why: str) -> None:
    """Refuse an output whose name ends otherwise. `why` begins the message, as "A story is a TOML file"."""
    if path.suffix.lower() != suffix:
        raise InputError(f"{why}, but the name given is {path.name}. End it with {suffix}.")


def guard(targets: Sequence[Target], inputs: Iterable[str | Path | None] = ()) -> None:
    """Refuse the targets unless each can be written with nothing lost. A file that cannot be read is kept.

    `inputs` are the files that the job reads. One may name its layer as QGIS does: "a.gpkg|layername=b".
    """
    sources = [str(source) for source in inputs if source]
    for first, second in combinations(targets, 2):
        if _collide(first, second):
            raise InputError(f"Two outputs would be saved as {first.path}. Give each a file of its own.")
    for target in targets:
        try:
            _check_folder(target.path)
            if target.path.exists():
                _check_existing(target, sources)
        except OSError as error:
            raise unwritable(target.path, error) from error


def unwritable(path: Path, error: OSError) -> InputError:
    """The error that tells the user why a file cannot be written, and what to do."""
    return InputError(
        f"{path} cannot be written ({error.strerror or error}). Close it if it is open, free some disk "
        "space, or choose another folder."
    )


def draft_in(folder: Path, suffix: str) -> Path:
    """A new, hidden name for a file that is not finished."""
    return folder.absolute() / f".venice-sim-{uuid.uuid4().hex[:8]}{suffix}"


def _collide(first: Target, second: Target) -> bool:
    """Whether one target would overwrite the other. Letter case does not count, as on Windows and macOS."""
    if str(first.path.resolve()).casefold() != str(second.path.resolve()).casefold():
        return False
    if first.layer and second.layer:
        return first.layer.casefold() == second.layer.casefold()
    return True


def _check_existing(target: Target, sources: list[str]) -> None:
    """Refuse a target whose file exists, if it is an input, is in use, or holds what would be lost."""
    path = target.path
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    if not path.is_file():
        raise InputError(f"{path} is not an ordinary file. Choose another name.")
    try:
        if any(_replaces(target, source) for source in sources):
            raise InputError(f"{path} is an input, and would be replaced by the result. Choose another name.")
        if not target.layer:
            _check_not_open(path)
        loss = _loss(target)
    except (OSError, ValueError, TypeError, AttributeError, sqlite3.Error, zipfile.BadZipFile) as error:
        loss = f"cannot be read ({error}), so what it holds might be lost"
    if loss:
        raise InputError(f"{path} {loss}. Choose another name, or remove it yourself first.")


def _replaces(target: Target, source: str) -> bool:
    """Whether writing the target would overwrite that input."""
    file, layer = split_layer(source)
    if not (file.exists() and file.samefile(target.path)):
        return False
    return not target.layer or layer.casefold() == target.layer.casefold()


def _loss(target: Target) -> str:
    """What writing the target would lose, in words. Empty if nothing would be lost."""
    if not target.path.stat().st_size:
        return ""
    if target.layer and isinstance(target.kind, Table):
        return target.kind.layer_loss(target.path, target.layer)
    return target.kind.loss(target.path)


def _check_not_open(path: Path) -> None:
    """Refuse a file that another program has open, or that is read-only."""
    in_use = (
        f"{path} is open in QGIS or another program. Remove its layers or close it there, or choose another "
        "name."
    )
    for log in (Path(f"{path}-wal"), Path(f"{path}-journal")):
        if log.exists():  # SQLite would apply the old file's log to the new one, and ruin it
            raise InputError(f"{in_use} If it is not open, delete {log.name}.")
    if not os.access(path, os.W_OK):
        raise InputError(f"{path} is read-only. Choose another name, or allow writing to it.")
    try:
        path.replace(path)  # changes nothing, but Windows refuses it for as long as the file is open
    except OSError as error:
        raise InputError(in_use) from error


def _check_folder(path: Path) -> None:
    """Raise OSError unless a file can be made in the nearest folder that exists."""
    folder = next((parent for parent in path.absolute().parents if parent.exists()), path.parent)
    trial = draft_in(folder, "")
    trial.touch()
    trial.unlink()
