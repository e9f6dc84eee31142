"""Lists of a run's places, and of other long choices, that are searched by typing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QComboBox, QCompleter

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


def add_places(picker: QComboBox, run: Run) -> None:
    """Add the places that can be visited, landmarks first. Each item holds its place's id."""
    for place in run.rows("places", "1 ORDER BY kind != 'landmark', label"):
        if place.get("access") in _OFFERED_ACCESS:
            description = ", ".join(str(place[column]) for column in _DESCRIBING_COLUMNS if place.get(column))
            picker.addItem(description, place["place_id"])
