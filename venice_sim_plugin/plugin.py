"""The object that QGIS loads. It adds the toolbox's algorithms, the dock and the button that shows it."""

from collections.abc import Callable
from typing import Any

import qgis.utils
from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt.QtCore import QCoreApplication, Qt, QTranslator
from qgis.PyQt.QtWidgets import QAction

from .layers.styles import icon

_MENU = "&Venice Sim"


class Plugin:
    """The plugin. QGIS calls its three methods by these names."""

    def __init__(self, make_provider: Callable[[], QgsProcessingProvider], translator: QTranslator) -> None:
        self._make_provider = make_provider
        self._translator = translator  # already installed, and in use for as long as Python holds it
        self._provider: QgsProcessingProvider | None = None
        self.dock: Any = None

    def initProcessing(self) -> None:
        """Add the algorithms to the toolbox. This is all that qgis_process, which has no window, calls."""
        if self._provider is None:
            self._provider = self._make_provider()
            QgsApplication.processingRegistry().addProvider(self._provider)  # noqa: QGS202

    def initGui(self) -> None:
        """Add the algorithms and the dock, which stays hidden until its button is clicked."""
        from .gui.dock import Dock

        self.initProcessing()
        self.dock = Dock()
        qgis.utils.iface.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock)
        self.dock.hide()
        self._action = QAction(icon(), "Venice Sim", self.dock, objectName="VeniceSimAction", checkable=True)
        self.dock.setToggleVisibilityAction(self._action)
        qgis.utils.iface.addToolBarIcon(self._action)
        qgis.utils.iface.addPluginToMenu(_MENU, self._action)

    def unload(self) -> None:
        """Take everything that the plugin added out of QGIS again."""
        if self.dock is not None:
            qgis.utils.iface.removeToolBarIcon(self._action)
            qgis.utils.iface.removePluginMenu(_MENU, self._action)
            self.dock.remove()
            self.dock = None
        if self._provider is not None:
            QgsApplication.processingRegistry().removeProvider(self._provider.id())  # noqa: QGS202
            self._provider = None
        QCoreApplication.removeTranslator(self._translator)
