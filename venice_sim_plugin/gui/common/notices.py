"""The messages at the foot of the dock."""

from collections.abc import Callable

from qgis.PyQt.QtCore import QObject, pyqtSignal

from ...core.base.errors import InputError
from ...layers.translation import tr


def no_run_shown() -> str:
    """What is said wherever a run is needed, and none is open."""
    return tr("No run is shown. Click Run under Set up, or tick or open one under Runs.")


class Notices(QObject):
    """Where the tabs send what they have to tell the user. The dock shows the latest notice."""

    said = pyqtSignal(str, bool)  # the text, and whether it is a problem

    def say(self, text: str, *, problem: bool = False) -> None:
        """Show a notice in place of the last. A problem stands out in colour."""
        self.said.emit(text, problem)

    def clear(self) -> None:
        """Take the notice away."""
        self.say("")

    def guarded(self, action: Callable[[], object]) -> Callable[..., None]:
        """A slot for any signal, which does `action` and turns bad input into a notice."""

        def slot(*_signal_arguments: object) -> None:
            try:
                action()
            except InputError as error:
                self.say(str(error), problem=True)

        return slot
