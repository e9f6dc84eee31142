"""Puts a run's layers into a project."""

from __future__ import annotations

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from qgis.core import (
    QgsDataProvider,
    QgsExpressionContextUtils,
    QgsFeatureRequest,
    QgsLayerTreeGroup,
    QgsLayerTreeLayer,
    QgsMemoryProviderUtils,
    QgsProject,
    QgsRectangle,
    QgsReferencedRectangle,
    QgsVectorLayer,
)
from qgis.gui import QgsMapCanvas
from qgis.PyQt.QtGui import QColor

from ..core.base.errors import InputError
from ..core.base.text import counted
from .styles import WATER, apply_style, titled
from .temporal import moment, set_project_time

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

RUN_PROPERTY, TABLE_PROPERTY, STYLE_PROPERTY = "venice_sim/run", "venice_sim/table", "venice_sim/style"
LIVE_VARIABLE = "venice_sim_live"  # read by styles/trips.qml
# From the top of the map down, by style: each layer's table, its title, and whether it is shown at first.
LAYERS = {
    "positions": ("positions", "People", True),
    "trips": ("trips", "Trails", True),
    "conversations": ("conversations", "Conversations", True),
    "obstacles": ("obstacles", "People cut off", False),
    "rooms": ("rooms", "Rooms (a sketch)", True),
    "scenario_areas": ("scenario_areas", "Scenario", True),
    "agents": ("agents", "Homes", False),
    "shops": ("shops", "Shops", False),
    "places": ("places", "Places", True),
    "left_out": ("left_out", "Rows left out", False),
    "links": ("links", "Links between rows", False),
    "variants": ("variants", "Spelling variants", False),
    "repairs": ("repairs", "Repairs to the streets", False),
    "islands": ("islands", "Streets cut off", False),
    "doors_moved": ("doors_moved", "Doors kept on their island", False),
    "audit": ("audit", "Completeness by parish", False),
    "streets": ("streets", "Streets and ferries", True),
    "thin": ("audit", "Gaps in the register", False),
    "land": ("land", "Land", True),
}
# From further out, the places would hide the people.
PLACES_WITHIN_SCALE = 6000
# A memory layer is scanned whole for each frame. Beyond this, the run file itself is far quicker.
MOST_ROWS_IN_MEMORY = 400_000


def file_layer(run: Run, table: str, style: str = "", where: str = "") -> QgsVectorLayer:
    """One of a run's tables, or those of its rows that meet the SQL condition `where`."""
    # Not by `setSubsetString`, which opens the file for writing and so spoils QGIS's other connections to it.
    subset = f"|subset={where}" if where else ""
    options = QgsVectorLayer.LayerOptions(loadDefaultStyle=False)
    layer = QgsVectorLayer(f"{run.path}|layername={table}{subset}", table, "ogr", options)
    mistaken_for = Path(unquote(str(run.path)))  # QGIS reads %20 in a GeoPackage's path as a space
    if not layer.isValid() or (mistaken_for != run.path and mistaken_for.exists()):
        raise InputError(
            f"QGIS cannot open {run.path}. If the path has a | in it, or a % before two digits, rename the "
            "file or its folder. Otherwise, check that the file is still there."
        )
    return _dressed(layer, run, table, style)


def _dressed(layer: QgsVectorLayer, run: Run, table: str, style: str = "") -> QgsVectorLayer:
    style = style or table
    apply_style(layer, style)
    if style in LAYERS:
        layer.setName(titled(LAYERS[style][1], run.synthetic))
    for key, value in {RUN_PROPERTY: str(run.path), TABLE_PROPERTY: table, STYLE_PROPERTY: style}.items():
        layer.setCustomProperty(key, value)
    if table in ("positions", "trips"):  # which, in memory, are only a view of the file
        layer.setCustomProperty("skipMemoryLayersCheck", 1)
        layer.setReadOnly()
    if table == "places":
        layer.setScaleBasedVisibility(True)
        layer.setMinimumScale(PLACES_WITHIN_SCALE)
    return layer


def run_path(layer: QgsVectorLayer) -> str:
    """The run file that a layer is part of."""
    return str(
        layer.source().split("|")[0]
        if layer.providerType() == "ogr"
        else layer.customProperty(RUN_PROPERTY, layer.name())
    )


def set_source(layer: QgsVectorLayer, source: str, provider: str) -> None:
    """Change where a layer reads from, and nothing else about it."""
    subset, timed = layer.subsetString(), layer.temporalProperties().isActive()
    layer.removeSelection()
    layer.setDataSource(source, layer.name(), provider, QgsDataProvider.ProviderOptions())
    layer.temporalProperties().setIsActive(timed)
    if subset:
        layer.setSubsetString(subset)  # noqa: QGS201


def to_file(layer: QgsVectorLayer, path: Path | None = None) -> None:
    """Make a run's layer read from its run file, or from the one at `path`."""
    if path or layer.providerType() == "memory":
        layer.setCustomProperty(RUN_PROPERTY, str(path or run_path(layer)))
        set_source(
            layer,
            f"{layer.customProperty(RUN_PROPERTY)}|layername={layer.customProperty(TABLE_PROPERTY)}",
            "ogr",
        )
        QgsExpressionContextUtils.setLayerVariable(layer, LIVE_VARIABLE, False)


