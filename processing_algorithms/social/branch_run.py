"""The algorithm Branch a run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...venice_sim_plugin.core.base.text import DAY_MIN
from ...venice_sim_plugin.core.config.settings import Settings
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.job import Job, means_yes
from ..shared.parameters import Parameter
from ..shared.running import Running

if TYPE_CHECKING:
    from ...api import Summary


class BranchRun(Running):
    """Simulates a social run again, with an intervention at one moment."""

    key = "branchrun"
    title = tr("Branch a run")
    toolbox_group = groups.SOCIAL_LIFE
    help_text = tr(
        "Makes a social run again, with one new thing at one moment. Until that moment the two runs are "
        "the same.\n"
        "If you name a person, the text is an inner voice: a thought that is put into their head. If you "
        "name only a place, the text says what has happened there, such as 'The bakery is on fire'. People "
        "learn of that by seeing it, or by being told.\n"
        "The new run keeps the settings of the old. If a language model chose for its people, tick 'Ask "
        "the server' to put new questions to the server named here. Otherwise the built-in rules answer "
        "them."
    )
    settings_of = ("address",)
    offers_replay_and_estimate = False

    def first_parameters(self) -> list[Parameter]:
        """The run, the moment, and what happens then to a person or a place."""
        return [
            parameters.run_file(),
            parameters.seconds(),
            parameters.text(name="TEXT", label=tr("Text")),
            parameters.agent(optional=True),
            parameters.text(
                name="PLACE",
                label=tr("Place"),
                help=tr("A label or place_id, a room, or 'home of' or 'shop of' an agent_id."),
                optional=True,
            ),
            parameters.whole_number(
                name="MINUTES",
                label=tr("Minutes"),
                default=60,
                least=5,
                most=DAY_MIN - 1,
            ),
            parameters.tick_box(name="CLOSES", label=tr("The state closes the place"), default=True),
            parameters.text(name="THING", label=tr("A thing of the place, such as oven"), optional=True),
            parameters.text(name="THING_STATE", label=tr("Its new state, such as cold"), optional=True),
            parameters.tick_box(
                name="TELL",
                label=tr("The person passes the voice's words on"),
                default=False,
            ),
            parameters.tick_box(name="ASK", label=tr("Ask the server"), default=False),
        ]

    def needs_key(self, settings: Settings, values: Values) -> bool:
        """The key is needed only if the user has ticked Ask the server."""
        return means_yes(values.get("ASK"))

    def simulate(self, job: Job) -> Summary:
        """Write the branch as a new run. Given no server's address, it asks none."""
        from ...api import branch_run

        return branch_run(
            job.text("RUN"),
            job.text("OUTPUT"),
            job.whole_number("SECONDS"),
            job.text("TEXT"),
            agent_id=job.text("AGENT"),
            place=job.text("PLACE"),
            minutes=job.whole_number("MINUTES"),
            closes=job.is_ticked("CLOSES"),
            tell=job.is_ticked("TELL"),
            thing=job.text("THING"),
            thing_state=job.text("THING_STATE"),
            base_url=job.settings.base_url if job.is_ticked("ASK") else "",
            access=job.access,
            feedback=job.feedback,
        )
