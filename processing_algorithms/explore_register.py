from pathlib import Path

from qgis.core import QgsProcessingParameterFileDestination

from ..venice_sim_plugin.core.dependencies import require_packages
from . import parameters as p
from .base import Values
from .step import Job, Step

_TABLES = {"owners": "Owners", "trades": "Trades", "namesakes": "Namesakes", "homes": "Living at the shop"}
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
        *(p.Output(name.upper(), label, p.TABLE, "") for name, label in _TABLES.items()),
        *(p.Output(name.upper(), f"The {name} city", p.POINT, name) for name in _MAPS),
    )

    def more_parameters(self) -> list[p.Parameter]:
        return [QgsProcessingParameterFileDestination("OUTPUT", "Report", "HTML files (*.html)")]

    def compute(self, job: Job) -> Values:
        require_packages("matplotlib")
        from ..api import explore_register
        from ..venice_sim_plugin.core.results.exploration_page import write_exploration

        register = job.register()
        found = explore_register(register, **job.common)
        write_exploration(found, register, job.settings.preset, Path(job.texts["OUTPUT"]))
        tables = {name: getattr(found, name) for name in _TABLES} | found.maps
        return {"OUTPUT": job.texts["OUTPUT"]} | {name.upper(): table for name, table in tables.items()}
