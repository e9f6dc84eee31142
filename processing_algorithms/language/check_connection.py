from qgis.core import QgsProcessingParameterBoolean

from ..shared import parameters as p
from ..shared.base import Values
from ..shared.step import Job, Step


class CheckConnection(Step):
    """Puts one short question to each language model that the settings use, and shows the answer, or says
    whether the address, the key or the name of the model is at fault. It also lists the server's models.
    """

    key, title, section = "checkconnection", "Test connection", "Language models"
    inputs, settings = (), ("minds", "authors", "server")
    texts_out = ("ANSWER", "MODELS")
    always_asks, whole_job = True, False

    def more_parameters(self) -> list[p.Parameter]:
        return [QgsProcessingParameterBoolean("LIST_ONLY", "Only list the server's models", False)]

    def compute(self, job: Job) -> Values:
        from ...api import check_connection, list_models

        if job.flag("LIST_ONLY"):
            models = "\n".join(list_models(job.settings, job.access, job.feedback))
            job.feedback.info(models or "The server lists no models.")
            return {"MODELS": models}
        job.feedback.info(answer := check_connection(job.settings, job.access, job.feedback))
        return {"ANSWER": answer}
