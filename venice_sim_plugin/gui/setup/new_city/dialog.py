"""The dialog itself: the files and settings, above what is read from them."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from qgis.gui import QgsFileWidget
from qgis.PyQt.QtCore import Qt, QTimer, pyqtSignal
from qgis.PyQt.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)
from qgis.utils import OverrideCursor

from ....core.base.errors import InputError
from ....core.workflows.new_city.choices import NewCity
from ....layers.threads import in_fresh_thread
from ....layers.translation import tr
from ...common.widgets import STRETCH, column, even_row, fill, plain_label
from ..settings_form import SettingsForm
from .reader import CityReader
from .tables import ColumnsTable, RowsTable

if TYPE_CHECKING:
    from ....core.workflows.new_city.preview import Preview

_FIRST_SETTINGS = ("start", "population")
_READING_SETTINGS = (
    "year",
    "crs",
    "encoding",
    "gap_m",
    "link_pieces_m",
    "node_crossings",
    "accept_street_spellings",
)
_TYPING_MS = 500  # the pause after which the files are read again
_SIZE_PX = (980, 660)
_FIELD_SHARE = 3
_NOT_IN_A_FOLDERS_NAME = re.compile(r"[^\w -]+")


class NewCityDialog(QDialog):
    """Takes a register and streets, shows how they are read, and writes the folder."""

    written = pyqtSignal(str)  # the folder's path

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, windowTitle=tr("New city"), objectName="new_city_dialog")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(*_SIZE_PX)
        self._chosen_columns: dict[str, str] = {}  # by role, where the user has overruled the guess
        self._column_of: dict[str, str] = {}  # by role, as last read
        self._reader = CityReader()
        self._reader.read.connect(self._show_preview)
        self._read_soon = QTimer(self, singleShot=True, interval=_TYPING_MS, timeout=self._read)
        self.finished.connect(self._reader.stop)

        forms = even_row(self._make_files_form(), self._make_city_form())
        pages = self._make_pages()
        self._verdict = plain_label(name="city_verdict")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._write_button = buttons.addButton(
            tr("Write the folder…"), QDialogButtonBox.ButtonRole.AcceptRole
        )
        self._write_button.setObjectName("write_city")
        buttons.accepted.connect(self._write)
        buttons.rejected.connect(self.reject)
        fill(self, column(forms, pages, self._verdict, buttons, grows=pages), margin=10)
        self._note_change()

    def _make_files_form(self) -> QWidget:
        form = SettingsForm((), field_share=_FIELD_SHARE)
        self._name = QLineEdit(objectName="city_name")
        form.add_row(tr("City's name"), self._name)
        self._files: dict[str, QgsFileWidget] = {}
        for role, label, hint in (
            ("register", tr("Register"), tr("A directory, census or tax register")),
            ("network", tr("Streets"), tr("Their centre lines")),
            ("addresses", tr("Addresses"), tr("Only if the register has no coordinates")),
        ):
            picker = QgsFileWidget(objectName=f"city_{role}")
            picker.lineEdit().setPlaceholderText(hint)
            picker.fileChanged.connect(self._note_change)
            form.add_row(label, picker)
            self._files[role] = picker
        self._files["register"].fileChanged.connect(lambda _path: self._chosen_columns.clear())
        return form

    def _make_city_form(self) -> QWidget:
        form = SettingsForm(_FIRST_SETTINGS, field_share=_FIELD_SHARE, prefix="city_")
        form.set_value("start", "")  # no default suits another city
        form.findChild(QLineEdit, "city_start").setPlaceholderText(tr("Such as 1832-05-01"))
        form.changed.connect(self._note_change)
        self._credit = QLineEdit(objectName="city_credit")
        self._credit.setPlaceholderText(tr("For the maps: Directory of 1832; streets of 1875."))
        form.add_row(tr("Sources"), self._credit)
        self._rent_unit = QLineEdit(objectName="city_rent_unit")
        self._rent_unit.setPlaceholderText(tr("If it has rents: francs a year"))
        form.add_row(tr("Rents are in"), self._rent_unit)
        self._first_settings = form
        return form

    def _make_pages(self) -> QWidget:
        self._columns = ColumnsTable()
        self._columns.chosen.connect(self._choose_role)
        self._rows = RowsTable()
        self._log = QPlainTextEdit(objectName="city_log", readOnly=True)
        self._reading_settings = SettingsForm(_READING_SETTINGS, prefix="city_")
        self._reading_settings.changed.connect(self._note_change)
        self._pages = QTabWidget(objectName="city_pages")
        self._pages.addTab(self._columns, tr("Columns"))
        self._pages.addTab(self._rows, tr("First rows, as read"))
        self._pages.addTab(self._log, tr("Warnings and notes"))
        settings_page = QWidget()
        fill(settings_page, column(self._reading_settings, STRETCH), margin=10)
        self._pages.addTab(settings_page, tr("Settings for reading"))
        return self._pages

    def _city(self) -> NewCity:
        paths = {role: widget.filePath().strip() for role, widget in self._files.items()}
        settings = self._first_settings.values() | self._reading_settings.values()
        return NewCity(
            name=self._name.text().strip(),
            files={role: path for role, path in paths.items() if path},
            credit=self._credit.text().strip(),
            rent_unit=self._rent_unit.text().strip(),
            columns=dict(self._chosen_columns),
            settings={name: value for name, value in settings.items() if value != ""},
        )

    def _choose_role(self, column_name: str, role: str) -> None:
        """Give a column a role, or none. The role that it had is then left without a column."""
        for earlier_role, its_column in (self._column_of | self._chosen_columns).items():
            if its_column == column_name:
                self._chosen_columns[earlier_role] = ""
        if role:
            self._chosen_columns[role] = column_name
        self._note_change()

    def _note_change(self) -> None:
        """Give up what was being read, and read again once the user has paused."""
        self._reader.stop()
        self._read_soon.stop()
        self._write_button.setEnabled(False)
        if {"register", "network"} <= set(self._city().files):
            self._verdict.setText(tr("Reading…"))
            self._read_soon.start()
        else:
            self._verdict.setText(tr("Choose a register and streets. They are copied, and not changed."))

    def _read(self) -> None:
        self._reader.start(self._city())

    def _show_preview(self, preview: Preview) -> None:
        if self._read_soon.isActive():
            return  # something has changed since
        self._column_of = preview.column_of
        self._columns.show_preview(preview)
        self._rows.show_preview(preview)
        warnings = [tr("Warning: {text}").format(text=warning) for warning in preview.warnings]
        self._log.setPlainText("\n\n".join(warnings + preview.notes))
        title = tr("Warnings ({count}) and notes").format(count=len(warnings))
        self._pages.setTabText(self._pages.indexOf(self._log), title)
        self._verdict.setText(preview.fault or preview.outcome)
        self._write_button.setEnabled(not preview.fault)

    def _write(self) -> None:
        from ....core.workflows.new_city.folder import write_city

        city = self._city()
        folder_name = _NOT_IN_A_FOLDERS_NAME.sub("", city.name).strip()
        if not folder_name or "start" not in city.settings:
            self._verdict.setText(tr("Type the city's name, and the first day to be simulated."))
            return
        title = tr("Where to make the folder “{name}”").format(name=folder_name)
        parent = QFileDialog.getExistingDirectory(self, title, str(Path(city.files["register"]).parent))
        if not parent:
            return
        folder = Path(parent, folder_name)
        try:
            with OverrideCursor(Qt.CursorShape.WaitCursor):
                in_fresh_thread(lambda: write_city(city, folder))
        except InputError as error:
            self._verdict.setText(str(error))
        else:
            self.written.emit(str(folder))
            self.accept()
