"""Opens an algorithm's own dialog from the dock, and suggests a file for it to write."""

from collections.abc import Callable
from pathlib import Path

from qgis.core import QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QModelIndex
from qgis.PyQt.QtWidgets import QWidget
from qgis.utils import iface

from ...layers.keeping import is_temporary, unused_path
from ...layers.project_entries import read_entry, write_entry
from .jobs import Values

RUN_FILTER = "GeoPackage (*.gpkg)"  # for a dialog that picks a run file
_FOLDER_KEY = "exportFolder"
# A dialog's Run button is Python's, and does nothing once Python has forgotten the dialog.
_open_dialogs: list[QWidget] = []


def new_file(name: str) -> str:
    """A free path, as near to this name as can be: beside the last export, or the project, or at home."""
    project = QgsProject.instance()
    last_folder = read_entry(project, _FOLDER_KEY)
    folder = last_folder if last_folder and Path(last_folder).is_dir() else project.homePath() or Path.home()
    return str(unused_path(Path(folder, name)))


def remember_folder(export: Path) -> None:
    """Suggest the folder of this file for the project's next ones, unless it is a temporary one."""
    if not is_temporary(export):
        write_entry(QgsProject.instance(), _FOLDER_KEY, str(export.parent))


def open_algorithm(
    algorithm: str,
    parameters: Values,
    *,
    then: Callable[[Values], object],
    otherwise: Callable[[Values], object] | None = None,
) -> None:
    """Show an algorithm's dialog, filled in. Each time that it succeeds, `then` is given its results.

    Each time that it is cancelled or fails, `otherwise` is given the values that the user changed in it.
    """
    from qgis import processing

    def finished(succeeded: bool, results: Values) -> None:
        if succeeded:
            then(results)
        elif otherwise:
            values = dialog.createProcessingParameters()
            otherwise({name: value for name, value in values.items() if value != at_first.get(name)})

    iface.layerTreeView().setCurrentIndex(QModelIndex())  # so that no layer joins a run's group
    dialog = processing.createAlgorithmDialog(f"venicesim:{algorithm}", parameters)
    at_first = dialog.createProcessingParameters() if otherwise else {}
    dialog.algorithmFinished.connect(finished)
    _open_dialogs[:] = [earlier for earlier in _open_dialogs if not sip.isdeleted(earlier)]
    _open_dialogs.append(dialog)
    dialog.show()


def close_algorithms() -> None:
    """Close every dialog that `open_algorithm` has opened."""
    while _open_dialogs:
        dialog = _open_dialogs.pop()
        if not sip.isdeleted(dialog):
            dialog.close()
