"""The algorithm Add to a scenario."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeatureRequest,
    QgsGeometry,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterEnum,
    QgsProcessingParameterExtent,
    QgsProcessingParameterNumber,
)

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.core.base.guard import Target
from ...venice_sim_plugin.core.config.scenario import read_scenario, shipped
from ...venice_sim_plugin.core.config.scenario_writing import ScenarioWithRule, save_scenario, with_rule
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Algorithm, Values
from ..shared.declarations import POLYGON, Input
from ..shared.parameters import Parameter


class _RuleKind(NamedTuple):
    """How one of the choices under Rule is written in a scenario's file."""

    section: str  # as in [[close]]
    closes: str = ""  # a closure's entry `what`
    needs_area: bool = True


# The choices are not translated: scripts give them, and they name a rule that the user leaves unnamed.
_RULE_KINDS = {
    "close streets": _RuleKind(section="close", closes="streets"),
    "close ferries": _RuleKind(section="close", closes="ferries", needs_area=False),
    "close places": _RuleKind(section="close", closes="places", needs_area=False),
    "close everything": _RuleKind(section="close", closes="streets, ferries, places"),
    "curfew": _RuleKind(section="curfew"),
    "event": _RuleKind(section="event"),
    "close canals": _RuleKind(section="close", closes="canals"),
    "high water under low bridges": _RuleKind(section="close", closes="low bridges", needs_area=False),
}
_AREA = Input(
    name="AREA",
    label=tr("Area, as polygons"),
    geometry=POLYGON,
    help=tr("Draw them in a temporary scratch layer."),
    optional=True,
)
# A scenario's coordinates are in degrees, of which a millionth is about 10 cm.
_POINT_DECIMALS = 6
_POLYGON_DECIMALS = 7
_TOLERANCE_DEGREES = 1e-6  # for dropping the vertices that QGIS adds along a rectangle's sides


