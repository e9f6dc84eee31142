"""Previews a new city in the background, so that the dialog answers while large files are read."""

from __future__ import annotations

from contextlib import suppress
from threading import Event, Thread
from typing import TYPE_CHECKING

from qgis.PyQt.QtCore import QObject, pyqtSignal

from ....core.base.errors import Cancelled
from ....layers.threads import with_rests

if TYPE_CHECKING:
    from ....core.workflows.new_city.choices import NewCity


class CityReader(QObject):
    """Reads one city at a time. Starting on another gives up the last."""

    read = pyqtSignal(object)  # the city's Preview

    def __init__(self) -> None:
        super().__init__()
        self._given_up = Event()

    def start(self, city: NewCity) -> None:
        """Begin to read. It takes a thread of Python's own, for the reason that `in_fresh_thread` gives."""
        self.stop()
        self._given_up = Event()
        Thread(target=self._read, args=(city, self._given_up), name="venice-sim", daemon=True).start()

    def stop(self) -> None:
        """Give up the reading that is under way, if any."""
        self._given_up.set()

    def _read(self, city: NewCity, given_up: Event) -> None:
        from ....core.workflows.new_city.preview import preview_city

        with suppress(Cancelled):
            preview = preview_city(city, with_rests(given_up.is_set))
            if not given_up.is_set():
                self.read.emit(preview)
