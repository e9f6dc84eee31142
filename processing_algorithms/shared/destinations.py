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
from ...venice_sim_plugin.layers.run_layers import RUN_PROPERTY
from ...venice_sim_plugin.layers.translation import tr

# A file output's kind, by the ending that its parameter offers. A new kind of file needs a line here.
_FILE_KINDS = {
    "gpkg": output_kinds.RUN,
    "html": output_kinds.PAGE,
    "png": output_kinds.PICTURE,
    "gif": output_kinds.ANIMATION,
    "pdf": output_kinds.PDF,
    "svg": output_kinds.DRAWING,
    "bib": output_kinds.BIBTEX,
    "graphml": output_kinds.GRAPH,
    "toml": SCENARIO,
    "csv": output_kinds.KEPLER_TABLE,
    "qgz": output_kinds.PROJECT,
}
# The kind of any other output. It replaces no file at all.
_UNKNOWN_KIND = Kind(tr("known to be an earlier result"))
# Such as "ogr:dbname='a.gpkg' table=b". It takes three letters, so that a Windows drive is no provider.
_WITH_PROVIDER = re.compile(r"(?P<provider>\w{3,}):(?P<address>.*)", re.DOTALL)
_PROVIDERS_OF_FILES = ("ogr", "spatialite")


def output_targets(
    algorithm: QgsProcessingAlgorithm,
    values: dict[str, Any],
    context: QgsProcessingContext,
    layer_kinds: dict[str, Kind],
    file_kind: Kind | None,
) -> dict[str, Target]:
    """The file that each output goes to, by its parameter's name.

    Outputs that are skipped, or go to a temporary layer or a database server, are left out. Without a
    `file_kind`, the kind of a file that is no layer follows from its ending.
    """
    targets = {}
    for parameter in algorithm.destinationParameterDefinitions():
        name = parameter.name()
        if isinstance(parameter, QgsProcessingParameterFeatureSink):
            destination = destination_text(values.get(name), context)
            target = _layer_target(destination, layer_kinds.get(name, _UNKNOWN_KIND))
            if target:
                targets[name] = target
        elif isinstance(parameter, QgsProcessingParameterFileDestination):
            file = algorithm.parameterAsFileOutput(values, name, context)
            if file:
                targets[name] = Target(Path(file), file_kind or _kind_by_ending(parameter, Path(file)))
    return targets


def input_files(
    algorithm: QgsProcessingAlgorithm, values: dict[str, Any], context: QgsProcessingContext
) -> list[str]:
    """The files behind the inputs. That of a layer is given as "a.gpkg|layername=b".

    This opens the layers, so call it in the main thread.
    """
    files = []
    for parameter in algorithm.parameterDefinitions():
        name = parameter.name()
        if isinstance(parameter, QgsProcessingParameterFile):
            files.append(algorithm.parameterAsFile(values, name, context))
        elif isinstance(parameter, QgsProcessingParameterFeatureSource | QgsProcessingParameterVectorLayer):
            value = values.get(name)
            if isinstance(value, QgsProcessingFeatureSourceDefinition):  # such as the selected features
                value = value.source
            layer = algorithm.parameterAsVectorLayer({name: value}, name, context)
            if layer is not None:
                files.append(_file_behind(layer))
    return files


def destination_text(value: object, context: QgsProcessingContext) -> str:
    """Where a layer output goes, as text. A model may have given it as an expression."""
    if isinstance(value, QgsProcessingOutputLayerDefinition):
        value = value.sink
    if isinstance(value, QgsProperty):
        value, _succeeded = value.valueAsString(context.expressionContext())
    return str(value or "")


def _kind_by_ending(parameter: QgsProcessingParameterFileDestination, file: Path) -> Kind:
    """The kind that the file's ending names, if the parameter offers that one, and else its first."""
    ending = file.suffix.lstrip(".").lower()
    if ending not in re.findall(r"\*\.(\w+)", parameter.fileFilter()):
        ending = parameter.defaultFileExtension()
    return _FILE_KINDS.get(ending, _UNKNOWN_KIND)


def _layer_target(destination: str, kind: Kind) -> Target | None:
    """The file that QGIS makes of a layer's destination, or None if it makes no file."""
    if destination in ("", QgsProcessing.TEMPORARY_OUTPUT):
        return None
    match = _WITH_PROVIDER.fullmatch(destination)
    if not match:
        return Target(_file_written(destination), kind)
    if match["provider"] not in _PROVIDERS_OF_FILES:
        return None
    uri = QgsDataSourceUri(match["address"])
    return Target(Path(uri.database() or match["address"]), kind, layer=uri.table())


def _file_written(typed_name: str) -> Path:
    """The file that saving a layer under this name would replace. QGIS may add an ending to the name."""
    ending = Path(typed_name).suffix.lstrip(".").lower()
    if ending == "dbf":
        return Path(f"{typed_name}.shp")
    if not QgsVectorFileWriter.driverForExtension(ending):
        return Path(f"{typed_name}.gpkg")
    path = Path(typed_name)
    if ending == "shp" and not path.exists():
        return path.with_suffix(".dbf")  # which is written too, and may be a table of the user's
    return path


def _file_behind(layer: QgsVectorLayer) -> str:
    """The file that a layer reads, with the layer's name in it. Empty if there is none."""
    parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    file = parts.get("path")
    if not file:  # a run that is playing has its people in memory
        return str(layer.customProperty(RUN_PROPERTY, ""))
    name = parts.get("layerName") or ""
    if not name and Path(file).suffix.lower() == ".gpkg":  # QGIS then takes the first layer
        name = _first_layer_name(layer)
    return f"{file}|layername={name}"


def _first_layer_name(layer: QgsVectorLayer) -> str:
    """The name of the first layer in the file that this layer reads."""
    provider = layer.dataProvider()
    description = provider.subLayers()[0]
    _number, name, *_details = description.split(provider.sublayerSeparator())
    return str(name)
