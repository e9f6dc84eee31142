"""The algorithm List occupations."""

from ...venice_sim_plugin.core.config.occupation_file import OCCUPATIONS_FILE
from ...venice_sim_plugin.layers.translation import tr
from ..shared import common_layers, groups, parameters
from ..shared.algorithm import Values
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.step import Step


class ListOccupations(Step):
    """Lists the occupations that are not known, as a table for the user to fill in."""

    key = "listoccupations"
    title = tr("List occupations")
    toolbox_group = groups.DATA
    help_text = tr(
        "Lists the register's unknown occupations, commonest first, with suggestions.\n"
        "Open the table in a spreadsheet. For each occupation, say which known one it means, or give its "
        "work (shop, elsewhere, home or none) and an English name. Save the table as occupations.csv in your "
        "assumptions folder. Listing again keeps what you have filled in."
    )
    inputs = (common_layers.REGISTER,)
    file_kind = OCCUPATIONS_FILE  # the table may replace an earlier list, and no other CSV file

    def more_parameters(self) -> list[Parameter]:
        """Which occupations are listed, and where the table goes."""
        return [
            parameters.tick_box(
                name="KNOWN_TOO", label=tr("Also list the known ones, with how each was read"), default=False
            ),
            parameters.file_output(name="OUTPUT", label=tr("Occupations"), file_filter="CSV (*.csv)"),
        ]

    def compute(self, job: Job) -> Values:
        """Count the occupations, and write the table."""
        from ...venice_sim_plugin.core.register.occupation_list import list_occupations, write_occupations

        table = list_occupations(
            job.read_register(),
            known_too=job.is_ticked("KNOWN_TOO"),
            assumptions=job.assumptions,
            feedback=job.feedback,
        )
        return {"OUTPUT": str(write_occupations(table, job.text("OUTPUT")))}
