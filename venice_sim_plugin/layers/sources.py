"""Puts a data folder's files on the map, so that the user sees what a run will be made from."""

from pathlib import Path

from qgis.core import QgsLayerTreeGroup, QgsProject, QgsVectorLayer

from ..core.base.errors import InputError
from ..core.config.folders import SAMPLE_CITY, find_files, require_roles
from .styles import WATER, apply_style, titled

ROLE_PROPERTY = "venice_sim/role"
_SHOWN = {
    "register": ("Register", "register"),
    "network": ("Streets", "streets"),
    "land": ("Islands", "land"),
}


def load_folder(project: QgsProject, folder: Path) -> QgsLayerTreeGroup:
    """Add the folder's layers as a group, in place of any folder loaded before."""
    files = find_files(folder)
    require_roles(folder, files, ["register", "network"])
    layers = []
    for role, (title, style) in _SHOWN.items():
        if role in files:
            layer = QgsVectorLayer(str(files[role]), titled(title, folder == SAMPLE_CITY), "ogr")
            if not layer.isValid():
                raise InputError(f"QGIS cannot read {files[role]}. Check that the file is whole.")
            apply_style(layer, style if layer.isSpatial() else "")
            layer.setCustomProperty(ROLE_PROPERTY, role)
            layers.append(layer)
    root = project.layerTreeRoot()
    project.removeMapLayers(
        [each.id() for each in project.mapLayers().values() if each.customProperty(ROLE_PROPERTY)]
    )
    for group in root.findGroups():
        if group.customProperty(ROLE_PROPERTY) and not group.children():
            root.removeChildNode(group)
    if not project.count():
        project.setCrs(next((each.crs() for each in layers if each.crs().isValid()), project.crs()))
    if "land" in files:
        project.setBackgroundColor(WATER)
    group = root.insertGroup(0, f"Data: {folder.name}")
    group.setCustomProperty(ROLE_PROPERTY, "folder")
    for layer in layers:
        group.addLayer(project.addMapLayer(layer, False)).setExpanded(False)
    return group


def loaded_register(project: QgsProject) -> QgsVectorLayer | None:
    layers = project.mapLayers().values()
    return next((each for each in layers if each.customProperty(ROLE_PROPERTY) == "register"), None)


def hide_sources(project: QgsProject) -> None:
    for group in project.layerTreeRoot().findGroups():
        if group.customProperty(ROLE_PROPERTY):
            group.setItemVisibilityChecked(False)
            group.setExpanded(False)
