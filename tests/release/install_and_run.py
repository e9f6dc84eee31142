"""Run by `qgis --code` in a clean profile: installs the ZIP as the plugin manager does, and clicks Run."""

import json
import os
import sys
import traceback
from pathlib import Path

import qgis.utils
from qgis.core import QgsProject
from qgis.PyQt.QtCore import QObject, QTimer


def install():
    from pyplugin_installer import instance

    try:
        assert "venice_sim" not in qgis.utils.available_plugins
        instance().installFromZipFile(os.environ["ZIP"])
        dock = qgis.utils.plugins["venice_sim"].dock
        dock.show()
        for name in ("load", "run"):
            dock.findChild(QObject, name).click()
        watch(dock)
    except Exception:
        finish({"error": traceback.format_exc()})


def watch(dock):
    if dock.findChild(QObject, "progress").isVisible():
        QTimer.singleShot(200, lambda: watch(dock))
        return
    dock.player.pause()
    people = dock.player.layer.featureCount() if dock.player.playback else 0
    finish(
        {
            "from": sys.modules["venice_sim"].__file__,
            "people": people,
            "notice": dock.findChild(QObject, "notice").text(),
        }
    )


def finish(result):
    Path(os.environ["RESULT"]).write_text(json.dumps(result))
    QgsProject.instance().clear()
    QTimer.singleShot(500, qgis.utils.iface.actionExit().trigger)


QTimer.singleShot(500, install)
