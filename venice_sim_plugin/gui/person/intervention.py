"""The dialogs that ask for an inner voice or a place's new state, from which a run branches."""

from collections import defaultdict
from dataclasses import dataclass

from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from ...core.base.text import DAY_MIN, day_and_time
from ...core.config.thing_kinds import IN_STOCK, SOLD_OUT
from ...core.config.vocabulary import LANGUAGE
from ...layers.translation import tr
from ..common.jobs import Values
from ..common.lists import searchable_combo_box
from ..common.places import add_places
from ..common.widgets import plain_label, row
from ..playback.followed import FollowedPerson

_ROW_OF_THING = 3  # in the form: below the place


@dataclass(frozen=True, kw_only=True)
class _Wording:
    """The texts in which the two dialogs differ."""

    title: str
    text_label: str
    example: str  # it stays English, as the simulation reads the words that are typed
    place_label: str
    tick_label: str


class InterventionDialog(QDialog):
    """What both dialogs have: a sentence, a place, a length of time and a box to tick."""

    def __init__(self, parent: QWidget, person: FollowedPerson, wording: _Wording, minutes: int) -> None:
        super().__init__(parent, windowTitle=wording.title, objectName="intervention", minimumWidth=480)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._text = QLineEdit(objectName="intervention_text", placeholderText=wording.example)
        self._place = _place_picker(person)
        self._minutes = QSpinBox(minimum=5, maximum=DAY_MIN - 1, value=minutes, suffix=" " + tr("min"))
        self._tick = QCheckBox(wording.tick_label)
        self._ask_server = QCheckBox(
            tr("Put new questions to the server under Set up; it may charge for them")
        )

        explanation = tr("A new run will be the same as this one until {time}.")
        self._form = layout = QFormLayout(self)
        layout.addRow(plain_label(explanation.format(time=day_and_time(person.seconds))))
        layout.addRow(wording.text_label, self._text)
        layout.addRow(wording.place_label, self._place)
        layout.addRow(tr("For"), self._minutes)
        layout.addRow(self._tick)
        if person.run.settings.mind == LANGUAGE:
            layout.addRow(self._ask_server)
        layout.addRow(self._make_buttons())

    def _make_buttons(self) -> QDialogButtonBox:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        run = buttons.addButton(tr("Run the branch"), QDialogButtonBox.ButtonRole.AcceptRole)
        run.setObjectName("branch")
        run.setEnabled(False)
        self._text.textChanged.connect(lambda text: run.setEnabled(bool(text.strip())))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        return buttons

    def parameters(self) -> Values:
        """What the user has entered, as the algorithm that branches a run takes it."""
        typed = self._place.currentText()
        index = self._place.findText(typed)
        is_listed = index >= 0
        return {
            "TEXT": self._text.text(),
            "PLACE": self._place.itemData(index) if is_listed else typed,
            "MINUTES": self._minutes.value(),
            "ASK": self._ask_server.isChecked(),
        }


class InnerVoiceDialog(InterventionDialog):
    """Asks what a voice in the followed person's head is to say, and where it sends them."""

    def __init__(self, parent: QWidget, person: FollowedPerson) -> None:
        wording = _Wording(
            title=tr("Inner voice"),
            text_label=tr("The voice says"),
            example="I must go to church.",
            place_label=tr("Go to"),
            tick_label=tr("They pass it on as news"),
        )
        super().__init__(parent, person, wording, minutes=30)
        self._place.insertItem(0, tr("Wherever the words point"), "")
        self._place.setCurrentIndex(0)

    def parameters(self) -> Values:
        """The common parameters, and whether the words become news."""
        return super().parameters() | {"TELL": self._tick.isChecked()}


class ChangePlaceDialog(InterventionDialog):
    """Asks what has happened at a place, and whether that closes it."""

    def __init__(self, parent: QWidget, person: FollowedPerson) -> None:
        wording = _Wording(
            title=tr("Change a place"),
            text_label=tr("What has happened"),
            example="The shop is on fire!",
            place_label=tr("Place"),
            tick_label=tr("Nobody can stay there"),
        )
        super().__init__(parent, person, wording, minutes=120)
        self._tick.setChecked(True)
        self._states_of_thing = _states_of_things(person)
        self._thing = QComboBox(objectName="intervention_thing")
        self._thing.addItem(tr("None"), "")
        for thing in self._states_of_thing:
            self._thing.addItem(thing, thing)
        self._thing_state = QComboBox(objectName="intervention_state", editable=True, enabled=False)
        self._thing.currentIndexChanged.connect(self._offer_states)
        self._thing_state.currentTextChanged.connect(self._suggest_words)
        self._suggested = ""
        if self._states_of_thing:
            pickers = row(self._thing, self._thing_state)
            self._form.insertRow(_ROW_OF_THING, tr("A thing there"), pickers)  # noqa: QGS202

    def _offer_states(self) -> None:
        """List the chosen thing's states. To change a thing does not by itself close its place."""
        thing = self._thing.currentData()
        self._thing_state.clear()
        self._thing_state.addItems(self._states_of_thing.get(thing, []))
        self._thing_state.setEnabled(bool(thing))
        self._tick.setChecked(not thing)

    def _suggest_words(self, state: str) -> None:
        """Say what has happened to the chosen thing, unless the user has typed words of their own."""
        if self._text.text() == self._suggested:
            self._suggested = f"The {self._thing.currentData()} is {state}." if state else ""
            self._text.setText(self._suggested)

    def parameters(self) -> Values:
        """The common parameters, and whether the place closes. With no agent, the text is nobody's voice."""
        thing = {"THING": self._thing.currentData(), "THING_STATE": self._thing_state.currentText()}
        return super().parameters() | thing | {"CLOSES": self._tick.isChecked(), "AGENT": ""}


def _states_of_things(person: FollowedPerson) -> dict[str, list[str]]:
    """The names of the run's things, each with the states that it is known to have."""
    if "things" not in person.run.tables:
        return {}
    states: dict[str, list[str]] = defaultdict(list)
    for found in person.run.query("SELECT DISTINCT thing, state FROM things ORDER BY thing, state"):
        states[found["thing"]].append(found["state"])
    for its_states in states.values():
        if its_states == [IN_STOCK]:
            its_states.append(SOLD_OUT)
    return states


def _place_picker(person: FollowedPerson) -> QComboBox:
    """A list of the run's places that is searched by typing. Each item holds a scenario's name for it."""
    picker = searchable_combo_box("intervention_place", letters=30)
    picker.addItem(tr("Their shop or workplace"), f"shop of {person.agent_id}")
    picker.addItem(tr("Their home"), f"home of {person.agent_id}")
    for house in person.run.scenario.story.houses:
        for room in house.rooms:
            picker.addItem(tr("the {room}").format(room=room), room)
    add_places(picker, person.run)
    return picker
