"""Draws a register that is a spreadsheet, which QGIS would show as a table with no points.

The core reads and locates the rows as it does for a run, by their addresses if need be. They go into a
GeoPackage that is attached to the project, so it is saved and moved with it.
"""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProject

from ..core.base.errors import InputError
from ..core.base.feedback import SILENT
from ..core.base.paths import for_gdal
from ..core.config.assumptions import Assumptions
from ..core.config.columns import ROLES, find_column
from ..core.config.context import RunContext
from ..core.config.folders import find_files
from ..core.config.settings import DEFAULTS
from .threads import in_fresh_thread

if TYPE_CHECKING:
    import geopandas as gpd

# The GeoPackage's own columns, named so that none of the register's is likely to clash with them.
_OWN_COLUMNS = {"FID": "point_number", "GEOMETRY_NAME": "point_shape"}


def attach_points(project: QgsProject, register: Path, streets: Path) -> Path | None:
    """Attach the register's rows to the project as points, and return their file.

    It is None if the core cannot read or locate the rows. A run will say why.
    """
    points_file = Path(project.createAttachedFile("register.gpkg"))
    try:
        in_fresh_thread(lambda: _write(_as_points(register, streets), points_file))
    except InputError:
        project.removeAttachedFile(str(points_file))  # noqa: QGS201
        return None
    return points_file


def _as_points(register: Path, streets: Path) -> gpd.GeoDataFrame:
    """The register's rows with their own columns and coordinate system, and the ids that a run gives them."""
    from ..core.inputs.reading import read_table
    from ..core.register.reading import read_register
    from ..core.tables.coordinates import on_map
    from ..core.tables.geometry import metric_points
    from ..core.workflows.placing import with_register_placed

    own_assumptions = register.parent / "assumptions"
    assumptions = Assumptions(own_assumptions if own_assumptions.is_dir() else None)
    settings = assumptions.city.fitting(DEFAULTS, SILENT)
    columns = assumptions.city.columns
    tables = {
        role: read_table(file, role, columns=columns.values(), encoding=settings.encoding)
        for role, file in (("register", register), ("network", streets))
    }
    tables = on_map(tables, columns, settings.crs)
    addresses = find_files(register.parent).get("addresses")
    context = RunContext(settings=settings, assumptions=assumptions)
    rows = with_register_placed(tables, addresses, columns, context)["register"]
    points = metric_points(rows, "register")

    id_column = find_column(points.columns, ROLES["id"].names) or "row_id"
    with suppress(InputError):  # the user has yet to say which column names the tenants
        points[id_column] = read_register(points, assumptions=assumptions)["id"]
    return points.to_crs(rows.crs)


def _write(points: gpd.GeoDataFrame, file: Path) -> None:
    """Write the points in place of the empty file that QGIS has made for them."""
    import pyogrio
    from pyogrio.errors import DataLayerError, DataSourceError

    file.unlink()
    try:
        pyogrio.write_dataframe(points, for_gdal(file), layer="register", layer_options=_OWN_COLUMNS)
    except (DataLayerError, DataSourceError) as error:
        raise InputError(str(error)) from error
