"""The algorithm Place addresses."""

from dataclasses import replace

from qgis.core import QgsProcessingParameterField

from ...venice_sim_plugin.layers.translation import tr
from ..shared import common_layers, groups, parameters
from ..shared.algorithm import Values
from ..shared.declarations import POINT, SUMMARY, TABLE, Output
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.step import Step

_LABEL_OF_ROLE = {
    "street": tr("Column of the addresses with the street"),
    "number": tr("Column of the addresses with the house number"),
    "address": tr("Column of the addresses with both"),
}


class PlaceAddresses(Step):
    """Gives each row of a register the point of its street and house number."""

    key = "placeaddresses"
    title = tr("Place addresses")
    toolbox_group = groups.STEPS
    help_text = tr(
        "Puts a register that has no coordinates on the map, by the street and house number of each row. "
        "Give it addresses that are located already, or streets with names, or both. Nothing is looked up "
        "online.\n"
        "The column placed_by says how exact each point is, and placed_at which address it rests on. A row "
        "that cannot be placed stays in the output, with no point and the reason in not_placed.\n"
        "Near spellings are only proposed. Save Street spellings as street_names.csv in your assumptions "
        "folder. In its column street, write yes to confirm a proposal, or the right street's name, or no. "
        "Then run this again.\n"
        "Run pipeline does this step by itself."
    )
    inputs = (
        replace(common_layers.REGISTER, help=tr("A table with a street and a number, or with an address.")),
        common_layers.ADDRESSES,
        replace(
            common_layers.NETWORK,
            help=tr("Their names serve for the streets that the addresses lack."),
            optional=True,
        ),
    )
    settings_of = ("placing",)
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Placed register"),
            geometry=POINT,
            style="placed",
            known_by=("placed_by", "placed_at", "not_placed"),
        ),
        Output(
            name="UNPLACED",
            label=tr("Rows not placed"),
            geometry=TABLE,
            known_by=("not_placed",),
            never_has="placed_by",
        ),
        Output(
            name="SPELLINGS",
            label=tr("Street spellings"),
            geometry=TABLE,
            known_by=("spelling", "finding", "proposed", "street"),
        ),
    )
    text_outputs = (SUMMARY,)

    def more_parameters(self) -> list[Parameter]:
        """The columns of the addresses, where they have no usual name."""
        pickers = [
            QgsProcessingParameterField(
                _picker_name(role), label, parentLayerParameterName="ADDRESSES", optional=True
            )
            for role, label in _LABEL_OF_ROLE.items()
        ]
        help_text = tr("If left empty, a column with one of the names in addresses.toml is used.")
        return [parameters.described(picker, help=help_text) for picker in pickers]

    def compute(self, job: Job) -> Values:
        """Place the register."""
        from ...venice_sim_plugin.core.addresses.placing import place_addresses

        picked = {role: job.text(_picker_name(role)) for role in _LABEL_OF_ROLE}
        placement = place_addresses(
            job.tables["REGISTER"],
            job.tables.get("ADDRESSES"),
            network=job.tables.get("NETWORK"),
            fields=job.fields,
            address_fields={role: column for role, column in picked.items() if column},
            settings=job.settings,
            assumptions=job.assumptions,
            feedback=job.feedback,
        )
        return {
            "OUTPUT": placement.register,
            "UNPLACED": placement.unplaced,
            "SPELLINGS": placement.spellings,
            "SUMMARY": str(placement),
        }


def _picker_name(role: str) -> str:
    return f"ADDRESSES_{role.upper()}_FIELD"
