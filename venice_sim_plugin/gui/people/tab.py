"""The tab People: a searchable list, with what each person is doing and thinking at present."""

from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QListView, QWidget

from ...layers.translation import tr
from ..common.notices import no_run_shown
from ..common.widgets import column, fill, plain_label, search_box
from ..playback.player import Player
from .rows import PeopleModel, RowPainter


class PeopleTab(QWidget):
    """A search box over the list of people. To select one person is to follow them."""

    activated = pyqtSignal()  # someone is double-clicked, or Enter is pressed on them

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._model = PeopleModel(player)

        self._search = search_box("search", tr("Name, trade, parish or activity"))
        self._search.textChanged.connect(self._list_matches)

        self._list = QListView(objectName="people", uniformItemSizes=True, alternatingRowColors=True)
        self._list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self._list.setItemDelegate(RowPainter(self._list))
        self._list.setModel(self._model)
        self._list.selectionModel().selectionChanged.connect(self._follow_selected)
        self._list.activated.connect(self.activated)

        self._count = plain_label(name="count")
        fill(self, column(self._search, self._list, self._count, grows=self._list))
        player.opened.connect(self._list_everyone)
        player.moved.connect(self._list.viewport().update)
        player.followed_changed.connect(self._select_followed)

    def chosen_agents(self) -> list[int]:
        """Those selected in the list, or else the one being followed."""
        followed = [] if self._player.followed is None else [self._player.followed]
        return self._selected_agents() or followed

    def _selected_agents(self) -> list[int]:
        return [self._model.agents[index.row()] for index in self._list.selectionModel().selectedRows()]

    def _list_everyone(self) -> None:
        self._model.load()
        self._search.clear()
        self._list_matches()

    def _list_matches(self) -> None:
        self._model.search(self._search.text())
        self._list.scrollToTop()
        count = len(self._model.agents)
        hint = tr("{count:,} listed. Click to follow, twice to inspect.").format(count=count)
        self._count.setText(hint if self._player.playback else no_run_shown())

    def _follow_selected(self) -> None:
        selected = self._selected_agents()
        if len(selected) == 1 and selected[0] != self._player.followed:
            self._player.follow(selected[0])

    def _select_followed(self) -> None:
        followed = self._player.followed
        if followed is None or followed not in self._model.agents:
            self._list.clearSelection()
        elif self._selected_agents() != [followed]:
            row = self._model.agents.index(followed)
            self._list.setCurrentIndex(self._model.index(row))
