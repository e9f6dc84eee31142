"""Reads an algorithm's input layers, and writes its output layers."""

from pathlib import Path

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsWkbTypes,
)

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.core.base.limits import check_rows
from ...venice_sim_plugin.core.inputs.geojson import refuse_skipped_features
from ...venice_sim_plugin.layers.corrections import corrections_as_input
from ...venice_sim_plugin.layers.run_layers import file_of
from ...venice_sim_plugin.layers.source_files import SourceFile
from ...venice_sim_plugin.layers.sublayers import has_several_layers
from ...venice_sim_plugin.layers.tables import PlainTable
from ...venice_sim_plugin.layers.translation import tr
from .algorithm import Values
from .common_layers import CORRECTIONS
from .declarations import LINE, POINT, POLYGON, TABLE, Input, Output
from .styler import Styler

_WKB_TYPES = {
    POINT: QgsWkbTypes.Type.Point,
    LINE: QgsWkbTypes.Type.LineString,
    POLYGON: QgsWkbTypes.Type.MultiPolygon,
    TABLE: QgsWkbTypes.Type.NoGeometry,
}


def read_input(
    algorithm: QgsProcessingAlgorithm, declared: Input, values: Values, context: QgsProcessingContext
) -> PlainTable | SourceFile | None:
    """The rows of an input layer, or the file that the core is to read for it.

    It is None if the input is optional and the user has chosen no layer. Corrections are then the project's.
    """
    value = values.get(declared.name)
    source = algorithm.parameterAsSource(values, declared.name, context)
    if source is None:
        if declared.optional and not value:
            return corrections_as_input(context.project()) if declared.name == CORRECTIONS.name else None
        problem = algorithm.invalidSourceError(values, declared.name)
        raise InputError(
            tr("{problem}. Choose a layer for '{label}'.").format(problem=problem, label=declared.label)
        )

    layer = algorithm.parameterAsVectorLayer(values, declared.name, context)
    file = ""
    if layer is not None and layer.providerType() == "ogr":
        file = file_of(layer)
    only_some_features = isinstance(value, QgsProcessingFeatureSourceDefinition)
    if file and not only_some_features:
        source_file = SourceFile.behind(layer)
        if source_file is not None:
            return source_file
    names_only_the_file = bool(file) and isinstance(value, str) and Path(value) == Path(file)
    if names_only_the_file and has_several_layers(Path(file)):
        return SourceFile(file=file, sheet_name="", crs="")  # so that the core chooses the layer

    check_rows(source.featureCount(), source.sourceName())
    refuse_skipped_features(Path(file), source.featureCount())
    return PlainTable.from_source(source, name=Path(file).name or source.sourceName())


def write_output(
    algorithm: QgsProcessingAlgorithm,
    output: Output,
    table: PlainTable,
    values: Values,
    context: QgsProcessingContext,
    *,
    synthetic: bool,
) -> str | None:
    """Write the table where the user has asked, and have it styled if QGIS is going to put it on the map.

    Returns the file's path or the temporary layer's id, or None if the user has skipped this output.
    """
    has_geometry = table.shapes is not None
    wkb_type = _WKB_TYPES[output.geometry if has_geometry else TABLE]
    sink, destination = algorithm.parameterAsSink(
        values, output.name, context, table.fields(), wkb_type, table.qgis_crs()
    )
    if sink is None:
        return None

    features = list(table.features(as_multipart=output.geometry == POLYGON))
    if not sink.addFeatures(features):
        message = tr("{label} cannot be written ({problem}). Save it as a GeoPackage.")
        raise InputError(message.format(label=output.label, problem=sink.lastError()))

    if context.willLoadLayerOnCompletion(destination):
        run_file = algorithm.parameterAsString(values, "RUN", context)
        styler = Styler(style=output.style if has_geometry else "", synthetic=synthetic, run_file=run_file)
        context.layerToLoadOnCompletionDetails(destination).setPostProcessor(styler)
    return str(destination)
