"""The algorithm Explore register."""

from pathlib import Path

from ...venice_sim_plugin.core.base.dependencies import require_packages
from ...venice_sim_plugin.layers.translation import tr
from ..shared import common_layers, groups, parameters
from ..shared.algorithm import Values
from ..shared.declarations import POINT, TABLE, Output
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.step import Step


class ExploreRegister(Step):
    """Describes the register itself, in a web page, tables and maps."""

    key = "exploreregister"
    title = tr("Explore register")
    toolbox_group = groups.DATA
    help_text = tr(
        "Shows what the register says before anything is simulated: its commonest owners and trades, its "
        "namesakes, the share of merchants who live at their shop, and maps of its economic, social and "
        "institutional uses.\n"
        "The report is one web page of charts and maps. The full tables and the maps' layers come with it."
    )
    inputs = (common_layers.REGISTER,)
    settings_of = ("merchants",)
    outputs = (
        Output(
            name="OWNERS",
            label=tr("Owners"),
            geometry=TABLE,
            known_by=("owner", "rows", "houses", "shops"),
        ),
        Output(
            name="TRADES",
            label=tr("Trades"),
            geometry=TABLE,
            known_by=("trade", "category", "rows"),
        ),
        Output(
            name="NAMESAKES",
            label=tr("Namesakes"),
            geometry=TABLE,
            known_by=("name", "merchants", "agent_ids"),
        ),
        Output(
            name="HOMES",
            label=tr("Living at the shop"),
            geometry=TABLE,
            known_by=("home", "merchants", "share_of_known"),
        ),
        Output(
            name="ECONOMIC",
            label=tr("The economic city"),
            geometry=POINT,
            style="economic",
            known_by=("row_id", "group", "synthetic"),
        ),
        Output(
            name="SOCIAL",
            label=tr("The social city"),
            geometry=POINT,
            style="social",
            known_by=("row_id", "group", "synthetic"),
        ),
        Output(
            name="INSTITUTIONAL",
            label=tr("The institutional city"),
            geometry=POINT,
            style="institutional",
            known_by=("row_id", "group", "synthetic"),
        ),
    )

    def more_parameters(self) -> list[Parameter]:
        """Where the web page goes."""
        return [parameters.report_output()]

    def compute(self, job: Job) -> Values:
        """Count what the register holds, and write the page."""
        require_packages("matplotlib")
        from ...api import explore_register
        from ...venice_sim_plugin.core.reports.exploration_page import write_exploration

        register = job.read_register()
        exploration = explore_register(
            register, settings=job.settings, assumptions=job.assumptions, feedback=job.feedback
        )
        page = job.text("OUTPUT")
        write_exploration(exploration, register, job.settings.method.identity.name, Path(page))
        return {
            "OUTPUT": page,
            "OWNERS": exploration.owners,
            "TRADES": exploration.trades,
            "NAMESAKES": exploration.namesakes,
            "HOMES": exploration.homes,
            "ECONOMIC": exploration.maps["economic"],
            "SOCIAL": exploration.maps["social"],
            "INSTITUTIONAL": exploration.maps["institutional"],
        }
