"""What the algorithms that turn a run into layers share."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from . import parameters as p
from .base import Values
from .step import Job, Step

if TYPE_CHECKING:
    from ...api import Run


class Analysis(Step):
    section = "Evidence"
    inputs: ClassVar[tuple[p.Input, ...]] = ()
    settings = ()

    def first_parameters(self) -> list[p.Parameter]:
        return [p.run_file()]

    def analyse(self, run: Run, job: Job) -> Values:
        raise NotImplementedError

    def compute(self, job: Job) -> Values:
        from ...api import read_run

        return self.analyse(read_run(job.texts["RUN"]), job)
