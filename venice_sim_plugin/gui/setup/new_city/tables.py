"""The two tables of New city: the register's columns with their roles, and its first rows as read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from qgis.PyQt.QtCore import QEvent, QObject, pyqtSignal
from qgis.PyQt.QtWidgets import QAbstractItemView, QComboBox, QTableWidget, QTableWidgetItem

from ....core.config.columns import ROLES
from ....layers.translation import tr
from ...common.lists import widen_to_items
from ...common.widgets import narrow_combo_box

if TYPE_CHECKING:
    from ....core.workflows.new_city.preview import Preview

_WIDEST_COLUMN_PX = 260
_ROLE_LETTERS = 28


class _TextTable(QTableWidget):
    """A table of plain text that cannot be edited."""

    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__(0, len(headings), objectName=name, wordWrap=False, alternatingRowColors=True)
        self.setHorizontalHeaderLabels(headings)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()

    def _fill(self, rows: Iterable[Sequence[str]]) -> None:
        self.setRowCount(0)
        for line, cells in enumerate(rows):
            self.insertRow(line)  # noqa: QGS202
            for position, cell in enumerate(cells):
                self.setItem(line, position, QTableWidgetItem(cell))
        self.resizeRowsToContents()

    def _fit_columns(self) -> None:
        for position in range(self.columnCount() - 1):  # the last takes what is left
            self.resizeColumnToContents(position)
            self.setColumnWidth(position, min(self.columnWidth(position), _WIDEST_COLUMN_PX))


class RowsTable(_TextTable):
    """The first rows of the register, with what became of each."""

    def __init__(self) -> None:
        headings = [
            tr("Row"),
            tr("Name"),
            tr("Occupation or use"),
            tr("Read as"),
            tr("The row becomes"),
            tr("Address"),
            tr("Longitude, latitude"),
        ]
        super().__init__("city_rows", headings)

    def show_preview(self, preview: Preview) -> None:
        """List the preview's rows."""
        self._fill(preview.rows)
        self._fit_columns()


class ColumnsTable(_TextTable):
    """Each column of the register, with a list from which its role is chosen."""

    chosen = pyqtSignal(str, str)  # a column, and its new role or ""

    def __init__(self) -> None:
        super().__init__("city_columns", [tr("Column"), tr("Is read as"), tr("First values")])
        self._lists: dict[str, QComboBox] = {}  # by the column

    def show_preview(self, preview: Preview) -> None:
        """List the preview's columns. If they are those listed already, the table keeps its place."""
        if list(preview.examples) != list(self._lists):
            self._fill((column, "", "; ".join(values)) for column, values in preview.examples.items())
            self._lists = {column: self._role_list(column) for column in preview.examples}
            for line, role_list in enumerate(self._lists.values()):
                self.setCellWidget(line, 1, role_list)
            self._fit_columns()
        role_of = {column: role for role, column in preview.column_of.items()}
        for column, role_list in self._lists.items():
            role_list.setCurrentIndex(role_list.findData(role_of.get(column, "")))

    def _role_list(self, column: str) -> QComboBox:
        role_list = narrow_combo_box(f"role of {column}", letters=_ROLE_LETTERS)
        role_list.addItem(tr("(not used)"), "")
        for role, column_role in ROLES.items():
            role_list.addItem(tr(column_role.label), role)
        widen_to_items(role_list)
        role_list.activated.connect(lambda: self.chosen.emit(column, role_list.currentData()))
        role_list.installEventFilter(self)
        return role_list

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let the mouse wheel scroll the table, and not change a role that passes under the pointer."""
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QComboBox):
            event.ignore()
            return True
        return bool(super().eventFilter(watched, event))
