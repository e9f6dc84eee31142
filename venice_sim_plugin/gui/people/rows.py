"""The rows of the list of people: who is listed, what each row says, and how it is painted."""

from typing import Any

from qgis.PyQt.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from qgis.PyQt.QtGui import QFont, QFontMetrics, QPainter, QPalette
from qgis.PyQt.QtWidgets import QApplication, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ...core.base.text import fold
from ...layers.translation import tr
from ..common.html import text_as_html
from ..playback.player import Player

_SEARCHED_COLUMNS = (
    "name",
    "trade",
    "trade_as_recorded",
    "role",
    "parish",
    "sestiere",
    "archetype",
    "agent_id",
    "source_rows",
)
_LINES = ("name", "doing", "thought")  # what the lines of a row show, from the top
_PADDING_PX = 4
_OPAQUE = 255
_FAINT = 170


class PeopleModel(QAbstractListModel):
    """The people who match the search, as Qt's list view asks for them."""

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._player = player
        self._descriptions: list[str] = []  # for each agent, the text in which a search looks
        self._marks: list[str] = []  # for each agent, a word if the user has corrected them
        self.agents: list[int] = []  # for each row, the agent's position in the playback

    def load(self) -> None:
        """Take in the people of the run that is open, if any."""
        self._descriptions = []
        if self._player.playback:
            columns = [*_SEARCHED_COLUMNS, "corrected"]
            table = self._player.playback.agents.reindex(columns=columns, fill_value="")
            self._marks = [tr("corrected") if cell else "" for cell in table.pop("corrected")]
            people = zip(table.astype(str).to_numpy(), self._marks, strict=True)
            self._descriptions = [fold(" ".join([*cells, mark])) for cells, mark in people]

    def search(self, text: str) -> None:
        """List those who match every word, by who they are or, after those, by what they are doing now."""
        words = fold(text).split()
        frame = self._player.frame
        doings = frame.day.columns["doing"][frame.rows] if frame else []
        by_who_they_are = []
        by_what_they_do = []
        for agent, (description, doing) in enumerate(zip(self._descriptions, doings, strict=True)):
            missing = [word for word in words if word not in description]
            if not missing:
                by_who_they_are.append(agent)
            elif all(word in fold(doing) for word in missing):
                by_what_they_do.append(agent)
        self.beginResetModel()
        self.agents = by_who_they_are + by_what_they_do
        self.endResetModel()

    def rowCount(self, _parent: QModelIndex | None = None) -> int:
        """How many people are listed."""
        return len(self.agents)

    def data(self, index: QModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        """A row's three lines at the present moment, as its text or as its tool tip."""
        frame = self._player.frame
        playback = self._player.playback
        if not (playback and frame) or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        agent = self.agents[index.row()]
        event = frame.event(agent)
        name = f"{event['name']} ({self._marks[agent]})" if self._marks[agent] else event["name"]
        lines = (name, f"{playback.trade_of(agent)}, {playback.doing_in(event)}", event["thought"])
        text = "\n".join(_on_one_line(str(line)) for line in lines)
        return text_as_html(text) if role == Qt.ItemDataRole.ToolTipRole else text


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


class RowPainter(QStyledItemDelegate):
    """Paints a row as three lines: the name in bold, what they are doing, and their thought in italics."""

    def sizeHint(self, option: QStyleOptionViewItem, _index: QModelIndex) -> QSize:
        """The height of a row. It takes whatever width the list has."""
        return QSize(0, len(_LINES) * option.fontMetrics.height() + 2 * _PADDING_PX)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        """Paint the row's background, and then each line, cut short where it does not fit."""
        background = QStyle.PrimitiveElement.PE_PanelItemViewItem
        QApplication.style().drawPrimitive(background, option, painter, option.widget)
        selected = option.state & QStyle.StateFlag.State_Selected
        ink = option.palette.color(
            QPalette.ColorRole.HighlightedText if selected else QPalette.ColorRole.Text
        )
        box = option.rect.adjusted(_PADDING_PX, _PADDING_PX, -_PADDING_PX, 0)
        texts = (index.data() or "").split("\n")
        painter.save()
        for line, text in zip(_LINES, texts, strict=False):
            font = QFont(option.font)
            font.setBold(line == "name")
            font.setItalic(line == "thought")
            ink.setAlpha(_FAINT if line == "thought" else _OPAQUE)
            painter.setFont(font)
            painter.setPen(ink)
            shortened = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, Qt.AlignmentFlag.AlignLeft, shortened)
            box.translate(0, option.fontMetrics.height())
        painter.restore()
