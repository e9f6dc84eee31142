from datetime import date
from pathlib import Path

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeatureRequest,
    QgsGeometry,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingParameterEnum,
    QgsProcessingParameterExtent,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterString,
)

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.core.base.guard import Target
from ...venice_sim_plugin.core.config.scenario import read_scenario, shipped
from ...venice_sim_plugin.core.config.scenario_writing import ScenarioWithRule, save_scenario, with_rule
from ..shared import parameters as p
from ..shared.base import Algorithm, Values

_RULES = {
    "close streets": {"what": "streets"},
    "close ferries": {"what": "ferries"},
    "close places": {"what": "places"},
    "close everything": {"what": "streets, ferries, places"},
    "curfew": {},
    "event": {},
}
_AREA = p.Input("AREA", "Area, as polygons", [p.POLYGON], "Draw them in a temporary scratch layer.", True)
_TEXTS = {
    "NAME": "Name",
    "FROM": "From (08:00, sunset)",
    "UNTIL": "Until",
    "DAYS": "On days (mon-fri, feast)",
}
_DATES = {"FIRST_DAY": "First day (1740-06-01)", "LAST_DAY": "Last day"}


class EditScenario(Algorithm):
    """Adds a closure, a curfew or an event to a scenario, or starts a new one, and saves it as text.

    Draw the area as a rectangle on the map, or choose polygons. An event takes place in its middle. Times and
    days that are left empty mean always.

    Give the file to Simulate or Run pipeline as the Scenario.
    """

    key, title, section = "editscenario", "Add to a scenario", "Whole runs"

    def initAlgorithm(self, _config: Values | None = None) -> None:
        start = QgsProcessingParameterString("SCENARIO", "Start from", optional=True)
        double = QgsProcessingParameterNumber.Type.Double
        for parameter in (
            p.described(
                start, f"A scenario file, or one of {', '.join(shipped())}. Leave it empty for a new one."
            ),
            QgsProcessingParameterEnum(
                "RULE", "Rule", list(_RULES), False, "close streets", usesStaticStrings=True
            ),
            QgsProcessingParameterExtent("EXTENT", "Area, as a rectangle", optional=True),
            _AREA.parameter(),
            *(QgsProcessingParameterString(*each, optional=True) for each in (_TEXTS | _DATES).items()),
            QgsProcessingParameterNumber("SHARE", "Share of people at an event", double, 0.2, False, 0, 1),
            QgsProcessingParameterNumber("MINUTES", "Minutes that they stay", defaultValue=60, minValue=5),
            QgsProcessingParameterFileDestination("OUTPUT", "Scenario", "TOML (*.toml)"),
        ):
            self.addParameter(parameter)  # noqa: QGS202

    def targets(self, values: Values, context: QgsProcessingContext) -> dict[str, Target]:
        start = read_scenario(self.parameterAsString(values, "SCENARIO", context).strip())
        kind = ScenarioWithRule("a scenario", start.text)
        return {name: target._replace(kind=kind) for name, target in super().targets(values, context).items()}

    def perform(
        self, values: Values, context: QgsProcessingContext, _feedback: QgsProcessingFeedback
    ) -> Values:
        def text(name: str) -> str:
            return str(self.parameterAsString(values, name, context)).strip()

        rule, area = text("RULE"), self._area(values, context)
        if area.isEmpty() and rule not in ("close ferries", "close places"):
            raise InputError(
                "This rule needs an area. Draw a rectangle on the map, or choose a layer of polygons."
            )
        keys: Values = (
            {name.lower(): text(name) for name in _TEXTS} | {"name": text("NAME") or rule} | _RULES[rule]
        )
        try:
            keys |= {name.lower(): date.fromisoformat(text(name)) for name in _DATES if text(name)}
        except ValueError as error:
            raise InputError(f"A day is not a date ({error}). Write it like 1740-06-01.") from error
        if rule == "event":
            spot = area.pointOnSurface().asPoint()
            keys["around"] = [round(spot.x(), 6), round(spot.y(), 6)]
            keys["share"] = self.parameterAsDouble(values, "SHARE", context)
            keys["minutes"] = self.parameterAsInt(values, "MINUTES", context)
        elif not area.isEmpty():
            keys["polygon"] = area.asWkt(7)
        path = self.parameterAsFileOutput(values, "OUTPUT", context)
        save_scenario(with_rule(read_scenario(text("SCENARIO")).text, rule.split()[0], keys), Path(path))
        return {"OUTPUT": path}

    def _area(self, values: Values, context: QgsProcessingContext) -> QgsGeometry:
        """In longitude and latitude."""
        degrees, shapes = QgsCoordinateReferenceSystem("EPSG:4326"), []
        if values.get("EXTENT"):
            shapes.append(self.parameterAsExtentGeometry(values, "EXTENT", context, degrees).simplify(1e-6))
        if (source := self.parameterAsSource(values, "AREA", context)) is not None:
            request = QgsFeatureRequest().setDestinationCrs(degrees, context.transformContext())
            shapes += [each.geometry() for each in source.getFeatures(request)]
            if not shapes:
                raise InputError(
                    "The area's layer holds no polygon. Draw one and save the edits, or choose none."
                )
        return QgsGeometry.unaryUnion(shapes)
