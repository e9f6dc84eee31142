"""Offers the core's settings as parameters, and reads them back.

Each parameter has its setting's name, in capitals.
"""

from collections.abc import Collection
from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterEnum,
    QgsProcessingParameterNumber,
    QgsProcessingParameterString,
)

from ...venice_sim_plugin.core.config.locality import as_typed
from ...venice_sim_plugin.core.config.settings import DEFAULTS, SPECS, Settings
from ...venice_sim_plugin.layers.translation import tr
from .parameters import Parameter, described


def setting_parameters(steps: Collection[str]) -> list[Parameter]:
    """A parameter for each setting that any of these steps of the pipeline uses."""
    offered = []
    for setting, spec in SPECS.items():
        if any(step in steps for step in spec.steps):
            offered.append(described(_parameter_for(setting), help=tr(spec.help), advanced=not spec.basic))
    return offered


def read_settings(
    algorithm: QgsProcessingAlgorithm, values: dict[str, Any], context: QgsProcessingContext
) -> Settings:
    """The settings as the user has given them. Those that are not offered keep their defaults."""
    given = {}
    for setting in SPECS:
        name = setting.upper()
        parameter = algorithm.parameterDefinition(name)
        if parameter is None or parameter.isDestination():  # an output may happen to have a setting's name
            continue
        default = getattr(DEFAULTS, setting)
        if isinstance(default, bool):
            given[setting] = algorithm.parameterAsBool(values, name, context)
        elif isinstance(default, int):
            given[setting] = algorithm.parameterAsInt(values, name, context)
        elif isinstance(default, float):
            given[setting] = algorithm.parameterAsDouble(values, name, context)
        else:
            given[setting] = algorithm.parameterAsString(values, name, context)

    # A dialog gives every parameter, touched or not. A script gives only those that its author has typed.
    typed = {setting: value for setting, value in given.items() if setting.upper() in values}
    if len(typed) < len(given) and "as_typed" not in typed:
        given["as_typed"] = as_typed(typed)
    return Settings(**given)


def _parameter_for(setting: str) -> Parameter:
    """A list, tick box, text or number, whichever suits the setting's default."""
    spec = SPECS[setting]
    default = getattr(DEFAULTS, setting)
    name = setting.upper()
    label = tr(spec.label)
    if spec.choices:  # they are not translated, because a run stores the one that is chosen
        return QgsProcessingParameterEnum(
            name, label, options=list(spec.choices), defaultValue=default, usesStaticStrings=True
        )
    if isinstance(default, bool):
        return QgsProcessingParameterBoolean(name, label, defaultValue=default)
    if isinstance(default, str):  # a date too: the calendar of a date parameter would turn 1740 into 1752
        return QgsProcessingParameterString(name, label, defaultValue=default, optional=not default)

    if isinstance(default, int):
        number_type = QgsProcessingParameterNumber.Type.Integer
    else:
        number_type = QgsProcessingParameterNumber.Type.Double
    number = QgsProcessingParameterNumber(
        name, label, type=number_type, defaultValue=default, minValue=spec.low, maxValue=spec.high
    )
    number.setMetadata({"widget_wrapper": {"decimals": 2}})
    return number
