"""Two rows of one name side by side, with the buttons Same and Different."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from qgis.core import QgsGeometry
from qgis.PyQt.QtWidgets import QPushButton, QWidget
from qgis.utils import iface

from ...core.config.corrections import Correction, What
from ...layers.extents import zoom_to_box
from ...layers.translation import tr
from ..common.browser import Browser
from ..common.corrections import Corrections
from ..common.drawing import Sketch
from ..common.html import panel_html
from ..common.lists import widen_to_items
from ..common.page_parts import rent_in_words
from ..common.widgets import button, column, fill, narrow_combo_box, plain_label, row, tool_button
from ..playback.player import Player

if TYPE_CHECKING:
    from ...core.analysis.namesakes import Pair, Side

_MOST_LETTERS = 40  # of each word in a line of the list


class PairReview(QWidget):
    """A list of pairs, above the chosen one. A verdict moves on to the next.

    The dock has two of these, so the object names of the controls begin with the `name` that each is given.
    """

    def __init__(
        self, name: str, player: Player, corrections: Corrections, *, record: Callable[[Correction], None]
    ) -> None:
        super().__init__()
        self._player = player
        self._corrections = corrections
        self._record = record
        self._pairs: list[Pair] = []
        self._line = Sketch(self)

        self._list = narrow_combo_box(name)
        self._list.currentIndexChanged.connect(self._show_pair)
        back = tool_button("mActionArrowLeft.svg", f"{name}_back", lambda: self._step(-1), tip=tr("Previous"))
        forward = tool_button("mActionArrowRight.svg", f"{name}_next", lambda: self._step(1), tip=tr("Next"))
        zoom = tool_button(
            "mActionZoomToSelected.svg", f"{name}_zoom", self._zoom, tip=tr("Zoom to both rows")
        )
        self._page = Browser(f"{name}_page")
        self._buttons: dict[What, QPushButton] = {
            What.SAME: button(tr("Same person"), f"{name}_same", lambda: self._rule(What.SAME)),
            What.DIFFERENT: button(tr("Different"), f"{name}_different", lambda: self._rule(What.DIFFERENT)),
        }
        for verdict_button in self._buttons.values():
            verdict_button.setCheckable(True)
        chooser = row(back, self._list, forward, zoom, grows=self._list)
        self._body = column(chooser, self._page, row(*self._buttons.values()), grows=self._page)
        self._none = plain_label(name=f"{name}_none")
        fill(self, column(self._none, self._body, grows=self._body), margin=0)
        corrections.changed.connect(self._show_pair)

    def offer(self, pairs: list[Pair], *, if_none: str) -> None:
        """Start on these pairs, or say `if_none`."""
        self._pairs = []  # so that no pair is shown while the list is emptied
        self._list.clear()
        self._pairs = pairs
        self._list.addItems([self._caption(pair, number) for number, pair in enumerate(pairs, start=1)])
        widen_to_items(self._list)
        self._none.setText(if_none)
        self._none.setVisible(not pairs)
        self._body.setVisible(bool(pairs))

    def _caption(self, pair: Pair, number: int) -> str:
        other = pair.second
        words = [f"{pair.metres:,.0f} m", self._trade_in_words(other), other.tenant, other.parish, other.row]
        words += [tr("joined") if pair.joined else "", tr("your verdict") if pair.verdict else ""]
        count = tr("{number:,} of {count:,}").format(number=number, count=len(self._pairs))
        return f"{count}: {', '.join(word[:_MOST_LETTERS] for word in words if word)}"

    def _trade_in_words(self, side: Side) -> str:
        """A row's trade. One that it only has from the rows joined to it says so."""
        trades = self._player.playback.namesakes.trades_of(side) if self._player.playback else ""
        return tr("{trades} in joined rows").format(trades=trades) if trades and not side.trade else trades

    def _chosen(self) -> Pair:
        return self._pairs[int(self._list.currentIndex())]

    def _verdict(self, what: What) -> Correction:
        pair = self._chosen()
        return Correction(pair.first.row, what, pair.second.row, name=pair.first.tenant)

    def _step(self, by: int) -> None:
        self._list.setCurrentIndex(min(max(self._list.currentIndex() + by, 0), len(self._pairs) - 1))

    def _rule(self, what: What) -> None:
        self._record(self._verdict(what))
        self._step(1)

    def _show_pair(self) -> None:
        playback = self._player.playback
        if not (self._pairs and playback):
            self._line.clear()
            return
        pair = self._chosen()
        ruling = self._corrections.on(self._verdict(What.SAME).subject)
        for what, verdict_button in self._buttons.items():
            verdict_button.setChecked(ruling is not None and ruling.what == what)
        sides = (pair.first, pair.second)
        lines = {
            tr("Name"): [side.tenant for side in sides],
            tr("Trade"): [self._trade_in_words(side) for side in sides],
            tr("Address"): [", ".join(filter(None, (side.address, side.parish))) for side in sides],
            tr("Rent"): [rent_in_words(side.rent, playback.city.rent_unit) for side in sides],
            tr("Property"): [side.function for side in sides],
            tr("Row"): [side.row for side in sides],
        }
        self._page.show_page(panel_html("pair.html", pair=pair, lines=lines, ruling=ruling))
        self._line.show([self._line_between()], self._player.layer.crs().authid())

    def _line_between(self) -> QgsGeometry:
        line = QgsGeometry()
        line.fromWkb(self._chosen().line)
        return line

    def _zoom(self) -> None:
        self._player.pause()
        zoom_to_box(iface.mapCanvas(), self._player.layer, self._line_between().boundingBox())
