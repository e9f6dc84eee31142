"""What a user does and sees, beyond tools/desktop.py."""

import gc
import sqlite3
from contextlib import closing

from qgis.PyQt.QtCore import Qt, QTimer
from qgis.PyQt.QtGui import QTextDocumentFragment
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QApplication, QDialog, QLineEdit
from qgis.utils import iface

from venice_sim.tools.desktop import click, dock, find, settle, wait

NOON = 12 * 60


def in_dialog(action):
    """Does `action` with the next modal dialog."""

    def act():
        if (dialog := QApplication.activeModalWidget()) is None:
            QTimer.singleShot(50, act)
        else:
            action(dialog)

    QTimer.singleShot(50, act)


def name_file(path):
    def type_name(dialog):
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)

    in_dialog(type_name)


def open_run(path):
    name_file(path)
    click("open")
    settle()


def choose(name, text):
    box = find(name)
    index = box.findText(text)
    assert index >= 0
    box.setCurrentIndex(index)
    box.activated.emit(index)


def sample_of(count):
    choose("who", "A sample")
    find("agents").setValue(count)


def click_row(number, modifier=Qt.KeyboardModifier.NoModifier):
    people = find("people")
    spot = people.visualRect(people.model().index(number)).center()
    QTest.mouseClick(people.viewport(), Qt.MouseButton.LeftButton, modifier, spot)


def listed():
    model = find("people").model()
    return [model.index(number).data() for number in range(model.rowCount())]


def as_read(html):
    return QTextDocumentFragment.fromHtml(html).toPlainText()


def notice():
    return find("notice").text()


def clock():
    return iface.mapCanvas().temporalController()


def dots():
    return {
        feature["agent_id"]: feature.geometry().asPoint() for feature in dock().player.layer.getFeatures()
    }


def algorithm_dialog():
    wait(0.2)
    gc.collect()
    windows = QApplication.topLevelWidgets()
    (dialog,) = (w for w in windows if isinstance(w, QDialog) and w.isVisible() and hasattr(w, "algorithm"))
    return dialog


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql, values).fetchall()
