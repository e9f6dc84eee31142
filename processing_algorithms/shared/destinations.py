"""Finds the files that an algorithm will write and read, from its parameters alone, for the guard."""

import re
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsDataSourceUri,
    QgsProcessing,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterVectorLayer,
    QgsProperty,
    QgsProviderRegistry,
    QgsVectorFileWriter,
    QgsVectorLayer,
)

from ...venice_sim_plugin.core.base import output_kinds
from ...venice_sim_plugin.core.base.guard import Target
from ...venice_sim_plugin.core.base.output_kinds import Kind
from ...venice_sim_plugin.core.config.scenario_writing import SCENARIO
from ...venice_sim_plugin.layers.runs import RUN_PROPERTY

# A file output's kind, by the ending that its parameter offers.
_FILE_KINDS = {
    "gpkg": output_kinds.RUN,
    "html": output_kinds.PAGE,
    "png": output_kinds.PICTURE,
    "gif": output_kinds.ANIMATION,
    "pdf": output_kinds.ATLAS,
    "graphml": output_kinds.GRAPH,
    "toml": SCENARIO,
    "csv": output_kinds.KEPLER_TABLE,
    "qgz": output_kinds.PROJECT,
}
_UNKNOWN = Kind("known to be an earlier result")
_PROVIDER = re.compile(r"(\w{3,}):(.*)", re.DOTALL)  # a drive letter is shorter
_IN_FILES = ("ogr", "spatialite")


def targets(
    algorithm: QgsProcessingAlgorithm,
    values: dict[str, Any],
    context: QgsProcessingContext,
    layer_kinds: dict[str, Kind],
) -> dict[str, Target]:
    """Where each output goes, by its parameter's name. Temporary layers and databases are no files."""
    found = {}
    for parameter in algorithm.destinationParameterDefinitions():
        name = parameter.name()
        if isinstance(parameter, QgsProcessingParameterFeatureSink):
            destination = destination_text(values.get(name), context)
            if target := _layer_target(destination, layer_kinds.get(name, _UNKNOWN)):
                found[name] = target
        elif isinstance(parameter, QgsProcessingParameterFileDestination) and (
            file := algorithm.parameterAsFileOutput(values, name, context)
        ):
            found[name] = Target(Path(file), _FILE_KINDS.get(parameter.defaultFileExtension(), _UNKNOWN))
    return found


def destination_text(value: object, context: QgsProcessingContext) -> str:
    """A layer output's value as text. A model may give it as an expression."""
    if isinstance(value, QgsProcessingOutputLayerDefinition):
        value = value.sink
    if isinstance(value, QgsProperty):
        value = value.valueAsString(context.expressionContext())[0]
    return str(value or "")


def _layer_target(destination: str, kind: Kind) -> Target | None:
    """The file that QGIS makes of a destination, which need not be the name that was typed."""
    if destination in ("", QgsProcessing.TEMPORARY_OUTPUT):
        return None
    if match := _PROVIDER.fullmatch(destination):
        provider, address = match.groups()
        if provider not in _IN_FILES:
            return None
        uri = QgsDataSourceUri(address)
        return Target(Path(uri.database() or address), kind, uri.table())
    suffix = Path(destination).suffix.lstrip(".").lower()
    if suffix == "dbf":
        destination += ".shp"
    elif not QgsVectorFileWriter.driverForExtension(suffix):
        destination += ".gpkg"
    path = Path(destination)
    if suffix == "shp" and not path.exists():
        path = path.with_suffix(".dbf")  # which is written too, and may be a table of the user's
    return Target(path, kind)


def sources(
    algorithm: QgsProcessingAlgorithm, values: dict[str, Any], context: QgsProcessingContext
) -> list[str]:
    """The files behind the inputs, a layer as "a.gpkg|layername=b". It opens layers, in the main thread."""
    found = []
    for parameter in algorithm.parameterDefinitions():
        if isinstance(parameter, QgsProcessingParameterFile):
            found.append(algorithm.parameterAsFile(values, parameter.name(), context))
        elif isinstance(parameter, QgsProcessingParameterFeatureSource | QgsProcessingParameterVectorLayer):
            value = values.get(parameter.name())
            if isinstance(value, QgsProcessingFeatureSourceDefinition):  # such as the selected features
                value = value.source
            layer = algorithm.parameterAsVectorLayer({parameter.name(): value}, parameter.name(), context)
            if layer is not None:
                found.append(_source_of(layer))
    return found


def _source_of(layer: QgsVectorLayer) -> str:
    parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    if not parts.get("path"):  # a run that is playing has its people in memory
        return str(layer.customProperty(RUN_PROPERTY, ""))
    name = parts.get("layerName")
    if not name and Path(parts["path"]).suffix.lower() == ".gpkg":  # QGIS then takes the first
        name = layer.dataProvider().subLayers()[0].split(layer.dataProvider().sublayerSeparator())[1]
    return f"{parts['path']}|layername={name or ''}"
