"""Finds the layer of a project that fits an input. Names play no part, since the user may change them."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from qgis.core import QgsProject, QgsVectorLayer, QgsWkbTypes

from ..core.config.columns import ROLES, find_column
from .run_groups import run_file, shown_run
from .run_layers import CROWDS, RUN_PROPERTY, run_path
from .sources import ROLE_PROPERTY
from .styles import STYLE_PROPERTY

_POINTS = QgsWkbTypes.GeometryType.PointGeometry
_LINES = QgsWkbTypes.GeometryType.LineGeometry
_POLYGONS = QgsWkbTypes.GeometryType.PolygonGeometry
_NO_SHAPES = QgsWkbTypes.GeometryType.NullGeometry


@dataclass(frozen=True)
class Telltale:
    """The columns by which a kind of layer is known, whatever their case, spaces and underscores."""

    has: tuple[str, ...]
    lacks: tuple[str, ...] = ()  # each marks another kind of layer, which has all those columns too

    def marks(self, columns: Collection[str]) -> bool:
        """Whether a layer with these columns is of the kind."""
        has_all = all(find_column(columns, [name]) for name in self.has)
        return has_all and not find_column(columns, self.lacks)


@dataclass(frozen=True, kw_only=True)
class Fit:
    """What an input is looking for."""

    role: str = ""  # of the data folder's file that serves for it
    telltales: tuple[Telltale, ...] = ()  # any of which marks another layer that serves
    shapes: tuple[QgsWkbTypes.GeometryType, ...] = (_POINTS, _LINES, _POLYGONS, _NO_SHAPES)
    from_runs: bool = True  # whether a run's table serves, if nothing else does
    otherwise: Fit | None = None  # what will do if there is no such layer

    def accepts(self, layer: QgsVectorLayer) -> bool:
        """Whether the layer serves."""
        if not layer.isValid() or layer.geometryType() not in self.shapes:
            return False
        if role := layer.customProperty(ROLE_PROPERTY):
            return bool(role == self.role)
        if layer.customProperty(RUN_PROPERTY) and not self.from_runs:
            return False
        if layer.customProperty(STYLE_PROPERTY) == CROWDS:
            return False  # it has the columns of the streets, but only those that are busy now
        if layer.providerType() == "memory" and layer.featureCount() == 0:
            return False  # a temporary layer, whose rows were lost when the project was closed
        columns = layer.fields().names()
        return any(telltale.marks(columns) for telltale in self.telltales)


# The tables that are made from a register may repeat its columns, but each has one of these too.
_MADE_FROM_REGISTER = ("agent_id", "place_id", "fate", "group")
_TENANT_COLUMNS = [name for name in ROLES["tenant"].names if name != "name"]  # which any table may have
_REGISTER_COLUMNS = [(name,) for name in _TENANT_COLUMNS] + [("name", "function"), ("surname", "function")]
_RAW_STREETS = Telltale(("Type",), lacks=("line_id", "waterway_id", "place_id"))
_TAGGED_STREETS = (Telltale(("highway",)), Telltale(("osm_id", "fclass", "oneway")))
_PREPARED_STREETS = Telltale(("line_id", "means", "length_m"), lacks=("footfall", "delta", "passengers"))

REGISTER = Fit(
    role="register",
    telltales=tuple(Telltale(columns, lacks=_MADE_FROM_REGISTER) for columns in _REGISTER_COLUMNS),
    shapes=(_POINTS, _POLYGONS, _NO_SHAPES),
)
REGISTER_POINTS = Fit(telltales=REGISTER.telltales, role="register", shapes=(_POINTS,))
NETWORK = Fit(role="network", telltales=(_RAW_STREETS, *_TAGGED_STREETS, _PREPARED_STREETS), shapes=(_LINES,))
UNPREPARED_NETWORK = Fit(
    role="network", telltales=(_RAW_STREETS, *_TAGGED_STREETS), shapes=(_LINES,), otherwise=NETWORK
)
PERSONAS = Fit(telltales=(Telltale(("agent_id", "routine")),), shapes=(_POINTS, _NO_SHAPES))
MERCHANTS = Fit(
    telltales=(Telltale(("agent_id", "home_basis", "shop_rows"), lacks=("personality",)),),
    shapes=(_POINTS, _NO_SHAPES),
    otherwise=PERSONAS,
)
PLACES = Fit(telltales=(Telltale(("place_id", "kind", "access")),), shapes=(_POINTS, _NO_SHAPES))
EXTRACTED_PLACES = Fit(telltales=PLACES.telltales, shapes=(_POINTS,), from_runs=False)
WATERWAYS = Fit(
    role="waterways",
    telltales=(Telltale(("waterway_id", "width_m"), lacks=("boats",)),),
    shapes=(_LINES,),
    from_runs=False,
)
UNPREPARED_WATERWAYS = Fit(role="waterways", shapes=(_LINES,))
LANDMARKS = Fit(role="landmarks", telltales=(Telltale(("landmark_name", "landmark_type")),))
ADDRESSES = Fit(role="addresses", telltales=(Telltale(("addr:street", "addr:housenumber")),), from_runs=False)
PARISHES = Fit(role="parishes", shapes=(_POLYGONS,))
LAND = Fit(role="land", shapes=(_POLYGONS,))
CROSSINGS = Fit(role="crossings", shapes=(_LINES,))
CANALS = Fit(role="canals")


def fitting_layer(project: QgsProject, fit: Fit) -> QgsVectorLayer | None:
    """The newest layer that fits, if any does. The tables of runs come last, the shown run's first."""
    layers = [layer for layer in _newest_first(project) if fit.accepts(layer)]
    if not layers:
        return fitting_layer(project, fit.otherwise) if fit.otherwise else None

    shown = shown_run(project)
    shown_file = None if shown is None else run_file(shown)
    of_no_run = [layer for layer in layers if not layer.customProperty(RUN_PROPERTY)]
    of_shown_run = [layer for layer in layers if Path(run_path(layer)) == shown_file]
    return (of_no_run or of_shown_run or layers)[0]


def _newest_first(project: QgsProject) -> list[QgsVectorLayer]:
    """The project's vector layers, from the one that was added last.

    A saved project does not keep that order, so its layers follow as they stand in the Layers panel.
    """
    as_added = project.layerStore().findChildren(QgsVectorLayer)
    added_since_opening = [layer for layer in reversed(as_added) if not layer.originalXmlProperties()]
    in_panel = [node.layer() for node in project.layerTreeRoot().findLayers()]
    saved = [layer for layer in in_panel if layer in as_added and layer.originalXmlProperties()]
    return added_since_opening + saved
