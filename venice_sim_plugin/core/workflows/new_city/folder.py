"""Writes a new city's data folder: copies of its files, and its assumptions."""

import shutil
from dataclasses import replace
from glob import escape
from pathlib import Path

import geopandas as gpd
import pandas as pd
import pyogrio
from pyogrio.errors import DataLayerError, DataSourceError

from ...addresses.exactness import NOT_PLACED
from ...base.errors import InputError
from ...base.feedback import SILENT, Feedback
from ...base.guard import draft_in, unwritable
from ...base.paths import for_gdal, split_layer
from ...config.addresses import STREET_NAMES
from ...config.context import RunContext
from ...config.folders import OPENSTREETMAP, SUFFIXES
from ...config.occupations import USERS_TABLE
from ...config.settings import SPECS
from ...inputs.reading import as_table
from ..preparing import Prepared
from ..worksheets import write_occupations_of, write_spellings_of
from .choices import NewCity
from .preview import prepare_city

# The name by which a data folder knows the file of each role.
_STEMS = {"register": "register", "network": "streets", "addresses": "addresses"}
_PARTS_OF_A_SHAPEFILE = (".shp", ".shx", ".dbf", ".prj", ".cpg")


def write_city(city: NewCity, folder: Path, feedback: Feedback = SILENT) -> None:
    """Write the folder, which must be new or empty. If that fails, nothing of it is left."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is there already, and is not empty. Choose another name or place.")
    prepared, context = prepare_city(city, feedback)
    city = _with_usual_rent(city, prepared)
    draft = draft_in(folder.parent, "")
    try:
        assumptions = draft / "assumptions"
        assumptions.mkdir(parents=True)
        (assumptions / "city.toml").write_text(city.city_toml(), encoding="utf-8")
        for role in prepared.sources:  # which lack the addresses if the register has no need of them
            _copy(city.files[role], role, draft / _STEMS[role], context)
        # These read the folder itself, and so also show that it can be run.
        in_folder = RunContext(feedback=feedback)
        write_occupations_of(draft, {}, {}, assumptions / USERS_TABLE, in_folder)
        if NOT_PLACED in prepared.sources["register"]:  # it has been placed by its addresses
            write_spellings_of(draft, {}, {}, assumptions / STREET_NAMES, in_folder)
        if folder.exists():
            folder.rmdir()
        draft.rename(folder)
    except OSError as error:
        raise unwritable(folder, error) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _with_usual_rent(city: NewCity, prepared: Prepared) -> NewCity:
    """The city with its register's median rent among its settings, if it has rents."""
    rents = pd.Series() if prepared.register is None else prepared.register.amount
    rents = rents[rents > 0]
    if rents.empty:
        return city
    spec = SPECS["usual_rent"]
    median = min(max(float(rents.median()), spec.low), spec.high)
    return replace(city, settings={**city.settings, "usual_rent": median})


def _copy(source: str, role: str, stem: Path, context: RunContext) -> None:
    """Copy a file, with all the parts of a shapefile. What a folder could not find in it is saved anew."""
    file, layer = split_layer(source)
    if layer or file.suffix.lower() not in (*SUFFIXES, *OPENSTREETMAP):
        _save(as_table(source, role, context.assumptions.city.columns, context), stem)
        return
    parts = [file]
    if file.suffix.lower() == ".shp":
        namesakes = file.parent.glob(f"{escape(file.stem)}.*")
        parts = [part for part in namesakes if part.suffix.lower() in _PARTS_OF_A_SHAPEFILE]
    for part in parts:
        shutil.copyfile(part, stem.with_suffix(part.suffix.lower()))


def _save(table: pd.DataFrame, stem: Path) -> None:
    if not isinstance(table, gpd.GeoDataFrame):
        table.to_csv(stem.with_suffix(".csv"), index=False)
        return
    try:
        pyogrio.write_dataframe(table, for_gdal(stem.with_suffix(".gpkg")))
    except (DataLayerError, DataSourceError) as error:
        raise InputError(f"The {stem.name} cannot be copied ({error}). Save it as a GeoPackage.") from error
