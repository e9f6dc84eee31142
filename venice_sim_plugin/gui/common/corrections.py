"""The project's corrections as the tabs share them, and how each is put in words."""

from collections.abc import Iterable

from qgis.core import QgsProject
from qgis.PyQt.QtCore import QObject, pyqtSignal

from ...core.analysis.profile import correction_in_words
from ...core.config.corrections import Correction, with_corrections
from ...layers.corrections import project_corrections, store_corrections
from ...layers.translation import tr


class Corrections(QObject):
    """Reads and changes the project's table of corrections, and signals each change."""

    changed = pyqtSignal()
    person_asked_for = pyqtSignal(list, str)  # with the ids that a correction names, and a name for them

    def all(self) -> list[Correction]:
        """Every correction, the earliest first."""
        return project_corrections(QgsProject.instance())

    def on(self, subject: tuple[str, ...]) -> Correction | None:
        """The correction that has this subject, if there is one."""
        return next((correction for correction in self.all() if correction.subject == subject), None)

    def add(self, corrections: Iterable[Correction]) -> None:
        """Add these, each in place of any on its subject, whose note it keeps unless it has one."""
        notes = {earlier.subject: earlier.note for earlier in self.all()}
        later = [new._replace(note=new.note or notes.get(new.subject, "")) for new in corrections]
        self._store(with_corrections(self.all(), later))

    def set_note(self, subject: tuple[str, ...], note: str) -> None:
        """Change the note on one correction."""
        self._store([old._replace(note=note) if old.subject == subject else old for old in self.all()])

    def undo(self, subject: tuple[str, ...]) -> None:
        """Take back one correction, and leave the others."""
        self._store([correction for correction in self.all() if correction.subject != subject])

    def _store(self, corrections: list[Correction]) -> None:
        store_corrections(QgsProject.instance(), corrections)
        self.changed.emit()


def in_words(correction: Correction) -> str:
    """A correction as a sentence, after the person's name if it has one."""
    return correction_in_words(correction, tr)