class EditScenario(Algorithm):
    """Writes a scenario's file, with one rule added."""

    key = "editscenario"
    title = tr("Add to a scenario")
    toolbox_group = groups.RUNS
    help_text = tr(
        "Adds a closure, a curfew or an event to a scenario, or starts a new one, and saves it as text.\n"
        "Draw the area as a rectangle on the map, or choose polygons. An event takes place in its middle. "
        "Times and days that are left empty mean always.\n"
        "To close a canal to boats, choose the rule 'close canals' and type its name, as a run's layer "
        "Waterways has it.\n"
        "Give the file to Simulate or Run pipeline as the Scenario."
    )

    def all_parameters(self) -> list[Parameter]:
        """The scenario to start from; the new rule, with where and when it applies; and the file to write."""
        start_help = tr("A scenario file, or one of {names}. Leave it empty for a new one.")
        return [
            parameters.text(
                name="SCENARIO",
                label=tr("Start from"),
                help=start_help.format(names=", ".join(shipped())),
                optional=True,
            ),
            QgsProcessingParameterEnum(
                "RULE",
                tr("Rule"),
                options=list(_RULE_KINDS),
                defaultValue="close streets",
                usesStaticStrings=True,
            ),
            QgsProcessingParameterExtent("EXTENT", tr("Area, as a rectangle"), optional=True),
            _AREA.parameter(),
            parameters.text(name="CANAL", label=tr("Or a canal, by its name"), optional=True),
            parameters.text(name="NAME", label=tr("Name"), optional=True),
            parameters.text(name="FROM", label=tr("From (08:00, sunset)"), optional=True),
            parameters.text(name="UNTIL", label=tr("Until"), optional=True),
            parameters.text(name="DAYS", label=tr("On days (mon-fri, feast)"), optional=True),
            parameters.text(name="FIRST_DAY", label=tr("First day (1740-06-01)"), optional=True),
            parameters.text(name="LAST_DAY", label=tr("Last day"), optional=True),
            QgsProcessingParameterNumber(
                "SHARE",
                tr("Share of people at an event"),
                type=QgsProcessingParameterNumber.Type.Double,
                defaultValue=0.2,
                minValue=0,
                maxValue=1,
            ),
            parameters.whole_number(name="MINUTES", label=tr("Minutes that they stay"), default=60, least=5),
            parameters.file_output(name="OUTPUT", label=tr("Scenario"), file_filter="TOML (*.toml)"),
        ]

    def targets(self, values: Values, context: QgsProcessingContext) -> dict[str, Target]:
        """The file to write. What it may replace depends on the scenario that the user starts from."""
        start = read_scenario(self._read_text(values, "SCENARIO", context))
        kind = ScenarioWithRule(tr("a scenario"), start.text)
        targets = super().targets(values, context)
        return {name: Target(target.path, kind) for name, target in targets.items()}

    def perform(
        self, values: Values, context: QgsProcessingContext, _feedback: QgsProcessingFeedback
    ) -> Values:
        """Gather the new rule's entries, add it to the scenario's text, and save that."""
        choice = self._read_text(values, "RULE", context)
        rule_kind = _RULE_KINDS[choice]
        area = self._read_area(values, context)
        canal = self._read_text(values, "CANAL", context)
        if canal and (rule_kind.section == "event" or not area.isEmpty()):
            raise InputError(
                tr("A canal's name takes the place of an area, in a closure. Clear one of the two.")
            )
        if canal and rule_kind.closes not in ("canals", "low bridges", "ferries"):
            raise InputError(tr("To close this canal to boats, choose the rule 'close canals'."))
        if rule_kind.needs_area and area.isEmpty() and not canal:
            raise InputError(
                tr("This rule needs an area. Draw a rectangle on the map, or choose a layer of polygons.")
            )

        entries: Values = {
            "name": self._read_text(values, "NAME", context) or choice,
            "from": self._read_text(values, "FROM", context),
            "until": self._read_text(values, "UNTIL", context),
            "days": self._read_text(values, "DAYS", context),
            "canal": canal,
        }
        if rule_kind.closes:
            entries["what"] = rule_kind.closes
        entries |= self._read_dates(values, context)
        if rule_kind.section == "event":
            entries |= self._read_event(area, values, context)
        elif not area.isEmpty():
            entries["polygon"] = area.asWkt(_POLYGON_DECIMALS)

        path = self.parameterAsFileOutput(values, "OUTPUT", context)
        start = read_scenario(self._read_text(values, "SCENARIO", context))
        save_scenario(with_rule(start.text, rule_kind.section, entries), Path(path))
        return {"OUTPUT": path}

    def _read_text(self, values: Values, name: str, context: QgsProcessingContext) -> str:
        return str(self.parameterAsString(values, name, context)).strip()

    def _read_dates(self, values: Values, context: QgsProcessingContext) -> dict[str, date]:
        """The entries first_day and last_day, where the user has given them."""
        dates = {}
        for name in ("FIRST_DAY", "LAST_DAY"):
            text = self._read_text(values, name, context)
            if not text:
                continue
            try:
                dates[name.lower()] = date.fromisoformat(text)
            except ValueError as error:
                message = tr("A day is not a date ({problem}). Write it like 1740-06-01.")
                raise InputError(message.format(problem=error)) from error
        return dates

    def _read_event(self, area: QgsGeometry, values: Values, context: QgsProcessingContext) -> Values:
        """The entries that only an event has: where it is, how many come, and how long they stay."""
        middle = area.pointOnSurface().asPoint()
        return {
            "around": [round(middle.x(), _POINT_DECIMALS), round(middle.y(), _POINT_DECIMALS)],
            "share": self.parameterAsDouble(values, "SHARE", context),
            "minutes": self.parameterAsInt(values, "MINUTES", context),
        }

    def _read_area(self, values: Values, context: QgsProcessingContext) -> QgsGeometry:
        """The rectangle and the polygons as one shape, in longitude and latitude. It may be empty."""
        degrees = QgsCoordinateReferenceSystem("EPSG:4326")
        shapes = []
        if values.get("EXTENT"):
            rectangle = self.parameterAsExtentGeometry(values, "EXTENT", context, degrees)
            shapes.append(rectangle.simplify(_TOLERANCE_DEGREES))
        polygons = self.parameterAsSource(values, "AREA", context)
        if polygons is not None:
            request = QgsFeatureRequest().setDestinationCrs(degrees, context.transformContext())
            shapes += [feature.geometry() for feature in polygons.getFeatures(request)]
            if not shapes:
                raise InputError(
                    tr("The area's layer holds no polygon. Draw one and save the edits, or choose none.")
                )
        return QgsGeometry.unaryUnion(shapes)
