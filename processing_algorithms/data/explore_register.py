from pathlib import Path

from qgis.core import QgsProcessingParameterFileDestination

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ..shared import parameters as p
from ..shared.base import Values
from ..shared.step import Job, Step

_TABLES = (
    p.Output("OWNERS", "Owners", p.TABLE, "", "owner rows houses shops"),
    p.Output("TRADES", "Trades", p.TABLE, "", "trade category rows"),
    p.Output("NAMESAKES", "Namesakes", p.TABLE, "", "name merchants agent_ids"),
    p.Output("HOMES", "Living at the shop", p.TABLE, "", "home merchants share_of_known"),
)
_MAPS = ("economic", "social", "institutional")


class ExploreRegister(Step):
    """Shows what the register says before anything is simulated: its commonest owners and trades, its
    namesakes, the share of merchants who live at their shop, and maps of its economic, social and
    institutional uses.

    The report is one web page of charts and maps. The full tables and the maps' layers come with it.
    """

    key, title, section = "exploreregister", "Explore register", "Data"
    inputs = (p.REGISTER,)
    settings = ("merchants",)
    outputs = (
        *_TABLES,
        *(
            p.Output(name.upper(), f"The {name} city", p.POINT, name, "row_id group synthetic")
            for name in _MAPS
        ),
    )

    def more_parameters(self) -> list[p.Parameter]:
        return [QgsProcessingParameterFileDestination("OUTPUT", "Report", "HTML files (*.html)")]

    def compute(self, job: Job) -> Values:
        require_packages("matplotlib")
        from ...api import explore_register
        from ...venice_sim_plugin.core.reports.exploration_page import write_exploration

        register = job.register()
        found = explore_register(register, **job.common)
        write_exploration(found, register, job.settings.preset, Path(job.texts["OUTPUT"]))
        tables = {table.name: getattr(found, table.name.lower()) for table in _TABLES}
        maps = {name.upper(): points for name, points in found.maps.items()}
        return {"OUTPUT": job.texts["OUTPUT"]} | tables | maps
