"""Edits a routine: hours are chosen on a timeline, and then given to home, work, leisure or a place."""

from collections.abc import Callable

from qgis.PyQt.QtCore import QPointF, QRectF, Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor, QMouseEvent, QPainter, QPen
from qgis.PyQt.QtWidgets import QListWidget, QSizePolicy, QWidget

from ...core.base.text import DAY_MIN, clock
from ...core.config.corrections import Correction, What
from ...core.config.routine import Block, Routine, parse_routine, with_block
from ...core.config.vocabulary import Activity
from ...layers.translation import tr
from ..common.corrections import Corrections
from ..common.drawing import USERS_COLOUR
from ..common.lists import pick_on_enter, searchable_combo_box
from ..common.notices import Notices
from ..common.places import add_places
from ..common.timeline import BAR_HEIGHT_PX, Timeline
from ..common.widgets import button, column, fill, plain_label, row
from .subject import Subject

_STEP_MIN = 30
_LIST_OF_PLACES_PX = 420
# The state, as the map's legend has it, by whose colour each activity is shown.
_STATE_OF = {
    Activity.SHOP.value: "keeping shop",
    Activity.FREE_TIME.value: "at leisure",
    Activity.VISIT.value: "visiting",
    Activity.TRAVEL_HOME.value: "walking",
    Activity.TRAVEL_TO_SHOP.value: "walking",
}


class _RoutineBar(Timeline):
    """A routine as a bar, on which hours are chosen by a drag, or a whole block by a click."""

    chosen = pyqtSignal()

    def __init__(self) -> None:
        super().__init__("routine_bar")
        self.hours: tuple[int, int] | None = None  # from and until, in minutes from midnight
        self._pressed_at = 0

    def choose(self, start: int, end: int) -> None:
        self.hours = start, end
        self.update()
        self.chosen.emit()

    def paint_mark(self, painter: QPainter) -> None:
        if self.hours:
            left, right = (self.x_at(60 * minute) for minute in self.hours)
            painter.setPen(QPen(QColor(USERS_COLOUR), 3))
            painter.drawRect(QRectF(QPointF(left, 1), QPointF(right, BAR_HEIGHT_PX - 1)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self.minute_at(event)
        for block in self.events:
            if block["start_s"] <= 60 * self._pressed_at < block["end_s"]:
                self.choose(block["start_s"] // 60, block["end_s"] // 60)

    def drag_to(self, minute: int) -> None:
        start, end = sorted(_STEP_MIN * round(edge / _STEP_MIN) for edge in (self._pressed_at, minute))
        if start < end:
            self.choose(start, end)


class DayEditor(QWidget):
    """The bar, the buttons and the list of places, above the routine in words. Each edit is a correction."""

    def __init__(
        self, corrections: Corrections, notices: Notices, *, record: Callable[[Correction], None]
    ) -> None:
        super().__init__()
        self._corrections = corrections
        self._record = record
        self._subject: Subject | None = None

        self._bar = _RoutineBar()
        self._bar.chosen.connect(self._say_hours)
        self._hours = plain_label(name="routine_hours")
        self._places = searchable_combo_box("routine_place")
        self._places.lineEdit().setPlaceholderText(tr("or visiting a place: pick or type one"))
        self._places.view().setMinimumWidth(_LIST_OF_PLACES_PX)
        self._places.completer().popup().setMinimumWidth(_LIST_OF_PLACES_PX)
        self._places.activated.connect(
            lambda index: self._spend(Activity.VISIT, self._places.itemData(index))
        )
        pick_on_enter(self._places, notices)
        activities = row(
            button(tr("At home"), "routine_home", lambda: self._spend(Activity.HOME)),
            button(tr("At work"), "routine_work", lambda: self._spend(Activity.SHOP)),
            button(tr("Free"), "routine_free", lambda: self._spend(Activity.FREE_TIME)),
        )
        self._choices = column(activities, self._places)
        self._blocks = QListWidget(objectName="routine_blocks")
        self._blocks.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._blocks.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._blocks.clicked.connect(lambda index: self._choose_block(index.row()))
        fill(self, column(self._bar, self._hours, self._choices, self._blocks, grows=self._blocks), margin=0)
        corrections.changed.connect(self._show_routine)

    def show_subject(self, subject: Subject | None) -> None:
        """Show this person's routine, as it is corrected so far."""
        if subject and not (self._subject and self._subject.run is subject.run):
            self._places.clear()
            self._places.addItem(tr("The nearest church"), "religious")
            self._places.addItem(tr("The nearest tavern or coffee house"), "hospitality")
            self._places.addItem(tr("The nearest square"), "outdoor")
            add_places(self._places, subject.run)
        self._subject = subject
        self._bar.hours = None
        self._show_routine()

    def _routine(self, subject: Subject) -> Routine:
        correction = subject.standing(What.ROUTINE, self._corrections)
        routine, _repairs = parse_routine(correction.value if correction else subject.agent["routine"])
        return routine

    def _show_routine(self) -> None:
        if self._subject is None:
            return
        routine = self._routine(self._subject)
        self._bar.events = [
            {
                "start_s": 60 * block.start,
                "end_s": 60 * block.end,
                "state": _STATE_OF.get(block.label, "at home"),
                "doing": self._in_words(block),
            }
            for block in routine.daily
        ]
        self._bar.update()
        self._blocks.clear()
        for block in routine.daily:
            self._blocks.addItem(f"{_span(block.start, block.end)} {self._in_words(block)}")
        self._blocks.addItems([str(special).replace("_", " ").lower() for special in routine.special])
        self._places.setCurrentIndex(-1)
        self._say_hours()

    def _in_words(self, block: Block) -> str:
        if block.destination:
            index = self._places.findData(block.destination)
            return str(self._places.itemText(index)) if index >= 0 else block.destination
        words = {
            Activity.NIGHT.value: tr("night, at home"),
            Activity.SHOP.value: tr("at work"),
            Activity.FREE_TIME.value: tr("free"),
            Activity.TRAVEL_HOME.value: tr("going home"),
            Activity.TRAVEL_TO_SHOP.value: tr("going to work"),
        }
        return words.get(block.label, tr("at home"))

    def _choose_block(self, number: int) -> None:
        if number < len(self._bar.events):
            block = self._bar.events[number]
            self._bar.choose(block["start_s"] // 60, block["end_s"] // 60)

    def _say_hours(self) -> None:
        hours = self._bar.hours
        self._choices.setEnabled(hours is not None)
        if hours:
            self._hours.setText(tr("{hours}, every day, is spent:").format(hours=_span(*hours)))
        else:
            self._hours.setText(tr("Drag across some hours, or click a block."))

    def _spend(self, activity: Activity, destination: str = "") -> None:
        if self._subject and self._bar.hours:
            routine = with_block(self._routine(self._subject), Block(*self._bar.hours, activity, destination))
            self._record(self._subject.correction(What.ROUTINE, routine, self._corrections))


def _span(start: int, end: int) -> str:
    return f"{clock(start)}\N{EN DASH}{clock(min(end, DAY_MIN))}"
