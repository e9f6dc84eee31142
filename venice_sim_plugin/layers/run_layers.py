"""Opens one table of a run as a styled layer, and switches such a layer between the file and memory."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from qgis.core import (
    QgsDataProvider,
    QgsExpressionContextUtils,
    QgsFeatureRequest,
    QgsMemoryProviderUtils,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QDateTime

from ..core.base.errors import InputError
from ..core.config.terms import VENETIAN_TERMS, terms_of
from ..core.config.vocabulary import ROWING, Means
from .styles import ABSENT_PROPERTY, STYLE_PROPERTY, apply_style, titled
from .temporal import moment
from .translation import tr

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

# A run's layers carry these custom properties, and are found by them whatever the user renames them to.
RUN_PROPERTY = "venice_sim/run"  # the path of the run file; the run's group has this one too
TABLE_PROPERTY = "venice_sim/table"
ANALYSIS_PROPERTY = "venice_sim/analysis"  # of a layer that the dock has made from a run
COMPARISON_PROPERTY = "venice_sim/comparison"  # of a comparison's group and layers
# A layer variable, which tells the styles of Trails and Boats that people move by the second.
LIVE_VARIABLE = "venice_sim_live"
# From further out than 1 : 6,000, the places would hide the people.
PLACES_WITHIN_SCALE = 6000
# Beyond this scale, the layer Crowds takes the place of the dots. The name of its style is also its key.
CROWDS_BEYOND_SCALE = 3500
CROWDS = "crowds"
# A memory layer is scanned whole for each frame. Beyond this, the run file itself is far quicker.
MOST_ROWS_IN_MEMORY = 400_000


class MapLayer(NamedTuple):
    """One of the layers with which a run is put on the map."""

    table: str
    title: str
    ticked: bool = True  # whether it is shown at first
    needs_rows: bool = False  # whether it is left out if its table is empty
    diagnostic: bool = False  # whether it checks the data, and so lies in a subgroup


# From the top of the map down, by the name of each layer's file in styles/.
MAP_LAYERS = {
    "positions": MapLayer(table="positions", title="People"),
    "voyages": MapLayer(table="voyages", title="Boats"),
    "trips": MapLayer(table="trips", title="Trails"),
    "conversations": MapLayer(table="conversations", title="Conversations", needs_rows=True),
    "obstacles": MapLayer(table="obstacles", title="People cut off", ticked=False, needs_rows=True),
    "rooms": MapLayer(table="rooms", title="Rooms (a sketch)", needs_rows=True),
    "scenario_areas": MapLayer(table="scenario_areas", title="Scenario"),
    "agents": MapLayer(table="agents", title="Homes", ticked=False),
    "shops": MapLayer(table="shops", title="Shops", ticked=False),
    "places": MapLayer(table="places", title="Places"),
    "loads": MapLayer(table="loads", title="Loads", ticked=False),
    "moorings": MapLayer(table="moorings", title="Moorings", ticked=False),
    "waterways": MapLayer(table="waterways", title="Waterways", ticked=False),
    "corrections": MapLayer(table="corrections", title="Corrections", ticked=False, diagnostic=True),
    "left_out": MapLayer(table="left_out", title="Rows left out", ticked=False, diagnostic=True),
    "links": MapLayer(table="links", title="Links between rows", ticked=False, diagnostic=True),
    "variants": MapLayer(table="variants", title="Spelling variants", ticked=False, diagnostic=True),
    "repairs": MapLayer(table="repairs", title="Repairs to the streets", ticked=False, diagnostic=True),
    "islands": MapLayer(table="islands", title="Streets cut off", ticked=False, diagnostic=True),
    "doors_moved": MapLayer(
        table="doors_moved", title="Doors whose nearest street is over a canal", ticked=False, diagnostic=True
    ),
    "audit": MapLayer(table="audit", title="Completeness by parish", ticked=False, diagnostic=True),
    "thin": MapLayer(table="audit", title="Gaps in the register", ticked=False, diagnostic=True),
    "names": MapLayer(table="names", title="Names"),
    "streets": MapLayer(table="streets", title="Streets and ferries"),
    "land": MapLayer(table="land", title="Land"),
}


def file_layer(run: Run, table: str, style: str = "", where: str = "") -> QgsVectorLayer:
    """A layer that reads one of a run's tables, or those of its rows that meet the SQL condition `where`.

    Unless a `style` is named, it gets the one that has the table's name.
    """
    layer = open_table(run.path, table, where)
    _set_up(layer, run, table=table, style=style or table)
    return layer


def open_table(path: Path, table: str, where: str = "") -> QgsVectorLayer:
    """A layer with no style that reads a GeoPackage's table, or those of its rows that meet `where`."""
    source = f"{path}|layername={table}"
    if where:
        # Not by `setSubsetString`, which opens the file for writing and so spoils QGIS's other connections.
        source += f"|subset={where}"
    layer = QgsVectorLayer(source, table, "ogr", QgsVectorLayer.LayerOptions(loadDefaultStyle=False))
    if not layer.isValid() or _is_mistaken_for_another(path):
        message = tr(
            "QGIS cannot open {path}. If the path has a | in it, or a % before two digits, rename the "
            "file or its folder. Otherwise, check that the file is still there."
        )
        raise InputError(message.format(path=path))
    return layer


