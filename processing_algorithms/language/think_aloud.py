from ..shared import parameters as p
from ..shared.base import Values
from ..shared.step import Job, Step


class ThinkAloud(Step):
    """Asks a language model what one person of a run is thinking at one moment.

    The thought is shown in the log. The run is not changed.
    """

    key, title, section = "thinkaloud", "Ask for a thought", "Language models"
    inputs, settings = (), ("minds", "server")
    texts_out = ("THOUGHT", "SOURCES")
    always_asks, whole_job = True, False

    def first_parameters(self) -> list[p.Parameter]:
        return [p.run_file(), p.agent(), p.seconds()]

    def compute(self, job: Job) -> Values:
        from ...api import read_run, think_aloud

        moment = read_run(job.texts["RUN"]), job.texts["AGENT"], job.whole("SECONDS")
        thought, sources = think_aloud(*moment, access=job.access, **job.common)
        job.feedback.info(thought)
        return {"THOUGHT": thought, "SOURCES": sources}
