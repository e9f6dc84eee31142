"""Lists of a run's places, and of other long choices, that are searched by typing."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QComboBox, QCompleter

from ...core.base.errors import InputError
from ...core.base.text import fold
from ...layers.translation import tr
from .notices import Notices
from .widgets import narrow_combo_box

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

_OFFERED_ACCESS = (None, "", "public", "members")  # a place with any other access is not listed
_DESCRIBING_COLUMNS = ("label", "english", "parish", "place_id")


def searchable_combo_box(name: str, *, letters: int = 8) -> QComboBox:
    """A drop-down list that offers the items which hold whatever is typed into it."""
    picker = narrow_combo_box(name, letters=letters)
    picker.setEditable(True)  # noqa: QGS202
    picker.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    picker.completer().setFilterMode(Qt.MatchFlag.MatchContains)
    picker.completer().setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
    return picker


def pick_on_enter(picker: QComboBox, notices: Notices) -> None:
    """Let Enter pick the item that best fits what is typed, as a click on it would."""

    def pick() -> None:
        typed = fold(picker.currentText())
        if not typed or picker.findText(picker.currentText()) >= 0:
            return  # Qt itself picks an item that is typed in full
        texts = [fold(picker.itemText(index)) for index in range(picker.count())]
        as_words = re.compile(rf"\b{re.escape(typed)}\b")
        fitting = [index for index, text in enumerate(texts) if as_words.search(text)]
        fitting += [index for index, text in enumerate(texts) if typed in text]
        if not fitting:
            raise InputError(tr("Nothing in the list fits '{typed}'.").format(typed=picker.currentText()))
        picker.setCurrentIndex(fitting[0])
        picker.activated.emit(fitting[0])

    picker.lineEdit().returnPressed.connect(notices.guarded(pick))


def add_places(picker: QComboBox, run: Run) -> None:
    """Add the places that can be visited, landmarks first. Each item holds its place's id."""
    for place in run.rows("places", "1 ORDER BY kind != 'landmark', label"):
        if place.get("access") in _OFFERED_ACCESS:
            description = ", ".join(str(place[column]) for column in _DESCRIBING_COLUMNS if place.get(column))
            picker.addItem(description, place["place_id"])
