"""What the parameters start at when an algorithm's dialog, or a row of its batch dialog, opens.

These values fill only the dialog. A script that leaves a parameter out does not get them.
"""

from functools import cache
from typing import TypeAlias

import qgis.utils
from qgis.core import QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import QCoreApplication, QThread
from qgis.PyQt.QtWidgets import QApplication

from ...venice_sim_plugin.layers.fitting import fitting_layer
from ...venice_sim_plugin.layers.run_groups import layer_in, run_file, shown_run
from ...venice_sim_plugin.layers.sources import loaded_files, loaded_folder
from .declarations import Input

# A layer's id, a path, or what `_no_layer` gives. None leaves an optional parameter empty.
StartingValue: TypeAlias = str | QgsVectorLayer | None


def dialog_may_open() -> bool:
    """Whether QGIS has a window, and this is the thread that may look at its project.

    The model designer's dialogs do not count, because a model must not be tied to one project's layers.
    """
    if qgis.utils.iface is None or QThread.currentThread() != QCoreApplication.instance().thread():
        return False
    window = QApplication.activeWindow()
    return window is None or not window.inherits("QgsModelDesignerDialog")


def starting_layer(project: QgsProject, declared: Input) -> StartingValue:
    """The project's layer that fits an input, or else the loaded folder's file for it, or else nothing."""
    if declared.fit is not None:
        layer = fitting_layer(project, declared.fit)
        if layer is not None:
            return str(layer.id())
        file = loaded_files(project).get(declared.fit.role)
        if file is not None:
            return str(file)
    return None if declared.optional else _no_layer()


def starting_assumptions(project: QgsProject) -> StartingValue:
    """The loaded folder's own assumptions, if it has any. Its register may not be readable without them."""
    folder = loaded_folder(project)
    if folder is None or not (folder / "assumptions").is_dir():
        return None
    return str(folder / "assumptions")


def starting_run_file(project: QgsProject) -> StartingValue:
    """The file of the run that is shown, if one is."""
    group = shown_run(project)
    return None if group is None else str(run_file(group))


def starting_run_layer(project: QgsProject) -> StartingValue:
    """A layer of the run that is shown, or else nothing."""
    group = shown_run(project)
    people = None if group is None else layer_in(group, "positions")
    return _no_layer() if people is None else str(people.id())


@cache
def _no_layer() -> QgsVectorLayer:
    """A layer that is in no project, and so leaves a list of layers empty.

    Given no value at all, a required input would start at the active layer or the first in its list.
    """
    layer = QgsVectorLayer()
    layer.setParent(qgis.utils.iface.mainWindow())  # so that it is deleted before QGIS ends
    return layer
