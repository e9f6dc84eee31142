"""The view in which the tabs show their pages of HTML."""

from collections.abc import Callable

from qgis.PyQt.QtCore import QUrl
from qgis.PyQt.QtWidgets import QTextBrowser


class Browser(QTextBrowser):
    """Shows one page. It opens no link by itself, but hands each that is clicked to `on_link`."""

    def __init__(self, name: str, *, on_link: Callable[[QUrl], object] | None = None) -> None:
        super().__init__(objectName=name, openLinks=False)
        if on_link is not None:
            self.anchorClicked.connect(on_link)

    def show_page(self, html: str, *, keep_place: bool = False) -> None:
        """Show a page from its top or, if it is only the last one brought up to date, as far down as that."""
        scroll_bar = self.verticalScrollBar()
        scrolled_to = scroll_bar.value() if keep_place else 0
        self.setHtml(html)  # noqa: QGS202
        scroll_bar.setValue(scrolled_to)  # noqa: QGS202
