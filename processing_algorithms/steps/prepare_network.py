from qgis.core import QgsProcessingParameterField

from ..shared import parameters as p
from ..shared.base import Values
from ..shared.step import Job, Step


class PrepareNetwork(Step):
    """Mends a layer of streets and ferries, and reports whether every street can be reached.

    Lines join only where they share a vertex. A ferry can be boarded only where it shares one with a street:
    those points are the landings.

    In a network that is in pieces, a line that ends just short of another is drawn on to it. The Repairs
    output has a point for each change.

    A component is a set of streets between which one can walk or take an allowed ferry. If there are several,
    all but the largest are outlined as Islands. Join them with a bridge or a ferry, or accept that their
    people stay where they are.
    """

    key, title = "preparenetwork", "Prepare network"
    inputs = (p.NETWORK,)
    settings = ("network", "repair")
    outputs = (
        p.Output("OUTPUT", "Network", p.LINE, "network", "line_id means length_m component"),
        p.Output("LANDINGS", "Ferry landings", p.POINT, "landings", "component rides"),
        p.Output("COMPONENTS", "Components", p.TABLE, "", "component lines length_m share"),
        p.Output("REPAIRS", "Repairs", p.POINT, "repairs", "change line_id joined_to"),
        p.Output("ISLANDS", "Islands", p.POLYGON, "islands", "component lines length_m share"),
        p.LEFT_OUT,
    )

    def more_parameters(self) -> list[p.Parameter]:
        return [
            QgsProcessingParameterField(
                "TYPE_FIELD", "Column that marks ferries", "Type", "NETWORK", optional=True
            )
        ]

    def compute(self, job: Job) -> Values:
        from ...api import prepare_network

        column = job.texts["TYPE_FIELD"]
        result = prepare_network(
            job.tables["NETWORK"], type_field=None if column == "Type" else column, **job.common
        )
        return {
            "OUTPUT": result.lines,
            "LANDINGS": result.landings,
            "COMPONENTS": result.components,
            "REPAIRS": result.repairs,
            "ISLANDS": result.islands,
            "LEFT_OUT": result.left_out,
        }
