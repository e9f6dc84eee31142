"""The conditions on who takes part: trades to tick, lists of places and roles, a name and an area."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from qgis.core import QgsGeometry
from qgis.gui import QgsFilterLineEdit
from qgis.PyQt.QtCore import QSignalBlocker, Qt, pyqtSignal
from qgis.PyQt.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from ...core.base.text import fold
from ...core.config.choice import CONDITIONS, choice_in_words
from ...core.config.settings import Settings
from ...core.register.trades import Vocabulary
from ...layers.translation import tr
from ..common.drawing import DECIMALS, Sketch, draw_area, how_to_draw
from ..common.lists import is_ticked, items_of, set_ticked, widen_to_items
from ..common.notices import Notices
from ..common.widgets import button, narrow_combo_box, search_box
from .selected import selected_ids

if TYPE_CHECKING:
    from ...core.config.context import RunContext
    from ...core.population.roll import Roll

WHO_SETTINGS = ("agents", "only", *CONDITIONS)
_VALUE = Qt.ItemDataRole.UserRole
_COUNT = _VALUE + 1
_LEAST_LIST_PX = 80


class WhoForm(QWidget):
    """A field for each condition. Each trade, place and role is offered with the number who would be in."""

    changed = pyqtSignal()

    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices
        self._ticked_trades: list[str] = []
        self._was_ticked: bool | None = None  # the trade that is being clicked, when the button went down
        self._area = ""  # as WKT
        self._area_on_map = Sketch(self)

        self._trade_search = search_box("trade_search", tr("Find a trade, such as baker"))
        self._trade_search.textChanged.connect(self._hide_other_trades)
        self._trades = QListWidget(objectName="trade", minimumHeight=_LEAST_LIST_PX)
        self._trades.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._trades.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self._trades.itemPressed.connect(self._note_press)
        self._trades.itemClicked.connect(self._tick_by_its_words)
        self._trades.itemChanged.connect(self._note_tick)
        self._lists = {  # by the setting that each fills
            "sestiere": self._make_list("sestiere", tr("Any district")),
            "parish": self._make_list("parish", tr("Any parish")),
            "only_role": self._make_list("only_role", tr("Any role")),
            "only_sex": self._make_list("only_sex", tr("Either sex")),
        }
        self._name = QgsFilterLineEdit(objectName="only_name")
        self._name.setPlaceholderText(tr("Any name"))
        self._name.textChanged.connect(self.changed)
        self._area_button = button("", "only_area", self._draw_or_clear_area)
        self._sample = QSpinBox(objectName="agents", maximum=10**6, specialValueText=tr("No sample"))
        self._sample.setPrefix(tr("Sample of") + " ")
        self._sample.valueChanged.connect(self.changed)
        self._only_selected = QCheckBox(tr("Selected features"), objectName="only")
        self._only_selected.setToolTip(tr("Only those whose rows or dots are selected in the active layer"))
        self._only_selected.toggled.connect(self.changed)
        self._lay_out()
        self._set_area("")

    def _make_list(self, setting: str, anything: str) -> QComboBox:
        box = narrow_combo_box(setting)
        box.addItem(anything, "")
        box.activated.connect(self.changed)
        return box

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.addWidget(self._trade_search, 0, 0, 1, 2)
        grid.addWidget(self._trades, 1, 0, 1, 2)
        in_pairs = [*self._lists.values(), self._name, self._area_button, self._sample, self._only_selected]
        for position, field in enumerate(in_pairs):
            line, side = divmod(position, 2)
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(field, 2 + line, side)
            grid.setColumnStretch(side, 1)

    def offer(self, roll: Roll, context: RunContext) -> None:
        """List the roll's trades, places and roles, each with its count under the other conditions."""
        from ...core.population.selection import LISTED

        self._offer_trades(roll.counts("trade", context), Vocabulary(context.assumptions.trades))
        for column, setting in LISTED.items():
            if setting in self._lists:
                self._offer_values(self._lists[setting], roll.counts(column, context))

    def _offer_trades(self, counts: dict[str, int], vocabulary: Vocabulary) -> None:
        scrolled_to = self._trades.verticalScrollBar().value()
        self._trades.clear()
        for trade in sorted({*counts, *self._ticked_trades}):
            count = counts.get(trade, 0)
            words = ", ".join(vocabulary.lookup(trade).spellings) if vocabulary.knows(trade) else ""
            item = QListWidgetItem(f"{trade} ({count:,})  {words}".strip())
            item.setData(_VALUE, trade)
            item.setData(_COUNT, count)
            set_ticked(item, trade in self._ticked_trades)
            self._trades.addItem(item)
        self._hide_other_trades()
        self._trades.doItemsLayout()
        self._trades.verticalScrollBar().setValue(scrolled_to)  # noqa: QGS202

    def _offer_values(self, box: QComboBox, counts: dict[str, int]) -> None:
        """Refill a list, without the values that nobody would have. The chosen one stays in any case."""
        chosen = box.currentData()
        while box.count() > 1:
            box.removeItem(1)
        for value, count in counts.items():
            if count or value == chosen:
                box.addItem(f"{value} ({count:,})", value)
        _choose(box, chosen)
        widen_to_items(box)

    def _hide_other_trades(self) -> None:
        """Show the trades that match the search or, without one, those that are ticked or anybody's."""
        words = fold(self._trade_search.text()).replace(",", " ").split()
        for item in items_of(self._trades):
            if words:
                item.setHidden(not any(word in fold(item.text()) for word in words))
            else:
                item.setHidden(not item.data(_COUNT) and item.data(_VALUE) not in self._ticked_trades)

    def _note_press(self, item: QListWidgetItem) -> None:
        self._was_ticked = is_ticked(item)

    def _tick_by_its_words(self, item: QListWidgetItem) -> None:
        """Let a click anywhere on a line do what one on its box does."""
        if is_ticked(item) == self._was_ticked:
            set_ticked(item, not is_ticked(item))

    def _note_tick(self, item: QListWidgetItem) -> None:
        trade = item.data(_VALUE)
        self._ticked_trades = [other for other in self._ticked_trades if other != trade]
        if is_ticked(item):
            self._ticked_trades.append(trade)
        self.changed.emit()

    def _draw_or_clear_area(self) -> None:
        if self._area:
            self._set_area("")
        else:
            self._notices.say(how_to_draw())
            draw_area(lambda area: self._set_area(area.asWkt(DECIMALS)))

    def _set_area(self, wkt: str) -> None:
        self._area = wkt
        self._area_button.setText(tr("Clear the area") if wkt else tr("Draw an area"))
        self._area_on_map.show([QgsGeometry.fromWkt(wkt)] if wkt else [])
        self.changed.emit()

    def _conditions(self) -> dict[str, Any]:
        listed = {setting: box.currentData() for setting, box in self._lists.items()}
        return listed | {
            "trade": ", ".join(self._ticked_trades),
            "only_name": self._name.text().strip(),
            "only_area": self._area,
            "agents": self._sample.value(),
        }

    def settings(self) -> dict[str, Any]:
        """The settings that the choice comes to."""
        return self._conditions() | {"only": selected_ids() if self._only_selected.isChecked() else ""}

    def in_words(self) -> str:
        """The choice in a few words."""
        settings = Settings(**self._conditions())
        parts = [choice_in_words(settings)]
        if self._only_selected.isChecked():
            parts.append(tr("selected features"))
        if settings.agents:
            parts.append(tr("a sample of {count:,}").format(count=settings.agents))
        return ", ".join(filter(None, parts)) or tr("All of them")

    def state(self) -> dict[str, Any]:
        """What the project keeps of the choice."""
        return self._conditions() | {"only": self._only_selected.isChecked()}

    def restore(self, state: dict[str, Any]) -> None:
        """Show what `state` gave. A project of release 0.1.0 names the one setting that is its `choice`."""
        if "choice" in state:
            state = {state["choice"]: state.get(state["choice"], True)}
        with QSignalBlocker(self):
            self._ticked_trades = [trade for trade in state.get("trade", "").split(", ") if trade]
            for setting, box in self._lists.items():
                _choose(box, state.get(setting, ""))
            self._name.setText(state.get("only_name", ""))
            self._sample.setValue(state.get("agents", 0))  # noqa: QGS202
            self._only_selected.setChecked(state.get("only", False))
            self._trade_search.clear()
        self._set_area(state.get("only_area", ""))


def _choose(box: QComboBox, value: str) -> None:
    if box.findData(value) < 0:
        box.addItem(value, value)
    box.setCurrentIndex(box.findData(value))
