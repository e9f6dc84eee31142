"""Puts a data folder's files on the map, so that the user sees what a run will be made from."""

from pathlib import Path
from typing import NamedTuple

from qgis.core import QgsCoordinateReferenceSystem, QgsLayerTreeGroup, QgsProject, QgsVectorLayer

from ..core.base.errors import InputError
from ..core.base.utm import utm_zone
from ..core.config.folders import DELIMITED, SAMPLE_CITY, WORKBOOKS, find_files, require_roles
from .backdrop import uncover_backdrop
from .extents import middle_in_degrees
from .register_points import attach_points
from .run_layers import file_of
from .styles import WATER, apply_style, titled
from .sublayers import source_for
from .translation import tr

# A custom property, which marks the folder's layers with their role, and its group with "folder".
ROLE_PROPERTY = "venice_sim/role"
# Another, which a layer has if it shows the points of a spreadsheet: that file's path when it was loaded.
_SPREADSHEET_PROPERTY = "venice_sim/spreadsheet"


class _ShownInput(NamedTuple):
    """How one of a folder's files is shown."""

    role: str
    title: str
    style: str


# From the top of the map down.
_SHOWN_INPUTS = (
    _ShownInput(role="register", title="Register", style="register"),
    _ShownInput(role="network", title="Streets", style="streets"),
    _ShownInput(role="land", title="Islands", style="land"),
)


def load_folder(project: QgsProject, folder: Path) -> QgsLayerTreeGroup:
    """Add the folder's layers as a group, in place of any folder loaded before."""
    files = find_files(folder)
    require_roles(folder, files, ["register", "network"])
    layers: list[QgsVectorLayer] = []
    for shown in reversed(_SHOWN_INPUTS):  # the register last, so that a refusal leaves nothing attached
        layer = _open(project, files, shown.role) if shown.role in files else None
        if layer is not None:
            _set_up(layer, shown, synthetic=folder == SAMPLE_CITY)
            layers.insert(0, layer)

    _remove_loaded_folder(project)
    if project.count() == 0:
        project.setCrs(_system_to_draw_in(layers) or project.crs())
    if "land" in files:
        project.setBackgroundColor(WATER)

    group = project.layerTreeRoot().insertGroup(0, f"Data: {folder.name}")
    group.setCustomProperty(ROLE_PROPERTY, "folder")
    for layer in layers:
        project.addMapLayer(layer, addToLegend=False)  # noqa: QGS201
        group.addLayer(layer).setExpanded(False)
    uncover_backdrop(project)
    return group


def loaded_folder(project: QgsProject) -> Path | None:
    """The data folder that is loaded in the project, if one is.

    The layers' own files are asked first: if the project is moved, QGIS updates their paths and no others.
    """
    layers = _loaded_layers(project)
    spreadsheets = [layer.customProperty(_SPREADSHEET_PROPERTY) for layer in layers]
    own_files = [file_of(layer) for layer in layers if not layer.customProperty(_SPREADSHEET_PROPERTY)]
    folders = [Path(file).parent for file in own_files + spreadsheets if file]
    existing = [folder for folder in folders if folder.is_dir()]
    return next(iter(existing or folders), None)


def loaded_files(project: QgsProject) -> dict[str, Path]:
    """The loaded folder's file for each role. There are none if the folder is gone, or in disorder."""
    folder = loaded_folder(project)
    if folder is None:
        return {}
    try:
        return find_files(folder)
    except (InputError, OSError):
        return {}


def spreadsheet_drawn_by(layer: QgsVectorLayer) -> Path | None:
    """The register whose points a layer shows, if that is a spreadsheet and is still in its folder."""
    as_loaded = layer.customProperty(_SPREADSHEET_PROPERTY)
    if not as_loaded or layer.project() is None:
        return None
    folder = loaded_folder(layer.project())
    if folder is None:
        return None
    file = folder / Path(as_loaded).name
    return file if file.is_file() else None


def loaded_register(project: QgsProject) -> QgsVectorLayer | None:
    """The layer of the loaded folder's register, if the project has one."""
    for layer in project.mapLayers().values():
        if layer.customProperty(ROLE_PROPERTY) == "register":
            return layer
    return None


def show_sources(project: QgsProject, shown: bool) -> None:
    """Tick or untick the loaded folder's group, and fold it."""
    for group in project.layerTreeRoot().findGroups():
        if group.customProperty(ROLE_PROPERTY):
            group.setItemVisibilityChecked(shown)
            group.setExpanded(False)


def _open(project: QgsProject, files: dict[str, Path], role: str) -> QgsVectorLayer | None:
    """The layer for the file with this role. None if that is a register in a spreadsheet past reading."""
    file = files[role]
    if role == "register" and file.suffix.lower() in (*DELIMITED, *WORKBOOKS):
        return _open_spreadsheet(project, file, streets=files["network"])
    layer = QgsVectorLayer(source_for(file, role), role, "ogr")
    if not layer.isValid():
        raise InputError(tr("QGIS cannot read {path}. Check that the file is whole.").format(path=file))
    return layer


def _open_spreadsheet(project: QgsProject, register: Path, *, streets: Path) -> QgsVectorLayer | None:
    """The register as points or, failing that, as whatever table QGIS can make of it."""
    points_file = attach_points(project, register, streets)
    if points_file is None:
        table = QgsVectorLayer(str(register), "register", "ogr")
        return table if table.isValid() else None
    points = QgsVectorLayer(str(points_file), "register", "ogr")
    points.setCustomProperty(_SPREADSHEET_PROPERTY, register.as_posix())
    points.setCustomProperty("skipMemoryLayersCheck", 1)  # or QGIS would warn that the file will be lost
    points.setReadOnly()  # a run reads the spreadsheet, and would not see an edit
    return points


def _system_to_draw_in(layers: list[QgsVectorLayer]) -> QgsCoordinateReferenceSystem | None:
    """The first of the layers' systems that is not in degrees, which would stretch the map; or else UTM."""
    for layer in layers:
        if layer.crs().isValid() and not layer.crs().isGeographic():
            return layer.crs()
    for layer in reversed(layers):  # the register last, since it may have stray rows
        if middle := middle_in_degrees(layer):
            return QgsCoordinateReferenceSystem(f"EPSG:{utm_zone(*middle)}")
    return None


def _set_up(layer: QgsVectorLayer, shown: _ShownInput, *, synthetic: bool) -> None:
    """Give a new layer its title and style, and mark it with its role."""
    layer.setName(titled(shown.title, synthetic))
    if layer.isSpatial():
        apply_style(layer, shown.style)
    layer.setCustomProperty(ROLE_PROPERTY, shown.role)


def _loaded_layers(project: QgsProject) -> list[QgsVectorLayer]:
    return [layer for layer in project.mapLayers().values() if layer.customProperty(ROLE_PROPERTY)]


def _remove_loaded_folder(project: QgsProject) -> None:
    """Remove its layers, and then its group, unless the user has put other layers there."""
    layers = _loaded_layers(project)
    attached = [file_of(layer) for layer in layers if layer.customProperty(_SPREADSHEET_PROPERTY)]
    project.removeMapLayers([layer.id() for layer in layers])
    for file in attached:
        project.removeAttachedFile(file)  # noqa: QGS201
    root = project.layerTreeRoot()
    for group in root.findGroups():
        if group.customProperty(ROLE_PROPERTY) and not group.children():
            root.removeChildNode(group)
