"""The algorithm List people and rows."""

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.declarations import POINT, Output
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.pipeline import PIPELINE_INPUTS
from ..shared.step import Step


class ListPeople(Step):
    """Lists everyone who could take part in a run. The dock chooses people from these lists."""

    key = "listpeople"
    title = tr("List people and rows")
    toolbox_group = groups.DATA
    help_text = tr(
        "Reads the data as Run pipeline does, with your corrections, and stops before the simulation.\n"
        "It gives everyone of the population at their home, and each row of the register with what became "
        "of it."
    )
    inputs = PIPELINE_INPUTS
    settings_of = ("placing", "repair", "merchants", "places")
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("People to choose from"),
            geometry=POINT,
            style="agents",
            known_by=("agent_id", "source_rows", "household_id", "relation"),
            never_has="evidence",  # which merchants and personas have
        ),
        Output(
            name="ROWS",
            label=tr("Rows, and what became of them"),
            geometry=POINT,
            style="register",
            known_by=("row_id", "function", "fate"),
        ),
    )

    def first_parameters(self) -> list[Parameter]:
        """The folder that supplies whatever is not given as a layer."""
        return [parameters.data_folder()]

    def compute(self, job: Job) -> Values:
        """Read the data, and list the population and the register's rows."""
        from ...venice_sim_plugin.core.workflows.roll_call import call_roll

        roll = call_roll(job.text("DATA"), job.tables_by_role(), job.fields, job.run_context())
        return {"OUTPUT": roll.people, "ROWS": roll.rows}
