"""The feedback through which the dock listens to an algorithm."""

from qgis.core import QgsProcessingFeedback


class CollectedFeedback(QgsProcessingFeedback):
    """Keeps all that an algorithm says, to be shown when it has ended."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []  # the whole log
        self.warnings: list[str] = []
        self.error = ""  # the first that was reported

    def pushInfo(self, text: str) -> None:
        """Log a message."""
        self.lines.append(text)

    def pushWarning(self, text: str) -> None:
        """Log a warning, and also keep it among the warnings."""
        self.warnings.append(text)
        self.lines.append(text)

    def push_left_out(self, text: str) -> None:
        """Log rows that were left out, with no warning: a run's summary counts them."""
        self.lines.append(text)

    def reportError(self, error: str, _fatal: bool = False) -> None:
        """Keep the error, unless there is one already."""
        if not self.error:
            self.error = error
