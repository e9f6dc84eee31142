"""The algorithm Test connection."""

from ...venice_sim_plugin.core.config.settings import Settings
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.declarations import TextOutput
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.step import Step


class CheckConnection(Step):
    """Finds out whether a language model answers."""

    key = "checkconnection"
    title = tr("Test connection")
    toolbox_group = groups.LANGUAGE_MODELS
    help_text = tr(
        "Puts one short question to each language model that the settings use, and shows the answer, or "
        "says whether the address, the key or the name of the model is at fault. It also lists the server's "
        "models."
    )
    settings_of = ("minds", "authors", "server")
    offers_replay_and_estimate = False
    text_outputs = (
        TextOutput(name="ANSWER", label=tr("Answer")),
        TextOutput(name="MODELS", label=tr("Models")),
    )

    def more_parameters(self) -> list[Parameter]:
        """Whether to list the models in place of asking one."""
        return [
            parameters.tick_box(name="LIST_ONLY", label=tr("Only list the server's models"), default=False)
        ]

    def needs_key(self, settings: Settings, values: Values) -> bool:
        """The server is always asked, whichever mind the settings name."""
        return True

    def compute(self, job: Job) -> Values:
        """Ask the server, and log what it says."""
        from ...api import check_connection, list_models

        if job.is_ticked("LIST_ONLY"):
            models = "\n".join(list_models(job.settings, job.access, job.feedback))
            job.feedback.info(models or tr("The server lists no models."))
            return {"MODELS": models}
        answer = check_connection(job.settings, job.access, job.feedback)
        job.feedback.info(answer)
        return {"ANSWER": answer}
