from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterFileDestination, QgsProcessingParameterString

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ..shared import parameters as p
from ..shared.analysing import Analysis
from ..shared.base import Values
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Run


class SpreadOfNews(Analysis):
    """Maps where each person learnt a piece of news, with an arrow from where their source had, and charts
    how many knew it when. Each knower's whole chain of sources is in the field chain.

    With the Temporal Controller on, the map fills in as the news spreads.
    """

    key, title, section = "spreadofnews", "Spread of news", "Social life"
    outputs = (
        p.Output("CHAINS", "Who told whom", p.LINE, "chains", "agent_id item_id steps chain"),
        p.Output("KNOWERS", "Knowers", p.POINT, "knowers", "agent_id item_id steps chain"),
        p.Output("CURVE", "Knowers through time", p.TABLE, "", "item_id time_s knowers", by_default=False),
    )
    texts_out = ("SUMMARY",)

    def first_parameters(self) -> list[p.Parameter]:
        item = QgsProcessingParameterString("ITEM", "Only this news", optional=True)
        return [p.run_file(), p.described(item, "Its name in the scenario.")]

    def more_parameters(self) -> list[p.Parameter]:
        return [QgsProcessingParameterFileDestination("OUTPUT", "Chart", "PNG (*.png)")]

    def analyse(self, run: Run, job: Job) -> Values:
        require_packages("matplotlib")
        from ...api import spread_of_news
        from ...venice_sim_plugin.core.reports.social_charts import write_curve

        found = spread_of_news(run, job.texts["ITEM"])
        write_curve(found, run, Path(job.texts["OUTPUT"]))
        job.feedback.info(str(found))
        tables = {each.name: getattr(found, each.name.lower()) for each in self.outputs}
        return tables | {"OUTPUT": job.texts["OUTPUT"], "SUMMARY": str(found)}
