"""The algorithm Prepare waterways."""

from dataclasses import replace

from ...venice_sim_plugin.layers import fitting
from ...venice_sim_plugin.layers.translation import tr
from ..shared import common_layers, groups
from ..shared.algorithm import Values
from ..shared.declarations import LINE, POINT, Input, Output
from ..shared.job import Job
from ..shared.step import Step


class PrepareWaterways(Step):
    """Finds the lines that boats follow, and their moorings."""

    key = "preparewaterways"
    title = tr("Prepare waterways")
    toolbox_group = groups.STEPS
    help_text = tr(
        "Draws a line along the middle of the water between the islands, or takes your own lines, and finds "
        "where a street or a door meets the water.\n"
        "If the network is a layer from OpenStreetMap, its rivers and canals serve as those lines.\n"
        "A run with boats does this by itself. Use this step to look at the result, or to edit it: delete a "
        "modern canal, draw one that has been filled in, and give the lines to the run as your own."
    )
    inputs = (
        common_layers.NETWORK,
        replace(common_layers.LAND, help=tr("Islands, between which the waterways run.")),
        replace(common_layers.WATERWAYS, fit=fitting.UNPREPARED_WATERWAYS),
        common_layers.CANALS,
        Input(
            name="HOUSES",
            label=tr("Houses and shops"),
            geometry=POINT,
            help=tr("Points, such as the register's. Each that stands by the water gets a water door."),
            optional=True,
            fit=fitting.REGISTER_POINTS,
        ),
    )
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Waterways"),
            geometry=LINE,
            style="waterways",
            known_by=("waterway_id", "name", "width_m"),
        ),
        Output(
            name="MOORINGS",
            label=tr("Moorings"),
            geometry=POINT,
            style="moorings",
            known_by=("mooring_id", "kind", "waterway_id"),
        ),
    )

    def compute(self, job: Job) -> Values:
        """Find the waterways and the moorings."""
        from ...api import prepare_waterways

        water = prepare_waterways(
            job.tables["NETWORK"],
            land=job.tables.get("LAND"),
            lines=job.tables.get("WATERWAYS"),
            canals=job.tables.get("CANALS"),
            doors=job.tables.get("HOUSES"),
            assumptions=job.assumptions,
            feedback=job.feedback,
        )
        return {"OUTPUT": water.lines, "MOORINGS": water.moorings}
