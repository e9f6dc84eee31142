"""Finds a data folder, and the input files in it."""

import os
import sys
from pathlib import Path

from ..base.about import DATA, known_names
from ..base.errors import InputError

SAMPLE_CITY = DATA / "sample_city"
NAMED = {role: words for role, words in known_names("files").items() if role != "texts"}
DELIMITED, WORKBOOKS = (".csv", ".tsv", ".tab", ".txt"), (".xlsx", ".ods")
SUFFIXES = (".geojson", ".gpkg", ".shp", ".fgb", ".csv", ".tsv", *WORKBOOKS)


def download_folder() -> Path:
    """Where downloads go unless the user names a folder. QGIS and the command line share it."""
    if sys.platform == "win32":
        base = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local")
    elif sys.platform == "darwin":
        base = Path.home() / "Library/Application Support"
    else:
        base = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    return base / "venice-sim"


def default_folder() -> Path:
    """VENICE_SIM_DATA, then the downloaded data, then the sample city."""
    if chosen := os.environ.get("VENICE_SIM_DATA"):
        return Path(chosen)
    downloads = download_folder()
    return (
        downloads
        if downloads.is_dir() and {"register", "network"} <= set(_candidates(downloads))
        else SAMPLE_CITY
    )


def find_files(folder: Path, given: frozenset[str] = frozenset()) -> dict[str, Path]:
    """The file for each role that the folder can fill, other than the roles already `given`."""
    if not folder.is_dir():
        raise InputError(f"The data folder {folder} does not exist. Check its name, or run Download data.")
    found = {role: paths for role, paths in _candidates(folder).items() if role not in given}
    for role, paths in found.items():
        if len(paths) > 1:
            names = " and ".join(path.name for path in paths)
            raise InputError(
                f"In {folder}, {names} could each be the {role}. Keep one of them in the folder."
            )
    return {role: paths[0] for role, paths in found.items()}


def find_texts(folder: Path) -> Path | None:
    """What grounds a language model's prompts: a subfolder named texts, or else a text of a known name."""
    if (folder / "texts").is_dir():
        return folder / "texts"
    words, files = known_names("files")["texts"], sorted(folder.glob("*.txt"))
    return next((each for each in files if any(word in each.name.lower() for word in words)), None)


def require_roles(folder: Path, files: dict[str, Path], roles: list[str]) -> None:
    for role in roles:
        if role not in files:
            raise InputError(
                f"The data folder {folder} holds no {role}. Put there a file with "
                f"{' or '.join(map(repr, NAMED[role]))} in its name, or choose the {role} separately."
            )


def _candidates(folder: Path) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for path in sorted(folder.iterdir()):
        roles = [role for role, words in NAMED.items() if any(word in path.stem.lower() for word in words)]
        if roles and path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$")):
            found.setdefault(roles[0], []).append(path)
    return found
