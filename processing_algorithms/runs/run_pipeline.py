from __future__ import annotations

from typing import TYPE_CHECKING

from ..shared import parameters as p
from ..shared.running import PIPELINE_INPUTS, PIPELINE_STEPS, Running
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Summary


class RunPipeline(Running):
    """Does every step at once: from a register and streets to a day on the map.

    Choose a data folder, or layers. A layer takes the place of the folder's file. With neither, it uses the
    data fetched by Download data or, failing that, a synthetic sample city.

    The run appears on the map, and the Venice Sim panel plays it. A temporary run file is kept only if you
    save the project or export the run.
    """

    key, title, section = "runpipeline", "Run pipeline", "Whole runs"
    inputs = PIPELINE_INPUTS
    settings = PIPELINE_STEPS

    def first_parameters(self) -> list[p.Parameter]:
        return [p.data_folder()]

    def simulate(self, job: Job) -> Summary:
        from ...api import run

        layers = {name.lower(): table for name, table in job.tables.items()}
        return run(
            job.texts["OUTPUT"],
            data=job.texts["DATA"],
            fields=job.fields,
            access=job.access,
            **layers,
            **job.common,
        )
