"""The algorithm Interview."""

from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.declarations import TextOutput
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.step import Step


class Interview(Step):
    """Puts a question to one person of a social run."""

    key = "interview"
    title = tr("Interview")
    toolbox_group = groups.SOCIAL_LIFE
    help_text = tr(
        "Puts a question to one person of a social run, at one moment, and shows the memories on which the "
        "answer draws. The run is not changed.\n"
        "The built-in rules answer by quoting those memories. If you choose a language model as the mind, "
        "it words the answer."
    )
    settings_of = ("minds", "server")
    offers_replay_and_estimate = False
    text_outputs = (
        TextOutput(name="ANSWER", label=tr("Answer")),
        TextOutput(name="MEMORIES", label=tr("Memories")),
    )

    def first_parameters(self) -> list[Parameter]:
        """The run, the person, the moment and the question."""
        return [
            parameters.run_file(),
            parameters.agent(),
            parameters.seconds(),
            parameters.text(name="QUESTION", label=tr("Question")),
        ]

    def compute(self, job: Job) -> Values:
        """Ask the question, and log the answer with the memories behind it. Those are returned as JSON."""
        from ...api import interview, read_run

        reply = interview(
            read_run(job.text("RUN")),
            job.text("AGENT"),
            job.whole_number("SECONDS"),
            job.text("QUESTION"),
            settings=job.settings,
            assumptions=job.assumptions,
            access=job.access,
            feedback=job.feedback,
        )
        heading = tr("Memories used, with relevance by {method}:").format(method=reply.relevance_by)
        job.feedback.info(f"{reply.answer}\n\n{heading}")
        lines = [f"{memory.memory_id}. {memory.text}" for memory in reply.memories.itertuples()]
        job.feedback.info("\n".join(lines))
        return {"ANSWER": reply.answer, "MEMORIES": reply.memories.to_json(orient="records")}
