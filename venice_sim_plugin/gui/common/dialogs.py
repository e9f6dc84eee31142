"""Opens an algorithm's own dialog from the dock."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from qgis.core import QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QModelIndex
from qgis.PyQt.QtWidgets import QWidget
from qgis.utils import iface

from ...layers.keeping import unused

# A dialog's Run button is Python's, and does nothing once Python has forgotten the dialog.
_OPEN: list[QWidget] = []


def new_file(name: str) -> str:
    """About this name, in the project's folder."""
    return str(unused(Path(QgsProject.instance().homePath() or Path.home(), name)))


def open_algorithm(key: str, values: dict[str, Any], then: Callable[[dict[str, Any]], object]) -> None:
    from qgis import processing

    iface.layerTreeView().setCurrentIndex(QModelIndex())  # so that no layer joins a run's group
    dialog = processing.createAlgorithmDialog(f"venicesim:{key}", values)
    dialog.algorithmFinished.connect(lambda succeeded, results: succeeded and then(results))
    _OPEN[:] = [*(each for each in _OPEN if not sip.isdeleted(each)), dialog]
    dialog.show()


def close_algorithms() -> None:
    while _OPEN:
        if not sip.isdeleted(dialog := _OPEN.pop()):
            dialog.close()
