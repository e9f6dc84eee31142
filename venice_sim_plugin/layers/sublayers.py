"""Finds the layer that a role needs in a file of several. Left to itself, QGIS would open the first."""

from pathlib import Path

from qgis.core import Qgis, QgsProviderRegistry, QgsProviderSublayerDetails, QgsWkbTypes

from ..core.base.geopackages import STYLES_LAYER
from ..core.config.folders import OPENSTREETMAP
from ..core.inputs.layers import Shapes, choose_layer, suitable_shapes

_SHAPES = {
    QgsWkbTypes.GeometryType.PointGeometry: Shapes.POINTS,
    QgsWkbTypes.GeometryType.LineGeometry: Shapes.LINES,
    QgsWkbTypes.GeometryType.PolygonGeometry: Shapes.POLYGONS,
}


def has_several_layers(file: Path) -> bool:
    """Whether QGIS sees more than one layer in a file. It makes one of each type of shape that is mixed."""
    return len(_sublayers(file)) > 1


def source_for(file: Path, role: str) -> str:
    """The source under which QGIS opens the layer that a run would read for this role."""
    sublayers = _sublayers(file)
    if len(sublayers) <= 1:
        return str(file)
    shapes_by_name: dict[str, set[Shapes]] = {}
    for sublayer in sublayers:
        shapes_by_name.setdefault(sublayer.name(), set()).add(_shapes_in(sublayer))
    name = choose_layer(shapes_by_name, role, file.name)

    source_by_shapes = {_shapes_in(part): str(part.uri()) for part in sublayers if part.name() == name}
    suitable = [source_by_shapes[shapes] for shapes in suitable_shapes(role) if shapes in source_by_shapes]
    return suitable[0] if suitable else f"{file}|layername={name}"


def _sublayers(file: Path) -> list[QgsProviderSublayerDetails]:
    provider = QgsProviderRegistry.instance().providerMetadata("ogr")
    if file.suffix.lower() in OPENSTREETMAP:  # whose layers each have one type of shape, and are slow to read
        found = provider.querySublayers(str(file))
    else:
        found = provider.querySublayers(str(file), Qgis.SublayerQueryFlag.ResolveGeometryType)
    return [sublayer for sublayer in found if sublayer.name() != STYLES_LAYER]


def _shapes_in(sublayer: QgsProviderSublayerDetails) -> Shapes:
    return _SHAPES.get(QgsWkbTypes.geometryType(sublayer.wkbType()), Shapes.NONE)
