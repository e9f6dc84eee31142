"""Offers a run's places in a drop-down list."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.PyQt.QtWidgets import QComboBox

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

_OFFERED_ACCESS = (None, "", "public", "members")  # a place with any other access is not listed
_DESCRIBING_COLUMNS = ("label", "english", "parish", "place_id")


def add_places(picker: QComboBox, run: Run) -> None:
    """Add the places that can be visited, landmarks first. Each item holds its place's id."""
    for place in run.rows("places", "1 ORDER BY kind != 'landmark', label"):
        if place.get("access") in _OFFERED_ACCESS:
            description = ", ".join(str(place[column]) for column in _DESCRIBING_COLUMNS if place.get(column))
            picker.addItem(description, place["place_id"])
