"""Check my installation: what is missing, and how to add it on each system."""

import sys
from html import escape

from qgis.core import Qgis
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QDialog, QDialogButtonBox, QTabWidget, QTextBrowser, QWidget

from ...core.base.dependencies import NEEDED, ONLY_FOR, OPTIONAL, problems, remedy
from ...core.base.translation import tr
from ..common.widgets import column, fill, plain_label, translated

_SYSTEMS = {"win32": "Windows", "darwin": "macOS", "linux": "Linux"}


def check_installation(parent: QWidget) -> QDialog:
    found = problems(NEEDED | OPTIONAL)
    lines = [f"QGIS {Qgis.version()}, with Python {sys.version.split()[0]}.", ""]
    for name in NEEDED | OPTIONAL:
        use = f" (needed only for {ONLY_FOR[name]})" if name in OPTIONAL else ""
        lines.append(f"✗ {name} {found[name]}{use}" if name in found else f"✓ {name}")
    advice = "To put this right:" if set(found) & set(NEEDED) else "Venice Sim can run. To add the rest:"
    lines += ["", advice if found else "Everything that Venice Sim needs is here."]
    steps = QTabWidget(objectName="remedies")
    for system, title in _SYSTEMS.items():
        page = QTextBrowser()
        page.setHtml(  # noqa: QGS202
            f"<ol>{''.join(f'<li>{escape(tr(each))}</li>' for each in remedy(list(found), system))}</ol>"
        )
        steps.addTab(page, title)
    steps.setCurrentIndex(list(_SYSTEMS).index(sys.platform if sys.platform in _SYSTEMS else "linux"))
    dialog = QDialog(
        parent, windowTitle="Venice Sim: your installation", objectName="installation", minimumWidth=480
    )
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    fill(dialog, column(plain_label("\n".join(lines), "findings"), steps, buttons), 12)
    steps.setVisible(bool(found))
    return translated(dialog)
