"""Builds Processing parameters, and reads them back."""

import re
from typing import Any, NamedTuple, TypeAlias

from qgis.core import (
    QgsProcessing,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterNumber,
    QgsProcessingParameterString,
    QgsWkbTypes,
)

from ...venice_sim_plugin.core.base.output_kinds import Kind, Table
from ...venice_sim_plugin.core.config.columns import ROLES, role_and_column
from ...venice_sim_plugin.core.config.settings import DEFAULTS, SPECS, Settings

Parameter: TypeAlias = QgsProcessingParameterDefinition
_Source = QgsProcessing.SourceType
POINT, LINE, POLYGON, TABLE = (
    _Source.TypeVectorPoint,
    _Source.TypeVectorLine,
    _Source.TypeVectorPolygon,
    _Source.TypeVector,
)
SHAPES = {
    POINT: QgsWkbTypes.Type.Point,
    LINE: QgsWkbTypes.Type.LineString,
    POLYGON: QgsWkbTypes.Type.MultiPolygon,
    TABLE: QgsWkbTypes.Type.NoGeometry,
}


def described(parameter: Parameter, text: str, advanced: bool = False) -> Parameter:
    parameter.setHelp(text)
    if advanced:
        parameter.setFlags(parameter.flags() | Parameter.Flag.FlagAdvanced)
    return parameter


class Input(NamedTuple):
    name: str
    label: str
    types: list[Any]
    help: str
    optional: bool = False

    def parameter(self) -> Parameter:
        source = QgsProcessingParameterFeatureSource(
            self.name, self.label, self.types, optional=self.optional
        )
        return described(source, self.help)

    def if_given(self) -> "Input":
        return self._replace(optional=True)


class Output(NamedTuple):
    """A layer output. An earlier one is known by having these `columns`, and not the one called `unlike`."""

    name: str
    label: str
    type: Any
    style: str
    columns: str
    unlike: str = ""
    by_default: bool = True

    @property
    def kind(self) -> Kind:
        return Table(f"an earlier '{self.label}'", self.columns, self.unlike)

    def parameter(self) -> Parameter:
        return QgsProcessingParameterFeatureSink(
            self.name, self.label, self.type, optional=self.name != "OUTPUT", createByDefault=self.by_default
        )


REGISTER = Input(
    "REGISTER",
    "Register",
    [TABLE],
    "A row for each property: points, polygons, or a table with x and y or WKT.",
)
NETWORK = Input(
    "NETWORK",
    "Streets and ferries",
    [LINE],
    "Lines whose Type is 'ferry', or a word for it in wording.toml, are ferries.",
)
PARISHES = Input(
    "PARISHES", "Parishes", [POLYGON], "Polygons with a name, which fill in missing parishes.", True
)
LAND = Input("LAND", "Land", [POLYGON], "Polygons kept in the run as a backdrop.", True)
LANDMARKS = Input(
    "LANDMARKS", "Churches and squares", [TABLE],
    "Points, or a table with longitude and latitude; with a name, and a type of 'church' or 'square'.", True,
)  # fmt: skip
VERDICTS = Input(
    "VERDICTS", "Your verdicts on pairs of rows", [TABLE],
    "A table of row_a, row_b and verdict ('same' or 'different'), such as an edited Links output.", True,
)  # fmt: skip
TOTALS = Input(
    "TOTALS", "Totals to fit the sample to", [TABLE],
    "A table with a column total, and any of trade, category, role, sestiere and parish.", True,
)  # fmt: skip
LEFT_OUT = Output("LEFT_OUT", "Rows left out", POINT, "left_out", "step row_id reason")


def folder(name: str, label: str, text: str, advanced: bool = False) -> Parameter:
    behavior = QgsProcessingParameterFile.Behavior.Folder
    return described(QgsProcessingParameterFile(name, label, behavior, optional=True), text, advanced)


def data_folder() -> Parameter:
    return folder(
        "DATA",
        "Data folder",
        "Files are known by a word in their names, such as register and street.",
    )


def run_file() -> Parameter:
    return QgsProcessingParameterFile("RUN", "Run file", extension="gpkg")


def agent(optional: bool = False) -> Parameter:
    return QgsProcessingParameterString("AGENT", "Person (agent_id)", optional=optional)


def seconds() -> Parameter:
    return QgsProcessingParameterNumber(
        "SECONDS", "Seconds from the run's start", defaultValue=43200, minValue=0
    )


def field_pickers() -> list[Parameter]:
    pickers = [
        described(
            QgsProcessingParameterField(
                f"{role.upper()}_FIELD", spec.label, spec.names[0], "REGISTER", optional=True
            ),
            f"If left empty, the column named {' or '.join(spec.names)} is used.",
            advanced=role not in ("tenant", "trade"),
        )
        for role, spec in ROLES.items()
    ]
    typed = QgsProcessingParameterString("COLUMNS", "Columns by name", optional=True)
    text = "For columns that the pickers do not list, as under a title. Write them as tenant=Who; x=East."
    return [*pickers, described(typed, text, advanced=True)]


def read_fields(
    algorithm: QgsProcessingAlgorithm, values: dict[str, Any], context: QgsProcessingContext
) -> dict[str, str]:
    """The columns chosen. A picker left at its guess chooses none: that is tried first anyway."""
    chosen = {role: algorithm.parameterAsString(values, f"{role.upper()}_FIELD", context) for role in ROLES}
    typed = re.split(r"[;,\n](?= *\w+ *=)", algorithm.parameterAsString(values, "COLUMNS", context))
    picked = {role: column for role, column in chosen.items() if column not in ("", ROLES[role].names[0])}
    return picked | dict(role_and_column(each) for each in typed if each.strip())


def setting_parameter(name: str) -> Parameter:
    spec, default = SPECS[name], getattr(DEFAULTS, name)
    named = name.upper(), spec.label
    if spec.choices:
        parameter = QgsProcessingParameterEnum(
            *named, list(spec.choices), False, default, usesStaticStrings=True
        )
    elif isinstance(default, bool):
        parameter = QgsProcessingParameterBoolean(*named, default)
    elif isinstance(default, str):  # not a date parameter: its calendar would turn 1740 into 1752
        parameter = QgsProcessingParameterString(*named, default, optional=not default)
    else:
        kind = (
            QgsProcessingParameterNumber.Type.Integer
            if isinstance(default, int)
            else QgsProcessingParameterNumber.Type.Double
        )
        parameter = QgsProcessingParameterNumber(*named, kind, default, False, spec.low, spec.high)
        parameter.setMetadata({"widget_wrapper": {"decimals": 2}})
    return described(parameter, spec.help, advanced=not spec.basic)


def read_settings(
    algorithm: QgsProcessingAlgorithm, values: dict[str, Any], context: QgsProcessingContext
) -> Settings:
    readers = {
        bool: algorithm.parameterAsBool,
        int: algorithm.parameterAsInt,
        float: algorithm.parameterAsDouble,
    }
    found = {
        name: readers.get(type(getattr(DEFAULTS, name)), algorithm.parameterAsString)(
            values, name.upper(), context
        )
        for name in SPECS
        if (own := algorithm.parameterDefinition(name.upper())) and not own.isDestination()
    }
    return Settings(**found)
