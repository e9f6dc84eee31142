from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import (
    QgsProcessingParameterBoolean,
    QgsProcessingParameterNumber,
    QgsProcessingParameterString,
)

from ..shared import parameters as p
from ..shared.running import Running
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Summary


class BranchRun(Running):
    """Runs a social run again with something new from one moment on. All before that stays the same.

    Name a person, and the text is their inner voice. Otherwise it is the new state of the place, such as
    "The bakery is on fire", which people learn by seeing or hearing it.

    The branch keeps the run's own settings. If it has language minds, tick "Ask the server" to put new
    questions to the server named here; otherwise the rules answer them.
    """

    key, title, section = "branchrun", "Branch a run", "Social life"
    inputs, settings = (), ("address",)
    whole_job = False

    def asks(self, values: dict[str, object]) -> bool:
        return str(values.get("ASK")).lower() in ("true", "1")

    def first_parameters(self) -> list[p.Parameter]:
        place = QgsProcessingParameterString("PLACE", "Place", optional=True)
        return [
            p.run_file(),
            p.seconds(),
            QgsProcessingParameterString("TEXT", "Text"),
            p.agent(optional=True),
            p.described(place, "A label or place_id, a room, or 'home of' or 'shop of' an agent_id."),
            QgsProcessingParameterNumber("MINUTES", "Minutes", defaultValue=60, minValue=5, maxValue=1439),
            QgsProcessingParameterBoolean("CLOSES", "The state closes the place", True),
            QgsProcessingParameterBoolean("TELL", "The person passes the voice's words on", False),
            QgsProcessingParameterBoolean("ASK", "Ask the server", False),
        ]

    def simulate(self, job: Job) -> Summary:
        from ...api import branch_run

        texts = job.texts
        return branch_run(
            texts["RUN"],
            texts["OUTPUT"],
            job.whole("SECONDS"),
            texts["TEXT"],
            agent_id=texts["AGENT"],
            place=texts["PLACE"],
            minutes=job.whole("MINUTES"),
            closes=job.flag("CLOSES"),
            tell=job.flag("TELL"),
            base_url=job.settings.base_url * job.flag("ASK"),
            access=job.access,
            feedback=job.feedback,
        )
