"""What all algorithms share: their names and help, and how they report."""

from __future__ import annotations

import inspect
from typing import Any, ClassVar

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingParameterDefinition,
)
from qgis.PyQt.QtGui import QIcon

from ..venice_sim_plugin.core.errors import Cancelled, Estimated, InputError
from ..venice_sim_plugin.core.feedback import Feedback
from ..venice_sim_plugin.core.translation import tr
from ..venice_sim_plugin.layers.styles import icon
from ..venice_sim_plugin.layers.threads import with_rests

Values = dict[str, Any]


class Algorithm(QgsProcessingAlgorithm):
    """The class's docstring is the help that users see."""

    key: ClassVar[str]
    title: ClassVar[str]
    section: ClassVar[str]

    def createInstance(self) -> Algorithm:
        return type(self)()

    def addParameter(self, parameter: QgsProcessingParameterDefinition, createOutput: bool = True) -> bool:
        parameter.setDescription(tr(parameter.description()))
        parameter.setHelp(tr(parameter.help()))
        return bool(super().addParameter(parameter, createOutput))

    def name(self) -> str:
        return self.key

    def displayName(self) -> str:
        return tr(self.title)

    def group(self) -> str:
        return tr(self.section)

    def groupId(self) -> str:
        return self.section.split()[-1].lower()

    def icon(self) -> QIcon:
        return icon()

    def shortHelpString(self) -> str:
        return "\n".join(
            tr(" ".join(part.split())) for part in inspect.cleandoc(self.__doc__ or "").split("\n\n")
        )

    def processAlgorithm(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback | None
    ) -> Values:
        feedback = feedback or QgsProcessingFeedback()
        try:
            return self.perform(values, context, feedback)
        except InputError as error:
            message = str(error)
        except Estimated as estimate:
            feedback.pushInfo(tr(str(estimate)))
            return {"ESTIMATE": str(estimate)}
        except Cancelled:
            message = "Cancelled. Earlier files are unchanged."
        raise QgsProcessingException(tr(message))

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        raise NotImplementedError


def relay(feedback: QgsProcessingFeedback) -> Feedback:
    return Feedback(
        lambda text: feedback.pushInfo(tr(text)),
        lambda text: feedback.pushWarning(tr(text)),
        lambda share: feedback.setProgress(100 * share),
        with_rests(feedback.isCanceled),
    )
