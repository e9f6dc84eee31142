from __future__ import annotations

from typing import TYPE_CHECKING

from ..shared import parameters as p
from ..shared.running import Running
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Summary


class RepeatRun(Running):
    """Simulates a run again from its own file: its people, streets, places and settings, and the recorded
    answers of any language model. It needs no data, server or key, and gives the same tables.
    """

    key, title, section = "repeatrun", "Repeat run", "Whole runs"
    inputs, settings = (), ()

    def first_parameters(self) -> list[p.Parameter]:
        return [p.run_file()]

    def simulate(self, job: Job) -> Summary:
        from ...api import repeat_run

        return repeat_run(job.texts["RUN"], job.texts["OUTPUT"], feedback=job.feedback)
