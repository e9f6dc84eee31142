"""The review queue, which walks through a run's doubtful links and spellings."""

from qgis.PyQt.QtWidgets import QWidget

from ...layers.translation import tr
from ..common.corrections import Corrections
from ..common.notices import Notices
from ..common.widgets import column, fill, search_box
from ..playback.player import Player
from .footer import Footer
from .pairs import PairReview


class ReviewQueue(QWidget):
    """A search by name above the pairs. It reads the run only while it is in view."""

    def __init__(self, player: Player, corrections: Corrections, notices: Notices, footer: Footer) -> None:
        super().__init__()
        self._player = player
        self._is_current = False
        self._name = search_box("review_name", tr("Type a name to see all its pairs"))
        self._pairs = PairReview("review", player, corrections, record=footer.record)
        fill(self, column(self._name, self._pairs, grows=self._pairs), margin=0)

        self._refresh = notices.guarded(self._show_pairs)
        self._name.textChanged.connect(self._start_afresh)
        player.opened.connect(self._start_afresh)

    def showEvent(self, _event: object) -> None:
        """Catch up with the run that is open."""
        self._refresh()

    def _start_afresh(self) -> None:
        self._is_current = False
        self._pairs.offer([], if_none="")
        self._refresh()

    def _show_pairs(self) -> None:
        playback = self._player.playback
        if self._is_current or not (self.isVisible() and playback):
            return
        self._is_current = True
        pairs = playback.namesakes.doubtful(self._name.text())
        self._pairs.offer(pairs, if_none=tr("There is no such pair among this run's people."))
