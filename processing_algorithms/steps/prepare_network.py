"""The algorithm Prepare network."""

from dataclasses import replace

from qgis.core import QgsProcessingParameterField

from ...venice_sim_plugin.layers import fitting
from ...venice_sim_plugin.layers.translation import tr
from ..shared import common_layers, groups
from ..shared.algorithm import Values
from ..shared.declarations import LINE, POINT, POLYGON, TABLE, Output
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.step import Step

_USUAL_TYPE_COLUMN = "Type"


class PrepareNetwork(Step):
    """Mends the streets and ferries, and finds the parts that are cut off."""

    key = "preparenetwork"
    title = tr("Prepare network")
    toolbox_group = groups.STEPS
    help_text = tr(
        "Mends a layer of streets and ferries, and reports whether every street can be reached.\n"
        "If the lines have OpenStreetMap's tags, those say what is a street or a ferry, by the assumptions "
        "file street_tags.csv. Rails, rivers, walls and lines that are drawn twice are listed as left out.\n"
        "Lines join only where they share a vertex. A ferry can be boarded only where it shares one with a "
        "street: those points are the landings.\n"
        "In a network that is in pieces, a line that ends just short of another is drawn on to it. The "
        "Repairs output has a point for each change.\n"
        "A component is a set of streets between which one can walk or take an allowed ferry. If there are "
        "several, all but the largest are outlined as Islands. Join them with a bridge or a ferry, or "
        "accept that their people stay where they are."
    )
    inputs = (replace(common_layers.NETWORK, fit=fitting.UNPREPARED_NETWORK),)
    settings_of = ("network", "repair")
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Network"),
            geometry=LINE,
            style="network",
            known_by=("line_id", "means", "length_m", "component"),
        ),
        Output(
            name="LANDINGS",
            label=tr("Ferry landings"),
            geometry=POINT,
            style="landings",
            known_by=("component", "rides"),
        ),
        Output(
            name="COMPONENTS",
            label=tr("Components"),
            geometry=TABLE,
            known_by=("component", "lines", "length_m", "share"),
        ),
        Output(
            name="REPAIRS",
            label=tr("Repairs"),
            geometry=POINT,
            style="repairs",
            known_by=("change", "line_id", "joined_to"),
        ),
        Output(
            name="ISLANDS",
            label=tr("Islands"),
            geometry=POLYGON,
            style="islands",
            known_by=("component", "lines", "length_m", "share"),
        ),
        common_layers.LEFT_OUT,
    )

    def more_parameters(self) -> list[Parameter]:
        """The column that tells ferries from streets."""
        return [
            QgsProcessingParameterField(
                "TYPE_FIELD",
                tr("Column that marks ferries"),
                defaultValue=_USUAL_TYPE_COLUMN,
                parentLayerParameterName="NETWORK",
                optional=True,
            )
        ]

    def compute(self, job: Job) -> Values:
        """Prepare the network."""
        from ...api import prepare_network

        # A picker that is left at its guess chooses nothing, so the layer need not have that column.
        picked = job.text("TYPE_FIELD")
        type_field = None if picked == _USUAL_TYPE_COLUMN else picked
        network = prepare_network(
            job.tables["NETWORK"],
            type_field=type_field,
            settings=job.settings,
            assumptions=job.assumptions,
            feedback=job.feedback,
        )
        return {
            "OUTPUT": network.lines,
            "LANDINGS": network.landings,
            "COMPONENTS": network.components,
            "REPAIRS": network.repairs,
            "ISLANDS": network.islands,
            "LEFT_OUT": network.left_out,
        }
