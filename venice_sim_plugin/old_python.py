"""What QGIS loads where its Python is too old for the plugin: a button that says which QGIS to install.

This file must run on Python 3.9, and so imports nothing else of the plugin's.
"""

import sys
from pathlib import Path
from typing import Any

import qgis.utils
from qgis.PyQt.QtGui import QIcon
from qgis.PyQt.QtWidgets import QAction, QMessageBox

_MENU = "&Venice Sim"
_ICON = Path(__file__).resolve().parents[1] / "styles" / "icon.svg"
_REMEDIES = {
    "darwin": "Install QGIS 3.44 or later for macOS from qgis.org: 3.34 and 3.40 will not do.",
    "win32": "Install QGIS 3.40 or later for Windows from qgis.org.",
    "linux": "Install QGIS from conda-forge, or on a newer system such as Debian 12 or Ubuntu 24.04.",
}


class OldPythonNotice:
    """A stand-in for the plugin, with the same icon and menu, which only says why it cannot run."""

    def __init__(self, least_python: tuple[int, int]) -> None:
        present_version = f"{sys.version_info[0]}.{sys.version_info[1]}"
        least_version = f"{least_python[0]}.{least_python[1]}"
        self._action: Any = None
        self._remedy = _REMEDIES.get(sys.platform, _REMEDIES["linux"])
        self._text = (
            f"This QGIS has Python {present_version}, and Venice Sim needs {least_version} or later. "
            f"{self._remedy} Your projects and runs will open there as they are."
        )

    def initProcessing(self) -> None:
        """Print the explanation. This is what qgis_process, which has no window, calls."""
        print(f"Venice Sim cannot run. {self._text}", file=sys.stderr)

    def initGui(self) -> None:
        """Add the button, and show the remedy in the message bar."""
        self._action = QAction(QIcon(str(_ICON)), "Venice Sim", qgis.utils.iface.mainWindow())
        self._action.triggered.connect(self._explain)
        qgis.utils.iface.addToolBarIcon(self._action)
        qgis.utils.iface.addPluginToMenu(_MENU, self._action)
        qgis.utils.iface.messageBar().pushCritical("Venice Sim needs a newer Python", self._remedy)

    def unload(self) -> None:
        """Remove the button."""
        if self._action is not None:
            qgis.utils.iface.removeToolBarIcon(self._action)
            qgis.utils.iface.removePluginMenu(_MENU, self._action)

    def _explain(self) -> None:
        QMessageBox.information(qgis.utils.iface.mainWindow(), "Venice Sim cannot run", self._text)
