"""The algorithm Traffic on the water."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import LINE, POINT, SUMMARY, TABLE, Output
from ..shared.job import Job

if TYPE_CHECKING:
    from ...api import Run


class WaterTraffic(Analysis):
    """Counts the boats on each canal and at each mooring."""

    key = "watertraffic"
    title = tr("Traffic on the water")
    toolbox_group = groups.EVIDENCE
    help_text = tr(
        "Counts the boats that pass along each waterway and each named canal, by kind and hour by hour "
        "(the columns h00 to h23), and ranks the moorings.\n"
        "For Venice it also tests the published study's claim that economic places cluster on the canals: "
        "do shops, stores and taverns lie by the water more often than ordinary houses do?"
    )
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Traffic on the water"),
            geometry=LINE,
            style="water_traffic",
            known_by=("waterway_id", "boats", "a_day", "h00"),
        ),
        Output(
            name="CANALS",
            label=tr("Traffic by canal and hour"),
            geometry=TABLE,
            known_by=("canal", "boats", "a_day", "h00"),
        ),
        Output(
            name="MOORINGS",
            label=tr("Ranked moorings"),
            geometry=POINT,
            style="ranked_moorings",
            known_by=("rank", "mooring_id", "calls"),
        ),
    )
    text_outputs = (SUMMARY,)

    def analyse(self, run: Run, job: Job) -> Values:
        """Count the boats, and test the claim."""
        from ...api import check_canal_claim, water_traffic

        traffic = water_traffic(run)
        claim = check_canal_claim(run)
        summary = f"{claim.claim}: {claim.verdict.lower()}. {claim.found}"
        job.feedback.info(summary)
        return {
            "OUTPUT": traffic.waterways,
            "CANALS": traffic.canals,
            "MOORINGS": traffic.moorings,
            "SUMMARY": summary,
        }
