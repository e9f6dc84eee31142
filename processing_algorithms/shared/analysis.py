"""The base of the algorithms that read a run, and turn it into layers, tables, charts or pages."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import parameters
from .algorithm import Values
from .job import Job
from .parameters import Parameter
from .step import Step

if TYPE_CHECKING:
    from ...api import Run


class Analysis(Step):
    """A step that starts from a run file. evidence/place_visits.py is the smallest, and the one to copy.

    A subclass declares its `outputs`, and fills in `analyse`. To ask the user for more than the run, it also
    fills in `more_parameters`, or declares `inputs`.
    """

    def analyse(self, run: Run, job: Job) -> Values:
        """Return a data frame for each of `outputs`, and any other results, by their names.

        An output with geometry takes a GeoDataFrame that has a coordinate system.
        """
        raise NotImplementedError

    def first_parameters(self) -> list[Parameter]:
        """The run file. A subclass that lists other parameters here must list this one too."""
        return [parameters.run_file()]

    def compute(self, job: Job) -> Values:
        """Open the run, hand it to `analyse`, and mark each output with whether the city is invented."""
        from ...api import read_run

        run = read_run(job.text("RUN"))
        results = self.analyse(run, job)
        for output in self.outputs:
            results[output.name] = results[output.name].assign(synthetic=run.synthetic)
        return results
