"""What a user does and sees, beyond tools/desktop.py."""

import gc
import sqlite3
from contextlib import closing

from qgis.PyQt.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from qgis.PyQt.QtGui import QMouseEvent, QTextDocumentFragment
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QApplication, QDialog, QLineEdit
from qgis.utils import iface

from venice_sim.tools.desktop import click, dock, find, settle, wait, wait_for_job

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
    find("agents").setValue(count)


def finished():
    wait_for_job()
    settle()


def pick(name, value):
    """Chooses the item of a list that holds this value."""
    box = find(name)
    choose(name, box.itemText(box.findData(value)))


def start_choosing():
    click("who")
    finished()


def click_item(listing, item, x=6):
    """Clicks a line of a list, by default on its tick box."""
    listing.scrollToItem(item)
    spot = QPoint(x, listing.visualItemRect(item).center().y())
    QTest.mouseClick(listing.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    wait(0.3)


def tick_trade(trade):
    (item,) = find("trade").findItems(f"{trade} (", Qt.MatchFlag.MatchStartsWith)
    click_item(find("trade"), item)


def lines(name):
    listing = find(name)
    return [listing.item(row).text() for row in range(listing.count())]


def drag(widget, start, end):
    """Presses, moves and lets go. QTest's own move needs a real pointer."""
    left, none = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QTest.mousePress(widget, left, pos=start)
    move = QMouseEvent(QEvent.Type.MouseMove, QPointF(end), Qt.MouseButton.NoButton, left, none)
    QApplication.sendEvent(widget, move)
    QTest.mouseRelease(widget, left, pos=end)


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
