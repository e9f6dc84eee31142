"""The searchable list of people, with what each is doing and thinking now."""

from typing import Any

from qgis.gui import QgsFilterLineEdit
from qgis.PyQt.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from qgis.PyQt.QtGui import QFont, QFontMetrics, QPainter, QPalette
from qgis.PyQt.QtWidgets import (
    QApplication,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from ...core.base.text import fold
from ..common.widgets import column, fill, plain_label, tip
from ..playback.player import Player

_SEARCHED = ("name", "trade", "parish", "sestiere", "archetype", "agent_id", "source_rows")
_PADDING = 4


class People(QAbstractListModel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._player = player
        self._words: list[str] = []
        self.agents: list[int] = []

    def load(self) -> None:
        playback = self._player.playback
        table = (
            playback.agents.reindex(columns=_SEARCHED, fill_value="").astype(str).to_numpy()
            if playback
            else []
        )
        self._words = [fold(" ".join(each)) for each in table]

    def search(self, text: str) -> None:
        """Those who match every word, with what they are doing at this moment."""
        frame, wanted = self._player.frame, fold(text).split()
        doing = frame.day.columns["doing"][frame.rows] if frame else []
        found = (f"{words} {fold(now)}" for words, now in zip(self._words, doing, strict=True))
        self.beginResetModel()
        self.agents = [agent for agent, words in enumerate(found) if all(each in words for each in wanted)]
        self.endResetModel()

    def rowCount(self, _parent: QModelIndex | None = None) -> int:
        return len(self.agents)

    def data(self, index: QModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if self._player.frame and role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            now = self._player.frame.episode(self.agents[index.row()])
            lines = (now["name"], f"{now['trade']}, {now['doing']}", now["thought"])
            text = "\n".join(" ".join(str(each).split()) for each in lines)
            return tip(text) if role == Qt.ItemDataRole.ToolTipRole else text
        return None


class _ThreeLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, _index: QModelIndex) -> QSize:
        return QSize(0, 3 * option.fontMetrics.height() + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        QApplication.style().drawPrimitive(
            QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, option.widget
        )
        selected = option.state & QStyle.StateFlag.State_Selected
        ink = option.palette.color(
            QPalette.ColorRole.HighlightedText if selected else QPalette.ColorRole.Text
        )
        box = option.rect.adjusted(_PADDING, _PADDING, -_PADDING, 0)
        painter.save()
        for number, text in enumerate((index.data() or "").split("\n")):
            font = QFont(option.font)
            font.setBold(number == 0)
            font.setItalic(number == 2)
            ink.setAlpha(170 if number == 2 else 255)
            painter.setFont(font)
            painter.setPen(ink)
            painter.drawText(
                box, 0, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            )
            box.translate(0, option.fontMetrics.height())
        painter.restore()


class PeoplePanel(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player, self._people = player, People(player)
        self._search = QgsFilterLineEdit(
            objectName="search", placeholderText="Name, trade, parish or activity"
        )
        self._search.setShowSearchIcon(True)
        self._search.textChanged.connect(self._filter)
        self._list = QListView(objectName="people", uniformItemSizes=True, alternatingRowColors=True)
        self._list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self._list.setItemDelegate(_ThreeLines(self._list))
        self._list.setModel(self._people)
        self._list.selectionModel().selectionChanged.connect(self._picked)
        self._count = plain_label(name="count")
        fill(self, column(self._search, self._list, self._count, grows=self._list))
        self.activated = self._list.activated
        player.opened.connect(self._opened)
        player.moved.connect(self._list.viewport().update)
        player.followed_changed.connect(self._followed)

    def chosen(self) -> list[int]:
        """Those selected in the list, or else the one being followed."""
        followed = [] if self._player.followed is None else [self._player.followed]
        return self._selected() or followed

    def _selected(self) -> list[int]:
        return [self._people.agents[index.row()] for index in self._list.selectionModel().selectedRows()]

    def _opened(self) -> None:
        self._people.load()
        self._search.clear()
        self._filter()

    def _filter(self) -> None:
        self._people.search(self._search.text())
        self._list.scrollToTop()
        self._count.setText(f"{len(self._people.agents):,} listed. Click to follow, twice to inspect.")

    def _picked(self) -> None:
        if len(selected := self._selected()) == 1 and selected != [self._player.followed]:
            self._player.follow(selected[0])

    def _followed(self) -> None:
        if (agent := self._player.followed) in self._people.agents:
            if self._selected() != [agent]:
                self._list.setCurrentIndex(self._people.index(self._people.agents.index(agent)))
        else:
            self._list.clearSelection()
