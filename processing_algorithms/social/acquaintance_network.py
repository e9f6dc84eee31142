"""The algorithm Acquaintance network."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import LINE, SUMMARY, Output
from ..shared.job import Job
from ..shared.parameters import Parameter

if TYPE_CHECKING:
    from ...api import Run


class AcquaintanceNetwork(Analysis):
    """Shows who knows whom in a social run."""

    key = "acquaintancenetwork"
    title = tr("Acquaintance network")
    toolbox_group = groups.SOCIAL_LIFE
    help_text = tr(
        "Shows who knows whom in a social run, as lines between homes and as GraphML for Gephi and the "
        "like.\n"
        "With the Temporal Controller on, each line appears when the two first talk."
    )
    outputs = (
        Output(
            name="LINES",
            label=tr("Acquaintances"),
            geometry=LINE,
            style="acquaintance_lines",
            known_by=("agent_a", "agent_b", "conversations"),
        ),
    )
    text_outputs = (SUMMARY,)

    def more_parameters(self) -> list[Parameter]:
        """Where the graph goes."""
        return [parameters.file_output(name="OUTPUT", label=tr("Graph"), file_filter="GraphML (*.graphml)")]

    def analyse(self, run: Run, job: Job) -> Values:
        """Find the acquaintances, write them as a graph, and log a summary."""
        from ...api import acquaintance_network

        network = acquaintance_network(run)
        graph_file = job.text("OUTPUT")
        network.write_graphml(graph_file)
        job.feedback.info(str(network))
        return {"OUTPUT": graph_file, "LINES": network.lines, "SUMMARY": str(network)}
