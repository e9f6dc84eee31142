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

from ...venice_sim_plugin.core.base.dependencies import require_package
from ...venice_sim_plugin.core.base.errors import Cancelled, Estimated, InputError
from ...venice_sim_plugin.core.base.feedback import Feedback
from ...venice_sim_plugin.core.base.guard import Target, guard
from ...venice_sim_plugin.core.base.translation import tr
from ...venice_sim_plugin.layers.feedback import CollectedFeedback
from ...venice_sim_plugin.layers.styles import icon
from ...venice_sim_plugin.layers.threads import with_rests
from . import destinations
from .parameters import Output

Values = dict[str, Any]


class Algorithm(QgsProcessingAlgorithm):
    """The class's docstring is the help that users see."""

    key: ClassVar[str]
    title: ClassVar[str]
    section: ClassVar[str]
    outputs: ClassVar[tuple[Output, ...]] = ()  # its layers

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

    def prepareAlgorithm(self, values: Values, context: QgsProcessingContext, _feedback: object) -> bool:
        """The guard, and then `prepare_inputs`. A refusal is raised later, or QGIS would not pass it on."""
        self._refusal: InputError | None = None
        try:
            self.check_outputs(values, context)
            self.prepare_inputs(values, context)
        except InputError as error:
            self._refusal = error
        return True

    def check_outputs(self, values: Values, context: QgsProcessingContext) -> None:
        """Refuse outputs that would replace an input, or anything but an earlier result of their kind."""
        if targets := self.targets(values, context):
            require_package("pyogrio")
            guard(list(targets.values()), destinations.sources(self, values, context))

    def targets(self, values: Values, context: QgsProcessingContext) -> dict[str, Target]:
        """The files that it will write."""
        kinds = {output.name: output.kind for output in self.outputs}
        return destinations.targets(self, values, context, kinds)

    def prepare_inputs(self, values: Values, context: QgsProcessingContext) -> None:
        """What must be done in the main thread, before the work."""

    def processAlgorithm(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback | None
    ) -> Values:
        feedback = feedback or QgsProcessingFeedback()
        try:
            if self._refusal:
                raise self._refusal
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
        feedback.push_left_out if isinstance(feedback, CollectedFeedback) else None,
    ).without_repeats()
