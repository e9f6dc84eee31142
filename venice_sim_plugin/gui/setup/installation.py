"""Check my installation: what is missing, and how to add it on each system.

It is all plain text, since the missing package may be Jinja2, which makes the dock's HTML.
"""

import sys

from qgis.core import Qgis
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QDialog, QDialogButtonBox, QTabWidget, QTextBrowser, QWidget

from ...core.base.dependencies import NEEDED, ONLY_FOR, OPTIONAL, problems, remedy
from ...layers.translation import tr
from ..common.widgets import column, fill, plain_label

_SYSTEMS = {"win32": "Windows", "darwin": "macOS", "linux": "Linux"}  # by Python's name for each


class InstallationDialog(QDialog):
    """A list of the packages that the plugin uses, and the steps that add any that are lacking."""

    def __init__(self, parent: QWidget) -> None:
        title = tr("Venice Sim: your installation")
        super().__init__(parent, windowTitle=title, objectName="installation", minimumWidth=480)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        faults = problems(NEEDED | OPTIONAL)
        findings = plain_label(_findings(faults), name="findings")
        remedies = _remedy_tabs(list(faults))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        fill(self, column(findings, remedies, buttons), margin=12)
        remedies.setVisible(bool(faults))


def _findings(faults: dict[str, str]) -> str:
    """The versions in use, a line for each package, and a verdict. `faults` is by the package's name."""
    versions = tr("QGIS {qgis}, with Python {python}.").format(
        qgis=Qgis.version(), python=sys.version.split()[0]
    )
    packages = [_package_line(package, faults) for package in NEEDED | OPTIONAL]
    if not faults:
        verdict = tr("Everything that Venice Sim needs is here.")
    elif any(package in NEEDED for package in faults):
        verdict = tr("To put this right:")
    else:
        verdict = tr("Venice Sim can run. To add the rest:")
    return "\n".join([versions, "", *packages, "", verdict])


def _package_line(package: str, faults: dict[str, str]) -> str:
    if package not in faults:
        return f"✓ {package}"
    line = f"✗ {package} {faults[package]}"
    if package in OPTIONAL:
        line += " " + tr("(needed only for {use})").format(use=tr(ONLY_FOR[package]))
    return line


def _remedy_tabs(packages: list[str]) -> QTabWidget:
    """A tab of numbered steps for each system, with this computer's in front."""
    this_system = sys.platform if sys.platform in _SYSTEMS else "linux"
    tabs = QTabWidget(objectName="remedies")
    for system, title in _SYSTEMS.items():
        steps = [f"{number}. {step}" for number, step in enumerate(remedy(packages, system), start=1)]
        page = QTextBrowser()
        page.setPlainText("\n".join(steps))
        tabs.addTab(page, title)
        if system == this_system:
            tabs.setCurrentWidget(page)
    return tabs
