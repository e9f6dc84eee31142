"""The algorithm Repeat run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.running import Running

if TYPE_CHECKING:
    from ...api import Summary


class RepeatRun(Running):
    """Simulates a run again from what its file holds."""

    key = "repeatrun"
    title = tr("Repeat run")
    toolbox_group = groups.RUNS
    help_text = tr(
        "Simulates a run again from its own file: its people, streets, places and settings, and the "
        "recorded answers of any language model. It needs no data, server or key, and gives the same "
        "tables."
    )

    def first_parameters(self) -> list[Parameter]:
        """The run to repeat."""
        return [parameters.run_file()]

    def simulate(self, job: Job) -> Summary:
        """Repeat the run into a new file."""
        from ...api import repeat_run

        return repeat_run(job.text("RUN"), job.text("OUTPUT"), feedback=job.feedback)
