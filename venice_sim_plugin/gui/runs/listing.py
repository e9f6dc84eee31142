"""The list of the project's runs and comparisons, which mirrors their groups in the Layers panel."""

from qgis.core import QgsLayerTreeGroup, QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QSignalBlocker, Qt, QTimer, pyqtSignal, pyqtSlot
from qgis.PyQt.QtWidgets import QListWidget, QListWidgetItem

from ...layers.run_groups import hide_runs, result_groups
from ...layers.run_names import rename
from ...layers.sources import show_sources
from ..common.html import text_as_html
from ..common.lists import is_ticked, items_of, set_ticked

# The list is as high as its lines, within these limits.
_FEWEST_LINES = 2
_MOST_LINES = 6


class RunList(QListWidget):
    """A line for each. To tick one shows it and hides the rest; a double click renames it."""

    changed = pyqtSignal()  # in what it lists, or in what is ticked

    def __init__(self) -> None:
        super().__init__(objectName="runs")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._groups: list[QgsLayerTreeGroup] = []
        self._soon = QTimer(self, singleShot=True, timeout=self.refresh)  # once a group is whole, or gone
        root = QgsProject.instance().layerTreeRoot()
        for signal in (root.addedChildren, root.removedChildren, root.nameChanged, root.visibilityChanged):
            signal.connect(self._refresh_soon)
        self.itemChanged.connect(self._pass_on)
        self.refresh()

    def chosen(self) -> QgsLayerTreeGroup | None:
        """The group of the line that is highlighted."""
        row = self.currentRow()
        return None if row < 0 or sip.isdeleted(self._groups[row]) else self._groups[row]

    @pyqtSlot()
    def _refresh_soon(self) -> None:
        self._soon.start()

    def refresh(self) -> None:
        """List the groups as they now are, and highlight the one that is shown."""
        groups = result_groups(QgsProject.instance())
        with QSignalBlocker(self):
            if groups != self._groups:
                self._groups = groups
                self.clear()
                for _group in groups:
                    item = QListWidgetItem(self)
                    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            for item, group in zip(items_of(self), groups, strict=True):
                item.setText(group.name())
                item.setToolTip(text_as_html(group.name()))
                set_ticked(item, group.isVisible())
            shown = [row for row, group in enumerate(groups) if group.isVisible()]
            self.setCurrentRow(shown[0] if shown else max(self.currentRow(), 0))
        lines = min(max(len(groups), _FEWEST_LINES), _MOST_LINES)
        line_px = max(self.sizeHintForRow(0), self.fontMetrics().height())
        self.setFixedHeight(lines * line_px + 2 * self.frameWidth())
        self.changed.emit()

    def _pass_on(self, item: QListWidgetItem) -> None:
        """Give a group the name and the tick that the user has given its line."""
        group = self._groups[self.row(item)]
        if item.text().strip():
            rename(group, item.text().strip())
        ticked = is_ticked(item)
        if ticked != group.isVisible():
            hide_runs(QgsProject.instance())
            if ticked:
                group.setItemVisibilityCheckedParentRecursive(True)
                group.setExpanded(True)
            show_sources(QgsProject.instance(), not ticked)  # so that the map is never blank
        self._refresh_soon()
