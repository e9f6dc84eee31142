from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterFileDestination, QgsProcessingParameterString

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ...venice_sim_plugin.core.base.text import split_ids
from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run

_TABLES = (
    p.Output("COLOCATION", "Co-location", p.TABLE, "", "who other_id percent"),
    p.Output("WAITING", "Waiting", p.TABLE, "", "who other_id minutes"),
    p.Output("COMOVEMENT", "Co-movement", p.TABLE, "", "who other_id moves"),
    p.Output("DIRECTIVES", "Directives", p.TABLE, "", "who other_id given accepted"),
)


class MeasureCoordination(Analysis):
    """Measures how people depend on each other in a social run: who is with whom, who waits for whom, who
    follows whom, and who invites or asks whom. The report charts the four, and lists the milestones.

    It covers the scenario's episode and its cast; without one, the whole run and the twelve who talk most.
    """

    key, title, section = "measurecoordination", "Measure coordination", "Social life"
    outputs = _TABLES

    def first_parameters(self) -> list[p.Parameter]:
        people = QgsProcessingParameterString("PEOPLE", "People", optional=True)
        return [p.run_file(), p.described(people, "Up to 40 agent ids, separated by semicolons.")]

    def more_parameters(self) -> list[p.Parameter]:
        return [QgsProcessingParameterFileDestination("OUTPUT", "Report", "HTML files (*.html)")]

    def analyse(self, run: Run, job: Job) -> Values:
        require_packages("matplotlib")
        from ...api import measure_coordination
        from ...venice_sim_plugin.core.reports.social_charts import write_coordination

        found = measure_coordination(run, split_ids(job.texts["PEOPLE"]))
        write_coordination(found, run, Path(job.texts["OUTPUT"]))
        return {"OUTPUT": job.texts["OUTPUT"]} | {
            table.name: getattr(found, table.name.lower()) for table in _TABLES
        }
