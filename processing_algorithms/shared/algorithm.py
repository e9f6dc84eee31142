"""The base of every algorithm: its names and help, the guard on its outputs, and how it reports."""

from __future__ import annotations

from typing import Any, ClassVar

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingOutputString,
    QgsProject,
)
from qgis.PyQt.QtGui import QIcon

from ...venice_sim_plugin.core.base.dependencies import require_package
from ...venice_sim_plugin.core.base.errors import Cancelled, Estimated, InputError
from ...venice_sim_plugin.core.base.feedback import Feedback
from ...venice_sim_plugin.core.base.guard import Target, guard
from ...venice_sim_plugin.core.base.output_kinds import Kind
from ...venice_sim_plugin.layers.feedback import CollectedFeedback
from ...venice_sim_plugin.layers.styles import icon
from ...venice_sim_plugin.layers.threads import with_rests
from ...venice_sim_plugin.layers.translation import tr
from .declarations import Output, TextOutput
from .destinations import input_files, output_targets
from .groups import Group
from .parameters import Parameter
from .starting import dialog_may_open

# An algorithm's parameters, or its results, by their names.
Values = dict[str, Any]


class Algorithm(QgsProcessingAlgorithm):
    """An entry of the toolbox.

    A subclass sets the attributes below, lists its parameters in `all_parameters`, and does its work in
    `perform`. To refuse something, it raises InputError: the user sees the message, with no traceback.

    The methods in camelCase are the ones that QGIS calls.
    """

    key: ClassVar[str]  # its id after "venicesim:", by which scripts and models call it
    title: ClassVar[str]  # its name in the toolbox
    toolbox_group: ClassVar[Group]
    help_text: ClassVar[str]  # shown beside its parameters, with a line for each paragraph
    outputs: ClassVar[tuple[Output, ...]] = ()  # the layers and tables that it makes
    text_outputs: ClassVar[tuple[TextOutput, ...]] = ()
    # What the file that it writes may replace, where the file's ending does not say: see destinations.py.
    file_kind: ClassVar[Kind | None] = None
    resumes: ClassVar[bool] = False  # whether its folder OUTPUT keeps the runs of a job that was cancelled

    def all_parameters(self) -> list[Parameter]:
        """Every parameter, in the order in which the dialog shows them."""
        raise NotImplementedError

    def starting_values(self, project: QgsProject) -> Values:
        """What a dialog starts at in this project, by the names of the parameters: see starting.py."""
        return {}

    def targets(self, values: Values, context: QgsProcessingContext) -> dict[str, Target]:
        """The files that the algorithm will write, by the names of their parameters."""
        layer_kinds = {output.name: output.kind for output in self.outputs}
        return output_targets(self, values, context, layer_kinds, self.file_kind)

    def prepare_inputs(self, values: Values, context: QgsProcessingContext) -> None:
        """Do whatever must be done in the main thread, before the work. By default there is nothing."""

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        """Do the work, and return the results. QGIS may call this in a background thread."""
        raise NotImplementedError

    def createInstance(self) -> Algorithm:
        """A fresh copy. QGIS makes one each time that the algorithm is run."""
        return type(self)()

    def name(self) -> str:
        """The algorithm's id within the provider."""
        return self.key

    def displayName(self) -> str:
        """The name that the toolbox shows."""
        return self.title

    def group(self) -> str:
        """The heading under which the toolbox shows it."""
        return self.toolbox_group.title

    def groupId(self) -> str:
        """The id of that heading."""
        return self.toolbox_group.id

    def icon(self) -> QIcon:
        """The plugin's icon."""
        return icon()

    def shortHelpString(self) -> str:
        """The help that the dialog shows."""
        return self.help_text

    def initAlgorithm(self, _config: Values | None = None) -> None:
        """Tell QGIS the parameters, what they start at, and the text results. It asks for each dialog."""
        starting = self.starting_values(QgsProject.instance()) if dialog_may_open() else {}
        for parameter in self.all_parameters():
            if starting.get(parameter.name()) is not None:
                parameter.setGuiDefaultValueOverride(starting[parameter.name()])
            self.addParameter(parameter)  # noqa: QGS201
        for output in self.text_outputs:
            self.addOutput(QgsProcessingOutputString(output.name, output.label))  # noqa: QGS201

    def prepareAlgorithm(self, values: Values, context: QgsProcessingContext, _feedback: object) -> bool:
        """Put the outputs to the guard, and prepare the inputs. QGIS calls this in the main thread.

        A refusal is kept for `processAlgorithm` to raise, because QGIS would not pass it on from here.
        """
        self._refusal: InputError | None = None
        try:
            self._guard_outputs(values, context)
            self.prepare_inputs(values, context)
        except InputError as error:
            self._refusal = error
        return True

    def processAlgorithm(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback | None
    ) -> Values:
        """Call `perform`, and turn a refusal, an estimate or a cancellation into what QGIS understands."""
        feedback = feedback or QgsProcessingFeedback()
        try:
            if self._refusal:
                raise self._refusal
            return self.perform(values, context, feedback)
        except InputError as error:
            message = str(error)
        except Estimated as estimate:
            feedback.pushInfo(str(estimate))
            return {"ESTIMATE": str(estimate)}
        except Cancelled:
            message = tr("Cancelled. Earlier files are unchanged.")
            if self.resumes:
                advice = tr("The finished runs are kept. To resume, run it again with the folder {folder}.")
                message += " " + advice.format(folder=self.parameterAsString(values, "OUTPUT", context))
        # Raised outside `except`, so that it does not carry the first error's traceback with it.
        raise QgsProcessingException(message)

    def _guard_outputs(self, values: Values, context: QgsProcessingContext) -> None:
        """Refuse outputs that would replace an input, or anything but an earlier result of their kind."""
        targets = self.targets(values, context)
        if targets:
            require_package("pyogrio")
            guard(list(targets.values()), input_files(self, values, context))


def core_feedback(feedback: QgsProcessingFeedback) -> Feedback:
    """A Feedback for the core, which passes messages and progress on to QGIS and hears of a cancel."""
    # Only the dock's feedback keeps the rows left out apart from other warnings.
    on_left_out = feedback.push_left_out if isinstance(feedback, CollectedFeedback) else None
    return Feedback(
        info=feedback.pushInfo,
        warn=feedback.pushWarning,
        on_progress=lambda share: feedback.setProgress(100 * share),
        cancelled=with_rests(feedback.isCanceled),
        on_left_out=on_left_out,
    ).without_repeats()
