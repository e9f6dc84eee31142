"""Sets someone's trade or home, or rules that they are no person."""

from collections.abc import Callable

from qgis.core import QgsGeometry, QgsPointXY
from qgis.PyQt.QtWidgets import QCheckBox, QWidget

from ...core.config.corrections import CORRECTED, Correction, What
from ...layers.translation import tr
from ..common.corrections import Corrections
from ..common.drawing import DECIMALS, Sketch, pick_point
from ..common.lists import pick_on_enter, searchable_combo_box
from ..common.notices import Notices
from ..common.widgets import STRETCH, button, column, fill, plain_label
from .subject import Subject


class FactsView(QWidget):
    """A list of trades, a button to pick a home on the map, and the box Not a person."""

    def __init__(
        self, corrections: Corrections, notices: Notices, *, record: Callable[[Correction], None]
    ) -> None:
        super().__init__()
        self._corrections = corrections
        self._notices = notices
        self._record = record
        self._subject: Subject | None = None
        self._new_home = Sketch(self)

        self._trade = searchable_combo_box("correct_trade")
        self._trade.activated.connect(lambda index: self._correct(What.TRADE, self._trade.itemData(index)))
        pick_on_enter(self._trade, notices)
        self._home = plain_label(name="correct_home_text")
        home = button(tr("Pick the home on the map"), "correct_home", self._ask_for_home)
        self._no_person = QCheckBox(tr("Not a person"), objectName="correct_no_person")
        self._no_person.clicked.connect(self._rule_on_person)
        content = column(
            plain_label(tr("Trade")),
            self._trade,
            self._home,
            home,
            self._no_person,
            plain_label(tr("Tick it for a guild, a convent or an estate. It then takes no part.")),
            STRETCH,
        )
        fill(self, content, margin=0)
        corrections.changed.connect(self._show_facts)

    def show_subject(self, subject: Subject | None) -> None:
        """Show this person's facts. Those of someone invented cannot be corrected."""
        if subject and not (self._subject and self._subject.run is subject.run):
            self._trade.clear()
            for trade in sorted(subject.run.own_assumptions().trades, key=lambda trade: trade.english):
                words = f" ({', '.join(trade.spellings)})" if trade.spellings else ""
                self._trade.addItem(trade.english + words, trade.english)
        self._subject = subject
        self.setEnabled(subject is not None and not subject.is_invented)
        self._show_facts()

    def _show_facts(self) -> None:
        subject = self._subject
        if subject is None:
            return
        trade = subject.standing(What.TRADE, self._corrections)
        shown_trade = trade.value if trade else subject.agent["trade"]
        self._trade.setCurrentIndex(self._trade.findData(shown_trade))
        if self._trade.currentIndex() < 0:
            self._trade.setEditText(shown_trade)
        self._trade.lineEdit().setCursorPosition(0)

        home = subject.standing(What.HOME, self._corrections)
        address = ", ".join(filter(None, (subject.agent.get("street"), subject.agent.get("parish"))))
        is_pending = home is not None and subject.agent.get("home_basis") != CORRECTED
        self._home.setText(tr("Home: {place}").format(place=tr("at the dot") if is_pending else address))
        point = QgsGeometry.fromWkt(f"POINT({home.value})") if home else QgsGeometry()
        self._new_home.show([] if point.isEmpty() else [point])
        self._no_person.setChecked(subject.standing(What.NOT_A_PERSON, self._corrections) is not None)

    def _correct(self, what: What, value: str = "") -> None:
        if self._subject:
            self._record(self._subject.correction(what, value, self._corrections))

    def _ask_for_home(self) -> None:
        def take_home(point: QgsPointXY) -> None:
            self._correct(What.HOME, f"{point.x():.{DECIMALS}f} {point.y():.{DECIMALS}f}")

        self._notices.say(tr("Click on the map where they live."))
        pick_point(take_home)

    def _rule_on_person(self, is_no_person: bool) -> None:
        if is_no_person:
            self._correct(What.NOT_A_PERSON)
        elif self._subject and (earlier := self._subject.standing(What.NOT_A_PERSON, self._corrections)):
            self._corrections.undo(earlier.subject)
