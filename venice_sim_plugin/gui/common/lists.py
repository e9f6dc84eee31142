"""What the tabs do with lists: searching a long one by typing, and ticking its items."""

import re

from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QComboBox, QCompleter, QListWidget, QListWidgetItem

from ...core.base.errors import InputError
from ...core.base.text import fold
from ...layers.translation import tr
from .notices import Notices
from .widgets import narrow_combo_box


def searchable_combo_box(name: str, *, letters: int = 8) -> QComboBox:
    """A drop-down list that offers the items which hold whatever is typed into it."""
    picker = narrow_combo_box(name, letters=letters)
    picker.setEditable(True)  # noqa: QGS202
    picker.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    picker.completer().setFilterMode(Qt.MatchFlag.MatchContains)
    picker.completer().setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
    return picker


def pick_on_enter(picker: QComboBox, notices: Notices) -> None:
    """Let Enter pick the item that best fits what is typed, as a click on it would."""

    def pick() -> None:
        typed = fold(picker.currentText())
        if not typed or picker.findText(picker.currentText()) >= 0:
            return  # Qt itself picks an item that is typed in full
        texts = [fold(picker.itemText(index)) for index in range(picker.count())]
        as_words = re.compile(rf"\b{re.escape(typed)}\b")
        fitting = [index for index, text in enumerate(texts) if as_words.search(text)]
        fitting += [index for index, text in enumerate(texts) if typed in text]
        if not fitting:
            raise InputError(tr("Nothing in the list fits '{typed}'.").format(typed=picker.currentText()))
        picker.setCurrentIndex(fitting[0])
        picker.activated.emit(fitting[0])

    picker.lineEdit().returnPressed.connect(notices.guarded(pick))


def widen_to_items(picker: QComboBox) -> None:
    """Let a narrow drop-down list open wide enough to show its longest item whole."""
    picker.view().setMinimumWidth(picker.view().sizeHintForColumn(0))


def items_of(listing: QListWidget) -> list[QListWidgetItem]:
    """A list's items, from the top."""
    return [listing.item(row) for row in range(listing.count())]


def is_ticked(item: QListWidgetItem) -> bool:
    """Whether an item's box is ticked."""
    return bool(item.checkState() == Qt.CheckState.Checked)


def set_ticked(item: QListWidgetItem, ticked: bool) -> None:
    """Give an item a box, ticked or not."""
    item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
