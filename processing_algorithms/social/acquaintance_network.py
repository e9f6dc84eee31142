from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterFileDestination

from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run


class AcquaintanceNetwork(Analysis):
    """Shows who knows whom in a social run, as lines between homes and as GraphML for Gephi and the like.

    With the Temporal Controller on, each line appears when the two first talk.
    """

    key, title, section = "acquaintancenetwork", "Acquaintance network", "Social life"
    outputs = (
        p.Output("LINES", "Acquaintances", p.LINE, "acquaintance_lines", "agent_a agent_b conversations"),
    )
    texts_out = ("SUMMARY",)

    def more_parameters(self) -> list[p.Parameter]:
        return [QgsProcessingParameterFileDestination("OUTPUT", "Graph", "GraphML (*.graphml)")]

    def analyse(self, run: Run, job: Job) -> Values:
        from ...api import acquaintance_network

        found = acquaintance_network(run)
        found.write_graphml(job.texts["OUTPUT"])
        job.feedback.info(str(found))
        return {"OUTPUT": job.texts["OUTPUT"], "LINES": found.lines, "SUMMARY": str(found)}
