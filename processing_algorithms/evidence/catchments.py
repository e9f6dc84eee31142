from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterBoolean, QgsProcessingParameterString

from ...venice_sim_plugin.core.base.errors import InputError
from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run


class Catchments(Analysis):
    """Shows what lies within so many minutes of some places, by the run's own streets and pace.

    Name the places, or give points. Fares do not count, and nothing is shut.
    """

    key, title = "catchments", "Walking-time catchments"
    inputs = (p.Input("ORIGINS", "Or points", [p.POINT], "They take the place of the name.", True),)
    outputs = (
        p.Output("OUTPUT", "Catchments", p.POLYGON, "catchments", "minutes street_km known_homes"),
        p.Output("STREETS", "Minutes by street", p.LINE, "minutes", "minutes synthetic", unlike="street_km"),
    )

    def first_parameters(self) -> list[p.Parameter]:
        place = QgsProcessingParameterString("PLACE", "Places", "landmark", optional=True)
        return [
            p.run_file(),
            p.described(place, "A place's id or label, or a kind such as church or tavern."),
        ]

    def more_parameters(self) -> list[p.Parameter]:
        return [
            QgsProcessingParameterString("MINUTES", "Minutes", "5, 10, 15"),
            QgsProcessingParameterBoolean("FERRIES", "Ferries may be taken", True),
        ]

    def analyse(self, run: Run, job: Job) -> Values:
        from ...api import catchments

        try:
            minutes = [float(each) for each in job.texts["MINUTES"].replace(",", " ").split()]
        except ValueError:
            raise InputError("The minutes are not numbers. Write them like 5, 10, 15.") from None
        origins, ferries = job.tables.get("ORIGINS", job.texts["PLACE"]), job.flag("FERRIES")
        found = catchments(run, origins, minutes, ferries=ferries, feedback=job.feedback)
        return {"OUTPUT": found.areas, "STREETS": found.streets}
