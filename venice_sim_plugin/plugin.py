"""What QGIS loads."""

from collections.abc import Callable
from typing import Any

import qgis.utils
from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QAction

from .core.base.translation import use_language
from .layers.styles import icon

_MENU = "&Venice Sim"


class Plugin:
    def __init__(self, make_provider: Callable[[], QgsProcessingProvider]) -> None:
        self._make_provider = make_provider
        self._provider: QgsProcessingProvider | None = None
        self.dock: Any = None
        use_language(QgsApplication.locale())

    def initProcessing(self) -> None:
        if self._provider is None:
            self._provider = self._make_provider()
            QgsApplication.processingRegistry().addProvider(self._provider)  # noqa: QGS202

    def initGui(self) -> None:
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
        if self.dock is not None:
            qgis.utils.iface.removeToolBarIcon(self._action)
            qgis.utils.iface.removePluginMenu(_MENU, self._action)
            self.dock.remove()
            self.dock = None
        if self._provider is not None:
            QgsApplication.processingRegistry().removeProvider(self._provider.id())  # noqa: QGS202
            self._provider = None
