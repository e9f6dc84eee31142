"""The algorithm Run pipeline."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.pipeline import PIPELINE_INPUTS, PIPELINE_STEPS
from ..shared.running import Running

if TYPE_CHECKING:
    from ...api import Summary


class RunPipeline(Running):
    """Goes from a register and streets to a run, in one algorithm."""

    key = "runpipeline"
    title = tr("Run pipeline")
    toolbox_group = groups.RUNS
    help_text = tr(
        "Does every step at once: from a register and streets to a day on the map.\n"
        "Choose a data folder, or layers. A layer takes the place of the folder's file. If you name no "
        "folder, it uses the one loaded in the project, or else the data fetched by Download data or, "
        "failing that, a synthetic sample city.\n"
        "The run appears on the map, and the Venice Sim panel plays it. A temporary run file is kept only "
        "if you save the project or export the run."
    )
    inputs = PIPELINE_INPUTS
    settings_of = PIPELINE_STEPS

    def first_parameters(self) -> list[Parameter]:
        """The folder that supplies whatever is not given as a layer."""
        return [parameters.data_folder()]

    def simulate(self, job: Job) -> Summary:
        """Do every step, and write the run."""
        from ...api import run

        return run(
            job.text("OUTPUT"),
            data=job.text("DATA"),
            fields=job.fields,
            settings=job.settings,
            assumptions=job.assumptions,
            access=job.access,
            feedback=job.feedback,
            reuse=True,
            **job.tables_by_role(),
        )
