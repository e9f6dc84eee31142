"""The algorithm Spread of news."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import LINE, POINT, SUMMARY, TABLE, Output
from ..shared.job import Job
from ..shared.parameters import Parameter

if TYPE_CHECKING:
    from ...api import Run


class SpreadOfNews(Analysis):
    """Traces who learnt a piece of news from whom, where and when."""

    key = "spreadofnews"
    title = tr("Spread of news")
    toolbox_group = groups.SOCIAL_LIFE
    help_text = tr(
        "Maps where each person learnt a piece of news, with an arrow from the spot where their informant "
        "had learnt it, and charts how many knew it at each time. The column chain lists everyone through "
        "whom it reached them.\n"
        "With the Temporal Controller on, the map fills in as the news spreads. The chart is saved as PNG, "
        "PDF or SVG, by the ending of its name."
    )
    outputs = (
        Output(
            name="CHAINS",
            label=tr("Who told whom"),
            geometry=LINE,
            style="chains",
            known_by=("agent_id", "item_id", "steps", "chain"),
        ),
        Output(
            name="KNOWERS",
            label=tr("Knowers"),
            geometry=POINT,
            style="knowers",
            known_by=("agent_id", "item_id", "steps", "chain"),
        ),
        Output(
            name="CURVE",
            label=tr("Knowers through time"),
            geometry=TABLE,
            known_by=("item_id", "time_s", "knowers"),
            by_default=False,
        ),
    )
    text_outputs = (SUMMARY,)

    def first_parameters(self) -> list[Parameter]:
        """The run, and which news to trace."""
        return [
            parameters.run_file(),
            parameters.text(
                name="ITEM",
                label=tr("Only this news"),
                help=tr("Its name in the scenario, or in the run's table items."),
                optional=True,
            ),
        ]

    def more_parameters(self) -> list[Parameter]:
        """Where the chart goes."""
        return [parameters.chart_output()]

    def analyse(self, run: Run, job: Job) -> Values:
        """Trace the news, draw the chart, and log a summary."""
        require_packages("matplotlib")
        from ...api import spread_of_news
        from ...venice_sim_plugin.core.reports.spread_chart import write_curve

        spread = spread_of_news(run, job.text("ITEM"))
        chart = job.text("OUTPUT")
        write_curve(spread, run, Path(chart))
        job.feedback.info(str(spread))
        return {
            "CHAINS": spread.chains,
            "KNOWERS": spread.knowers,
            "CURVE": spread.curve,
            "OUTPUT": chart,
            "SUMMARY": str(spread),
        }
