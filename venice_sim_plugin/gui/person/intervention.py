"""Asks for an inner voice or a place's new state, from which a run branches."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from ...core.base.text import day_and_time
from ..common.widgets import plain_label

if TYPE_CHECKING:
    from ...core.runfile.reading import Run


def _places(run: Run, agent_id: str) -> list[tuple[str, str]]:
    """Each with its name for a scenario."""
    rows = run.rows("places", "1 ORDER BY label")
    return [
        ("Their shop or workplace", f"shop of {agent_id}"),
        ("Their home", f"home of {agent_id}"),
        *((f"the {room}", room) for house in run.scenario.story.houses for room in house.rooms),
        *(
            (
                ", ".join(
                    str(row[key]) for key in ("label", "english", "parish", "place_id") if row.get(key)
                ),
                row["place_id"],
            )
            for row in rows
            if row.get("access") in (None, "", "public", "members")
        ),
    ]


class InterventionDialog(QDialog):
    def __init__(self, parent: QWidget, run: Run, agent_id: str, seconds: int, voice: bool) -> None:
        title = "Inner voice" if voice else "Change a place"
        super().__init__(parent, windowTitle=title, objectName="intervention", minimumWidth=480)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._voice = voice
        example = "I must go to church." if voice else "The shop is on fire!"
        self._text = QLineEdit(objectName="intervention_text", placeholderText=example)
        self._place = QComboBox(objectName="intervention_place", editable=True, minimumContentsLength=30)
        self._place.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._place.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        for label, name in [("Wherever the words point", "")] * voice + _places(run, agent_id):
            self._place.addItem(label, name)
        self._place.completer().setFilterMode(Qt.MatchFlag.MatchContains)
        self._place.completer().setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        self._minutes = QSpinBox(minimum=5, maximum=1439, value=30 if voice else 120, suffix=" min")
        self._tick = QCheckBox(
            "They pass it on as news" if voice else "Nobody can stay there", checked=not voice
        )
        self._ask = QCheckBox("Put new questions to the server under Set up; it may charge for them")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        go = buttons.addButton("Run the branch", QDialogButtonBox.ButtonRole.AcceptRole)
        go.setObjectName("branch")
        go.setEnabled(False)
        self._text.textChanged.connect(lambda text: go.setEnabled(bool(text.strip())))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QFormLayout(self)
        layout.addRow(plain_label(f"A new run will be the same as this one until {day_and_time(seconds)}."))
        layout.addRow("The voice says" if voice else "What has happened", self._text)
        layout.addRow("Go to" if voice else "Place", self._place)
        layout.addRow("For", self._minutes)
        for widget in (self._tick, *[self._ask] * (run.settings.mind == "language"), buttons):
            layout.addRow(widget)

    def values(self) -> dict[str, Any]:
        typed = self._place.currentText()
        index, ticked = self._place.findText(typed), self._tick.isChecked()
        values = {"TEXT": self._text.text(), "PLACE": typed if index < 0 else self._place.itemData(index)}
        values |= {"MINUTES": self._minutes.value(), "ASK": self._ask.isChecked()}
        return values | ({"TELL": ticked} if self._voice else {"CLOSES": ticked, "AGENT": ""})
