"""The algorithm Cite run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import TextOutput
from ..shared.job import Job
from ..shared.parameters import Parameter

if TYPE_CHECKING:
    from ...api import Run


class CiteRun(Analysis):
    """Writes what an article needs in order to cite a run."""

    key = "citerun"
    title = tr("Cite run")
    toolbox_group = groups.EXPORTS
    help_text = tr(
        "Writes a methods paragraph to paste into an article, and references for the software, the study "
        "that it follows, the data and the run, as text and as BibTeX.\n"
        "Square brackets mark what only you can fill in. A name that ends in .bib gives the BibTeX alone."
    )
    text_outputs = (
        TextOutput(name="METHODS", label=tr("Methods paragraph")),
        TextOutput(name="TEXT", label=tr("References")),
        TextOutput(name="BIBTEX", label=tr("References as BibTeX")),
    )

    def more_parameters(self) -> list[Parameter]:
        """Where the web page or the BibTeX goes."""
        file_filter = "HTML files (*.html);;BibTeX (*.bib)"
        return [parameters.file_output(name="OUTPUT", label=tr("Citation"), file_filter=file_filter)]

    def analyse(self, run: Run, job: Job) -> Values:
        """Write the file, and give its parts as texts too."""
        from ...venice_sim_plugin.core.reports.citation import write_citation

        file = job.text("OUTPUT")
        citation = write_citation(run, file)
        return {"OUTPUT": file, "METHODS": citation.methods, "TEXT": citation.text, "BIBTEX": citation.bibtex}
