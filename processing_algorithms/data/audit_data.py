"""The algorithm Audit data."""

from ...venice_sim_plugin.layers.translation import tr
from ..shared import common_layers, groups
from ..shared.algorithm import Values
from ..shared.declarations import POLYGON, Output
from ..shared.job import Job
from ..shared.step import Step


class AuditData(Step):
    """Measures how complete the register is in each parish."""

    key = "auditdata"
    title = tr("Audit data")
    toolbox_group = groups.DATA
    help_text = tr(
        "Counts, parish by parish, how many rows have a tenant, a trade, a known home and a street nearby.\n"
        "A map of merchants is partly a map of the transcription. Look at this first, so that a gap in the "
        "source is not read as a quiet quarter. The column gap names what a parish lacks.\n"
        "With parish polygons, rows are counted where they lie, and parishes with no rows show too. "
        "Without, they are counted under the parish that they name."
    )
    inputs = (common_layers.REGISTER, common_layers.NETWORK, common_layers.PARISHES)
    settings_of = ("audit",)
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Completeness by parish"),
            geometry=POLYGON,
            style="audit",
            known_by=("parish", "with_tenant", "near_street", "gap"),
        ),
    )

    def compute(self, job: Job) -> Values:
        """Count what each parish's rows have and lack."""
        from ...api import audit_data

        completeness = audit_data(
            job.read_register(),
            job.tables["NETWORK"],
            parishes=job.tables.get("PARISHES"),
            settings=job.settings,
            assumptions=job.assumptions,
            feedback=job.feedback,
        )
        return {"OUTPUT": completeness}
