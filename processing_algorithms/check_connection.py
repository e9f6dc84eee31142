from .base import Values
from .step import Job, Step


class CheckConnection(Step):
    """Puts one short question to each language model that the settings use, and shows the answer, or says
    whether the address, the key or the name of the model is at fault.
    """

    key, title, section = "checkconnection", "Test connection", "Language models"
    inputs, settings = (), ("minds", "authors", "server")
    texts_out = ("ANSWER",)
    always_asks, whole_job = True, False

    def compute(self, job: Job) -> Values:
        from ..api import check_connection

        job.feedback.info(answer := check_connection(job.settings, job.access, job.feedback))
        return {"ANSWER": answer}
