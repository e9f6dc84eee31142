"""Puts a data folder's files on the map, so that the user sees what a run will be made from."""

from pathlib import Path
from typing import NamedTuple

from qgis.core import QgsLayerTreeGroup, QgsProject, QgsVectorLayer

from ..core.base.errors import InputError
from ..core.config.folders import SAMPLE_CITY, find_files, require_roles
from .styles import WATER, apply_style, titled
from .translation import tr

# A custom property, which marks the folder's layers with their role, and its group with "folder".
ROLE_PROPERTY = "venice_sim/role"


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
    layers = []
    for shown in _SHOWN_INPUTS:
        if shown.role in files:
            layers.append(_open(files[shown.role], shown, synthetic=folder == SAMPLE_CITY))

    _remove_loaded_folder(project)
    if project.count() == 0:
        known_systems = [layer.crs() for layer in layers if layer.crs().isValid()]
        project.setCrs(known_systems[0] if known_systems else project.crs())
    if "land" in files:
        project.setBackgroundColor(WATER)

    group = project.layerTreeRoot().insertGroup(0, f"Data: {folder.name}")
    group.setCustomProperty(ROLE_PROPERTY, "folder")
    for layer in layers:
        project.addMapLayer(layer, addToLegend=False)  # noqa: QGS201
        group.addLayer(layer).setExpanded(False)
    return group


def loaded_register(project: QgsProject) -> QgsVectorLayer | None:
    """The layer of the loaded folder's register, if the project has one."""
    for layer in project.mapLayers().values():
        if layer.customProperty(ROLE_PROPERTY) == "register":
            return layer
    return None


def hide_sources(project: QgsProject) -> None:
    """Untick and fold the loaded folder's group."""
    for group in project.layerTreeRoot().findGroups():
        if group.customProperty(ROLE_PROPERTY):
            group.setItemVisibilityChecked(False)
            group.setExpanded(False)


def _open(file: Path, shown: _ShownInput, *, synthetic: bool) -> QgsVectorLayer:
    """The file as a styled layer that is marked with its role."""
    layer = QgsVectorLayer(str(file), titled(shown.title, synthetic), "ogr")
    if not layer.isValid():
        raise InputError(tr("QGIS cannot read {path}. Check that the file is whole.").format(path=file))
    if layer.isSpatial():
        apply_style(layer, shown.style)
    layer.setCustomProperty(ROLE_PROPERTY, shown.role)
    return layer


def _remove_loaded_folder(project: QgsProject) -> None:
    """Remove its layers, and then its group, unless the user has put other layers there."""
    layers = project.mapLayers().values()
    project.removeMapLayers([layer.id() for layer in layers if layer.customProperty(ROLE_PROPERTY)])
    root = project.layerTreeRoot()
    for group in root.findGroups():
        if group.customProperty(ROLE_PROPERTY) and not group.children():
            root.removeChildNode(group)
