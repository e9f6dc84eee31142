from qgis.core import QgsProcessingParameterString

from ..shared import parameters as p
from ..shared.base import Values
from ..shared.step import Job, Step


class Interview(Step):
    """Puts a question to one person of a social run, at one moment, and shows the memories that were used.

    The rules answer by quoting memories. With a language mind, the model answers. The run is not changed.
    """

    key, title, section = "interview", "Interview", "Social life"
    inputs, settings = (), ("minds", "server")
    whole_job = False
    texts_out = ("ANSWER", "MEMORIES")

    def first_parameters(self) -> list[p.Parameter]:
        return [p.run_file(), p.agent(), p.seconds(), QgsProcessingParameterString("QUESTION", "Question")]

    def compute(self, job: Job) -> Values:
        from ...api import interview, read_run

        texts = job.texts
        moment = read_run(texts["RUN"]), texts["AGENT"], job.whole("SECONDS")
        found = interview(*moment, texts["QUESTION"], access=job.access, **job.common)
        job.feedback.info(f"{found.answer}\n\nMemories used, with relevance by {found.relevance_by}:")
        job.feedback.info("\n".join(f"{row.memory_id}. {row.text}" for row in found.memories.itertuples()))
        return {"ANSWER": found.answer, "MEMORIES": found.memories.to_json(orient="records")}
