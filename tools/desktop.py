"""Starts a real QGIS desktop with a new profile, and drives the dock in it as a user would."""

import importlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import qgis.utils
from qgis.core import QgsApplication, QgsPointXY, QgsProject
from qgis.PyQt.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer
from qgis.PyQt.QtTest import QTest

from ..venice_sim_plugin.core.base.about import ROOT

SCREEN = 1366, 768


def launch(function: str, *arguments: Any, size: tuple[int, int] = SCREEN, dark: bool = False) -> Any:
    """Call `module:function` inside QGIS and return its result."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "profiles/default/QGIS/QGIS3.ini")
        result = Path(folder, "result.json")
        settings.parent.mkdir(parents=True)
        theme = "\n[UI]\nUITheme=Night Mapping\n" if dark else ""
        settings.write_text((ROOT / "tools/profile.ini").read_text() + theme)
        script = Path(folder, "start.py")
        script.write_text(
            f"import {__name__} as d; d.serve({function!r}, {arguments!r}, {size!r}, {str(result)!r})"
        )
        status = start(Path(folder), script, size)
        if status or not result.exists():
            sys.exit(f"QGIS did not finish {function} (status {status}).")
        return json.loads(result.read_text())


def start(profiles: Path, script: Path, size: tuple[int, int] = SCREEN, **environment: str) -> int:
    """Run QGIS until the script ends it. Without Xvfb, Qt draws off screen."""
    command = [
        "qgis",
        "--nologo",
        "--noversioncheck",
        "--profiles-path",
        str(profiles),
        "--code",
        str(script),
    ]
    if xvfb := shutil.which("xvfb-run"):
        command = [xvfb, "-a", "-s", "-screen 0 {}x{}x24".format(*size), *command]
    environment |= {
        "QT_QPA_PLATFORM": "xcb" if xvfb else "offscreen",
        "QGIS_CUSTOM_CONFIG_PATH": str(profiles),
    }
    environment["QT_FONT_DPI"] = "96"  # so that Qt does not scale the window
    environment["QGIS_NO_OVERRIDE_IMPORT"] = ""  # as for a user: QGIS needs that to unload a plugin
    display = {"DISPLAY": "none"}  # QGIS will not start without one, even off screen
    return subprocess.run(
        command, env=display | os.environ | environment, stdout=subprocess.DEVNULL, timeout=900
    ).returncode


def serve(function: str, arguments: tuple[Any, ...], size: tuple[int, int], result: str) -> None:
    """Inside QGIS: size the window, call the function, write its result to a file, and quit."""

    def work() -> None:
        window = qgis.utils.iface.mainWindow()
        window.showNormal()
        window.setFixedSize(*size)
        window.move(0, 0)
        window.findChild(QObject, "Browser").hide()
        try:
            module, name = function.split(":")
            Path(result).write_text(json.dumps(getattr(importlib.import_module(module), name)(*arguments)))
        except Exception:
            traceback.print_exc(file=sys.__stderr__)
        QgsProject.instance().clear()
        QgsApplication.taskManager().cancelAll()
        wait_until(lambda: not QgsApplication.taskManager().countActiveTasks())
        QgsProject.instance().setDirty(False)
        qgis.utils.iface.actionExit().trigger()

    QTimer.singleShot(1000, work)


def wait(seconds: float) -> None:
    """Run a real event loop, which lets Python's other threads work."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()
    QgsApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as QGIS's own loop would


def wait_until(condition: Callable[[], object], seconds: float = 300) -> None:
    """Run the event loop until the condition holds."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting. The dock says: {find('notice').text()}")
        wait(0.05)


def dock() -> Any:
    """The plugin's dock."""
    return qgis.utils.plugins["venice_sim"].dock


def find(name: str) -> Any:
    """The widget or action of this name, in the dock or else in the window."""
    found = dock().findChild(QObject, name)
    return qgis.utils.iface.mainWindow().findChild(QObject, name) if found is None else found


def click(name: str) -> None:
    """Bring the button's tab to the front, and click it."""
    button = find(name)
    tabs = find("tabs")
    for page in map(tabs.widget, range(tabs.count())):
        if page.isAncestorOf(button):
            tabs.setCurrentWidget(page)
    QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2))


def run() -> None:
    """Click Run, and wait for the job to end."""
    click("run")
    wait_for_job()


def wait_for_job() -> None:
    """Wait until the dock's progress bar has gone."""
    progress = find("progress")  # once, since each search keeps the job's thread waiting
    wait_until(lambda: not progress.isVisible())


def click_dot(agent: int) -> None:
    """Click on the map where the agent with this number now is."""
    canvas = qgis.utils.iface.mapCanvas()
    spot = dock().player.frame.points[agent]
    point = canvas.mapSettings().layerToMapCoordinates(dock().player.layer, QgsPointXY(spot.real, spot.imag))
    pixel = canvas.getCoordinateTransform().transform(point)
    QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=pixel.toQPointF().toPoint())


def settle() -> None:
    """Wait for the map to be drawn."""
    wait(0.3)
    wait_until(lambda: not qgis.utils.iface.mapCanvas().isDrawing())
    wait(0.1)
