"""The algorithm Ask for a thought."""

from ...venice_sim_plugin.core.config.settings import Settings
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.declarations import TextOutput
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.step import Step


class ThinkAloud(Step):
    """Asks a language model for one person's thought."""

    key = "thinkaloud"
    title = tr("Ask for a thought")
    toolbox_group = groups.LANGUAGE_MODELS
    help_text = tr(
        "Asks a language model what one person of a run is thinking at one moment.\n"
        "The thought is shown in the log. The run is not changed."
    )
    settings_of = ("minds", "server")
    offers_replay_and_estimate = False
    text_outputs = (
        TextOutput(name="THOUGHT", label=tr("Thought")),
        TextOutput(name="SOURCES", label=tr("Sources")),
    )

    def first_parameters(self) -> list[Parameter]:
        """The run, the person and the moment."""
        return [parameters.run_file(), parameters.agent(), parameters.seconds()]

    def needs_key(self, settings: Settings, values: Values) -> bool:
        """The server is always asked, whichever mind the settings name."""
        return True

    def compute(self, job: Job) -> Values:
        """Ask for the thought, and log it."""
        from ...api import read_run, think_aloud

        thought, sources = think_aloud(
            read_run(job.text("RUN")),
            job.text("AGENT"),
            job.whole_number("SECONDS"),
            settings=job.settings,
            assumptions=job.assumptions,
            access=job.access,
            feedback=job.feedback,
        )
        job.feedback.info(thought)
        return {"THOUGHT": thought, "SOURCES": sources}