def positions_layer(run: Run) -> QgsVectorLayer:
    """The positions as a temporal memory layer; for a very long run, straight from the file."""
    source = file_layer(run, "positions")
    if source.featureCount() > MOST_ROWS_IN_MEMORY:
        return source
    layer = QgsMemoryProviderUtils.createMemoryLayer("", source.fields(), source.wkbType(), source.crs())
    names = [name for name in source.fields().names() if not name.endswith("_time")]
    utc = cache(partial(moment, run))  # the file's own times would read back as local time
    features = list(source.getFeatures(QgsFeatureRequest().setSubsetOfAttributes(names, source.fields())))
    for feature in features:
        feature["start_time"], feature["end_time"] = utc(feature["start_s"]), utc(feature["end_s"])
    layer.dataProvider().addFeatures(features)  # noqa: QGS202
    layer.updateExtents()
    return _dressed(layer, run, "positions")


def add_run(project: QgsProject, run: Run, positions: QgsVectorLayer | None = None) -> QgsLayerTreeGroup:
    """Add the run as a group of layers. Earlier runs are hidden, so that nobody is drawn twice."""
    root, was_empty = project.layerTreeRoot(), not project.count()
    name = titled(_name(run), run.synthetic)
    hide_runs(project)
    group = root.insertGroup(0, name)
    group.setCustomProperty(RUN_PROPERTY, str(run.path))
    for style, (table, _, shown) in LAYERS.items():
        if table in run.tables and (
            table not in ("obstacles", "conversations", "rooms") or run.rows(table, "1 LIMIT 1")
        ):
            layer = (
                positions if table == "positions" and positions is not None else file_layer(run, table, style)
            )
            node = group.addLayer(project.addMapLayer(layer, False))
            node.setItemVisibilityChecked(shown)
            node.setExpanded(table == "positions")
    if was_empty or not project.crs().isValid():
        project.setCrs(group.findLayers()[0].layer().crs())
    if "land" in run.tables:
        project.setBackgroundColor(WATER)
    elif project.backgroundColor() == WATER:
        project.setBackgroundColor(QColor("white"))
    set_project_time(project, run)
    return group


def _name(run: Run) -> str:
    """What tells it from other runs."""
    settings = run.settings
    parts = [
        counted(file_layer(run, "agents").featureCount(), "person", "people"),
        settings.trade,
        settings.parish,
        Path(settings.scenario).stem,
        "".join(run.info["scenario_title"].partition("branched on")[1:]),
    ]
    parts += [f"{settings.days} days" * (settings.days > 1), settings.model * (settings.mind == "language")]
    return ", ".join(filter(None, [*parts, f"seed {settings.seed}"]))


def _run_groups(project: QgsProject) -> list[QgsLayerTreeGroup]:
    return [group for group in project.layerTreeRoot().findGroups(True) if group.customProperty(RUN_PROPERTY)]


def hide_runs(project: QgsProject) -> None:
    for group in _run_groups(project):
        group.setItemVisibilityChecked(False)
        group.setExpanded(False)


def shown_run(project: QgsProject) -> QgsLayerTreeGroup | None:
    """The highest run that is ticked, and still has its people."""
    groups = (group for group in _run_groups(project) if group.isVisible())
    return next((group for group in groups if layer_in(group, "positions") is not None), None)


def layer_in(group: QgsLayerTreeGroup, style: str) -> QgsVectorLayer | None:
    layers = (node.layer() for node in group.children() if isinstance(node, QgsLayerTreeLayer))
    return next(
        (each for each in layers if each is not None and each.customProperty(STYLE_PROPERTY) == style), None
    )


def run_file(group: QgsLayerTreeGroup) -> Path:
    """Where the group's run is now: its project may have been moved since it was added."""
    layers = [node.layer() for node in group.findLayers() if node.layer() is not None]
    on_disk = [each for each in layers if each.customProperty(RUN_PROPERTY) and each.providerType() == "ogr"]
    return Path(run_path(on_disk[0]) if on_disk else group.customProperty(RUN_PROPERTY))


def extent(run: Run) -> QgsReferencedRectangle:
    """Where the run's people go, with a margin."""
    layer = file_layer(run, "positions")
    return QgsReferencedRectangle(_with_margin(layer.extent()), layer.crs())


def zoom_to(canvas: QgsMapCanvas, layer: QgsVectorLayer) -> None:
    layer.updateExtents()
    if not canvas.mapSettings().destinationCrs().isValid():
        canvas.setDestinationCrs(QgsProject.instance().crs())
    canvas.setExtent(canvas.mapSettings().layerExtentToOutputExtent(layer, _with_margin(layer.extent())))
    canvas.refresh()


def _with_margin(box: QgsRectangle) -> QgsRectangle:
    return box.buffered(max(100, box.width() * 0.03))
