"""Run by Python 3.9: loads the plugin from its ZIP as QGIS does, and prints what a user would see.

No QGIS with that Python can be installed here, so Qt is real and `iface` is a stand-in.
"""

import importlib
import json
import sys
from types import ModuleType
from unittest.mock import Mock

from PyQt5 import QtCore, QtWidgets

for name in ("qgis", "qgis.PyQt", "qgis.utils"):
    sys.modules[name] = ModuleType(name)
for name in ("QtCore", "QtGui", "QtWidgets"):
    sys.modules[f"qgis.PyQt.{name}"] = importlib.import_module(f"PyQt5.{name}")

application = QtWidgets.QApplication([])
window, iface, seen = QtWidgets.QMainWindow(), Mock(), {"python": sys.version_info[:2]}
iface.mainWindow.return_value = window
sys.modules["qgis"].utils = sys.modules["qgis.utils"]
sys.modules["qgis.utils"].iface = iface
sys.path.insert(0, sys.argv[1])
plugin_package = importlib.import_module("venice_sim")
sys.platform = "darwin"
plugin = plugin_package.classFactory(iface)
plugin.initProcessing()
plugin.initGui()
seen["bar"] = iface.messageBar().pushCritical.call_args.args[1]


def read_and_close():
    seen["dialog"] = application.activeModalWidget().text()
    application.activeModalWidget().close()


QtCore.QTimer.singleShot(0, read_and_close)
iface.addToolBarIcon.call_args.args[0].trigger()
plugin.unload()
seen["removed"] = iface.removeToolBarIcon.call_args == iface.addToolBarIcon.call_args
print(json.dumps(seen))
