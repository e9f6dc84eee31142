"""The sizes in which a map is printed."""

from typing import NamedTuple

from ..translation import tr


class Paper(NamedTuple):
    """A size of page, with the sizes of type and symbols that suit it."""

    label: str
    width_mm: float
    height_mm: float  # of a figure, the most that it may have
    is_figure: bool  # whether it is for pasting into an article, and so is only as high as it needs to be
    margin_mm: float
    title_pt: float
    text_pt: float  # of the date, the legend and the scale bar
    small_pt: float  # of the credits
    symbol_scale: float = 1  # lines and dots are drawn so much smaller than on the screen
    dpi: int = 300

    @property
    def inner_width_mm(self) -> float:
        """The width between the margins."""
        return self.width_mm - 2 * self.margin_mm

    @property
    def is_landscape(self) -> bool:
        """Whether the legend has room beside the map."""
        return self.width_mm > self.height_mm


A4 = Paper(
    label=tr("A4, landscape"),
    width_mm=297,
    height_mm=210,
    is_figure=False,
    margin_mm=10,
    title_pt=17,
    text_pt=8.5,
    small_pt=7,
)
# An algorithm's parameter PAPER counts these from 0, so a new one goes last.
PAPERS = (
    A4,
    A4._replace(label=tr("A4, portrait"), width_mm=210, height_mm=297, title_pt=15),
    A4._replace(label=tr("Letter, landscape"), width_mm=279.4, height_mm=215.9),
    Paper(
        label=tr("Journal page, 175 mm"),
        width_mm=175,
        height_mm=225,
        is_figure=True,
        margin_mm=1,
        title_pt=11,
        text_pt=7.5,
        small_pt=6,
        symbol_scale=0.8,
        dpi=600,
    ),
    Paper(
        label=tr("Journal column, 85 mm"),
        width_mm=85,
        height_mm=200,
        is_figure=True,
        margin_mm=1,
        title_pt=8.5,
        text_pt=6.5,
        small_pt=5,
        symbol_scale=0.5,
        dpi=600,
    ),
)