def positions_layer(run: Run) -> QgsVectorLayer:
    """The run's positions as a temporal layer, in memory. For a very long run, it reads from the file."""
    on_disk = file_layer(run, "positions")
    if on_disk.featureCount() > MOST_ROWS_IN_MEMORY:
        return on_disk

    # The file's own times would read back as local time, so they are made anew from the seconds.
    @cache
    def utc_time(seconds: int) -> QDateTime:
        return moment(run, seconds)

    fields = on_disk.fields()
    other_fields = [name for name in fields.names() if name not in ("start_time", "end_time")]
    features = list(on_disk.getFeatures(QgsFeatureRequest().setSubsetOfAttributes(other_fields, fields)))
    for feature in features:
        feature["start_time"] = utc_time(feature["start_s"])
        feature["end_time"] = utc_time(feature["end_s"])

    layer = QgsMemoryProviderUtils.createMemoryLayer("", fields, on_disk.wkbType(), on_disk.crs())
    layer.dataProvider().addFeatures(features)  # noqa: QGS202
    layer.updateExtents()
    _set_up(layer, run, table="positions", style="positions")
    return layer


def file_of(layer: QgsVectorLayer) -> str:
    """The path of the file that a layer reads, without any filter or name of a table."""
    path, _, _options = layer.source().partition("|")
    return str(path)


def run_path(layer: QgsVectorLayer) -> str:
    """The path of the run file that a layer is part of. For a layer that has none, it is the layer's name."""
    if layer.providerType() == "ogr":
        return file_of(layer)
    return str(layer.customProperty(RUN_PROPERTY, layer.name()))


def set_source(layer: QgsVectorLayer, source: str, provider: str) -> None:
    """Change where a layer reads from. It keeps its name, style and filter, and whether it is temporal."""
    subset = layer.subsetString()
    is_temporal = layer.temporalProperties().isActive()
    layer.removeSelection()
    layer.setDataSource(source, layer.name(), provider, QgsDataProvider.ProviderOptions())
    layer.temporalProperties().setIsActive(is_temporal)
    if subset:
        layer.setSubsetString(subset)  # noqa: QGS201


def read_from_file(layer: QgsVectorLayer, new_path: Path | None = None) -> None:
    """Make a run's layer read from its run file in place of memory, or from the copy at `new_path`."""
    if new_path is None and layer.providerType() != "memory":
        return
    path = str(new_path or run_path(layer))
    table = layer.customProperty(TABLE_PROPERTY)
    layer.setCustomProperty(RUN_PROPERTY, path)
    set_source(layer, f"{path}|layername={table}", "ogr")
    QgsExpressionContextUtils.setLayerVariable(layer, LIVE_VARIABLE, False)


def _is_mistaken_for_another(path: Path) -> bool:
    """Whether QGIS would open another file: it reads %20 in a GeoPackage's path as a space, and so on."""
    as_qgis_reads_it = Path(unquote(str(path)))
    return as_qgis_reads_it != path and as_qgis_reads_it.exists()


def _set_up(layer: QgsVectorLayer, run: Run, *, table: str, style: str) -> None:
    """Give a new layer its style and title, and the properties that mark it as part of the run."""
    absent = _absent_values(run)
    layer.setCustomProperty(ABSENT_PROPERTY, ",".join(absent))
    apply_style(layer, style, is_venetian=run.is_venetian)
    _name_districts(layer, terms_of(run.is_venetian).district)
    if title := _title(run, style, absent):
        layer.setName(titled(title, run.synthetic))
    layer.setCustomProperty(RUN_PROPERTY, str(run.path))
    layer.setCustomProperty(TABLE_PROPERTY, table)
    layer.setCustomProperty(STYLE_PROPERTY, style)
    if style == CROWDS:
        layer.setScaleBasedVisibility(True)
        layer.setMaximumScale(CROWDS_BEYOND_SCALE)
        layer.setMinimumScale(0)  # which is no limit
    if table in ("positions", "trips") or style == CROWDS:
        # In memory these are only a view of the file, so QGIS need not warn that they will be lost.
        layer.setCustomProperty("skipMemoryLayersCheck", 1)
        layer.setReadOnly()
    if table == "places":
        layer.setScaleBasedVisibility(True)
        layer.setMinimumScale(PLACES_WITHIN_SCALE)


def _title(run: Run, style: str, absent: list[str]) -> str:
    """What a run's layer of this style is called. It is empty for a style that only a layout uses."""
    if style == CROWDS:
        return "Crowds"
    if style == "shops" and run.has_column("agents", "work"):  # then not all who work keep a shop
        return "Shops and workplaces"
    if style == "streets" and Means.FERRY in absent:
        return "Streets"
    return MAP_LAYERS[style].title if style in MAP_LAYERS else ""


def _absent_values(run: Run) -> list[str]:
    """The means and states that a run cannot have for lack of ferries or boats, and no legend need list."""
    has_ferries = bool(run.rows("streets", "means = ? LIMIT 1", Means.FERRY))
    has_boats = "boats" in run.tables
    absent = []
    if not has_ferries:
        absent += [Means.FERRY, "crossing", "on a ferry"]
    if not has_boats:
        absent.append("in a boat")
    if not (has_ferries or has_boats):
        absent.append(ROWING)
    return absent


def _name_districts(layer: QgsVectorLayer, district: str) -> None:
    """Head the columns on districts, whose names are fixed, with the city's own word for one."""
    for index, name in enumerate(layer.fields().names()):
        alias = name.replace(VENETIAN_TERMS.district, district)
        if alias != name:
            layer.setFieldAlias(index, alias)
