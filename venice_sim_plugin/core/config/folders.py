"""Finds a data folder, and the input files in it."""

import os
import re
import sys
from pathlib import Path

from ..base.about import DATA, known_names
from ..base.errors import InputError

SAMPLE_CITY = DATA / "sample_city"
# For each role that an input can play, the words of which its file's name must hold one.
NAMED = {role: words for role, words in known_names("files").items() if role != "texts"}
DELIMITED = (".csv", ".tsv", ".tab", ".txt")
WORKBOOKS = (".xlsx", ".ods")
OPENSTREETMAP = (".osm", ".pbf")
_HIDDEN = (".", "~$")  # how the names of hidden files start, and those of Office's lock files
SUFFIXES = (".geojson", ".gpkg", ".shp", ".fgb", ".csv", ".tsv", *WORKBOOKS)
_OTHER_WORD_FOR_NETWORK = re.compile(f"(?<![a-z])({'|'.join(known_names('more_files')['network'])})")
_LAND_USE = "osm_landuse"  # in the name of a file of Geofabrik's, which has "land" in it but is not the land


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
    """The data folder, if none is named: VENICE_SIM_DATA, else the downloads, else the sample city."""
    if chosen := os.environ.get("VENICE_SIM_DATA"):
        return Path(chosen)
    downloads = download_folder()
    if downloads.is_dir() and {"register", "network"} <= set(_candidates(downloads)):
        return downloads
    return SAMPLE_CITY


def find_files(folder: Path, given: frozenset[str] = frozenset()) -> dict[str, Path]:
    """The file for each role that the folder can fill, other than the roles already `given`."""
    _require_folder(folder)
    files_by_role = {role: paths for role, paths in _candidates(folder).items() if role not in given}
    for role, paths in files_by_role.items():
        if len(paths) > 1:
            names = " and ".join(path.name for path in paths)
            raise InputError(
                f"In {folder}, {names} could each be the {role}. Keep one of them in the folder."
            )
    return {role: paths[0] for role, paths in files_by_role.items()}


def find_texts(folder: Path) -> Path | None:
    """What grounds a language model's prompts: a subfolder named texts, or else a text of a known name."""
    if (folder / "texts").is_dir():
        return folder / "texts"
    words = known_names("files")["texts"]
    for path in sorted(folder.glob("*.txt")):
        if any(word in path.name.lower() for word in words):
            return path
    return None


def find_buildings_of_1808(folder: Path) -> Path | None:
    """The table of Venice's buildings in 1808. It is evidence to test a run against, and no input of one."""
    _require_folder(folder)
    words = known_names("observations")["buildings_of_1808"]
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() in SUFFIXES and path.stem.lower().startswith(tuple(words)):
            return path
    return None


def require_roles(folder: Path, files: dict[str, Path], roles: list[str]) -> None:
    """Raise InputError unless the `files` that were found in the folder fill all these roles."""
    for role in roles:
        if role not in files:
            raise InputError(
                f"The data folder {folder} holds no {role}. Put there a file with "
                f"'{role}' in its name, or choose the {role} separately."
            )


def _require_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"The data folder {folder} does not exist. Check its name, or run Download data.")


def _candidates(folder: Path) -> dict[str, list[Path]]:
    """The files that could play each role. One whose name fits several counts for the first of them."""
    files_by_role: dict[str, list[Path]] = {}
    files = [path for path in sorted(folder.iterdir()) if not path.name.startswith(_HIDDEN)]
    for path in files:
        role = _role_by_name(path)
        if role and path.suffix.lower() in SUFFIXES:
            files_by_role.setdefault(role, []).append(path)

    if "network" not in files_by_role and (networks := _other_networks(files)):
        files_by_role["network"] = networks
        land = [path for path in files_by_role.pop("land", []) if path not in networks]
        if land:
            files_by_role["land"] = land
    return files_by_role


def _role_by_name(path: Path) -> str | None:
    name = path.stem.lower().replace(_LAND_USE, "")
    return next((role for role, words in NAMED.items() if any(word in name for word in words)), None)


def _other_networks(files: list[Path]) -> list[Path]:
    """The files that may be the network if none is named as one: those of roads, or else whole maps."""
    roads = [
        path
        for path in files
        if path.suffix.lower() in SUFFIXES
        and _OTHER_WORD_FOR_NETWORK.search(path.stem.lower())
        and _role_by_name(path) in (None, "land")  # as in holland_roads
    ]
    return roads or [path for path in files if path.suffix.lower() in OPENSTREETMAP]
