"""How an algorithm declares the layers that it reads, and the layers and texts that it makes."""

from dataclasses import dataclass
from typing import TypeAlias

from qgis.core import (
    QgsProcessing,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
)

from ...venice_sim_plugin.core.base.output_kinds import Kind, Table
from ...venice_sim_plugin.layers.fitting import Fit
from ...venice_sim_plugin.layers.translation import tr
from .parameters import Parameter, described

Geometry: TypeAlias = QgsProcessing.SourceType
POINT = Geometry.TypeVectorPoint
LINE = Geometry.TypeVectorLine
POLYGON = Geometry.TypeVectorPolygon
TABLE = Geometry.TypeVector  # as an output it has no geometry; as an input it may have any, or none


@dataclass(frozen=True, kw_only=True)
class Input:
    """A layer or table that an algorithm reads. It arrives as a data frame, in `job.tables[name]`."""

    name: str  # in capitals, as scripts give it
    label: str  # as the dialog shows it
    geometry: Geometry  # POINT, LINE, POLYGON or TABLE
    help: str
    optional: bool = False
    fit: Fit | None = None  # the layer that the dialog starts at; without it, the dialog starts at none

    def parameter(self) -> Parameter:
        """The parameter in which the user chooses the layer."""
        source = QgsProcessingParameterFeatureSource(
            self.name, self.label, [self.geometry], optional=self.optional
        )
        return described(source, help=self.help)


@dataclass(frozen=True, kw_only=True)
class Output:
    """A layer or table that an algorithm makes. The algorithm returns a data frame under its `name`.

    An output may replace an existing file only if that holds an earlier result of the same kind. The guard
    tells so from the file's columns: it must have all those in `known_by`, and not the one in `never_has`.
    """

    name: str  # in capitals; the user may skip any output but the one called OUTPUT
    label: str  # as the dialog shows it, and the name of the layer on the map
    geometry: Geometry  # POINT, LINE, POLYGON or TABLE
    style: str = ""  # a file in styles/, without ".qml"; with none, QGIS chooses the look
    known_by: tuple[str, ...]  # a few of its columns, which no other table is likely to have together
    never_has: str = ""  # a column that marks another table, which has all those columns too
    by_default: bool = True  # whether it is made without the user's asking for it

    @property
    def kind(self) -> Kind:
        """How the guard recognises an earlier result of this output."""
        name = tr("an earlier '{label}'").format(label=self.label)
        return Table(name, self.known_by, unlike=self.never_has)

    def parameter(self) -> Parameter:
        """The parameter in which the user says where the layer goes."""
        return QgsProcessingParameterFeatureSink(
            self.name,
            self.label,
            self.geometry,
            optional=self.name != "OUTPUT",
            createByDefault=self.by_default,
        )


@dataclass(frozen=True, kw_only=True)
class TextOutput:
    """A result that is text, for scripts, models and the dock. The algorithm returns it under its `name`."""

    name: str
    label: str


SUMMARY = TextOutput(name="SUMMARY", label=tr("Summary"))
# What a job would cost. If the user asks only for that, it is the one result.
ESTIMATE = TextOutput(name="ESTIMATE", label=tr("Estimate"))
