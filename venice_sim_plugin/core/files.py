"""Reads text, and writes files so that a failure leaves earlier ones whole."""

from __future__ import annotations

import json
import os
import re
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import InputError
from .feedback import SILENT, Feedback
from .text import some

if TYPE_CHECKING:
    import pandas as pd

FORMULA = ("=", "+", "-", "@", "\t", "\r")


def read_text(path: Path, encoding: str = "", feedback: Feedback = SILENT) -> str:
    """Unicode in any of its forms; failing that, the `encoding` given."""
    content = path.read_bytes()
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
    try:
        text = content.decode(encoding or "utf-8")
    except (UnicodeDecodeError, LookupError) as error:
        other = ", or name its encoding in the setting encoding" * bool(encoding)
        raise InputError(
            f"In {path.name}, line {line:,} is not UTF-8. Save the file as UTF-8{other}."
        ) from error
    word = "".join(re.findall(r"\b[a-zA-Z]*[^\0-\x7f]\w*|[^\0-\x7f]", text)[:1])
    feedback.warn(
        f"{path.name} is not UTF-8, and is read as {encoding}. If '{word}' looks wrong, change the setting "
        "encoding."
    )
    return text


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A temporary name beside `target`, moved onto it if the block ends well and removed if not."""
    draft = target.with_name(f".{uuid.uuid4().hex[:8]}-{target.name}")
    try:
        if target.is_dir():
            raise InputError(f"{target} is a folder. Give the name of a file.")
        _refuse_if_open(target)
        _refuse_if_users_own(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        draft.unlink()
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())  # a full disk may show only now
        _refuse_if_open(target)
        draft.replace(target)
    except OSError as error:
        raise InputError(
            f"{target} cannot be written ({error.strerror or error}). Close it if it is open, free some disk "
            "space, or choose another folder."
        ) from error
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            with suppress(OSError):
                Path(f"{draft}{suffix}").unlink()


def formulas_as_text(table: pd.DataFrame) -> pd.DataFrame:
    """Text that a spreadsheet would take for a formula gets an apostrophe before it."""

    def as_text(value: object) -> object:
        return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA) else value

    texts = [name for name in table if table[name].dtype.kind not in "biufM" and name != "geometry"]
    return table.assign(**{name: table[name].map(as_text) for name in texts}).rename(columns=as_text)


def write_csv(table: pd.DataFrame, path: Path) -> None:
    with replacing(path) as draft:
        formulas_as_text(table).to_csv(draft, index=False, lineterminator="\n")


def _refuse_if_users_own(target: Path) -> None:
    """People keep many layers in one GeoPackage, and QGIS's own tools add to it rather than replace it."""
    if target.suffix.lower() == ".gpkg" and target.exists():
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(f"{target.resolve().as_uri()}?immutable=1", uri=True)) as db,
        ):
            tables = [name for (name,) in db.execute("SELECT table_name FROM gpkg_contents")]
            if tables and "run" not in tables:
                raise InputError(
                    f"{target} is not a run, and its layers ({some(tables)}) would be lost. "
                    "Choose another name."
                )


def refuse_to_replace_input(target: str | Path, inputs: Iterable[str | Path]) -> None:
    if any(Path(target).resolve() == Path(each).resolve() for each in inputs):
        raise InputError(f"{target} is an input, and would be replaced by the result. Choose another name.")


def _refuse_if_open(target: Path) -> None:
    """SQLite would apply the old file's log to the new one, and ruin it."""
    for log in (Path(f"{target}-wal"), Path(f"{target}-journal")):
        if log.exists():
            raise InputError(
                f"{target} is open in QGIS or another program. Remove its layers or close it there, or "
                f"choose another name. If it is not open, delete {log.name}."
            )
