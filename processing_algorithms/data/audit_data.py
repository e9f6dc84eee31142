from ..shared import parameters as p
from ..shared.base import Values
from ..shared.step import Job, Step


class AuditData(Step):
    """Counts, parish by parish, how many rows have a tenant, a trade, a known home and a street nearby.

    A map of merchants is partly a map of the transcription. Look at this first, so that a gap in the source
    is not read as a quiet quarter. The column gap names what a parish lacks.

    With parish polygons, rows are counted where they lie, and parishes with no rows show too. Without, they
    are counted under the parish that they name.
    """

    key, title, section = "auditdata", "Audit data", "Data"
    inputs = (p.REGISTER, p.NETWORK, p.PARISHES)
    settings = ("audit",)
    outputs = (
        p.Output(
            "OUTPUT", "Completeness by parish", p.POLYGON, "audit", "parish with_tenant near_street gap"
        ),
    )

    def compute(self, job: Job) -> Values:
        from ...api import audit_data

        return {
            "OUTPUT": audit_data(
                job.register(), job.tables["NETWORK"], parishes=job.tables.get("PARISHES"), **job.common
            )
        }
