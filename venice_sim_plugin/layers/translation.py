"""Translates the panel and the toolbox, by Qt's own means."""

from qgis.PyQt.QtCore import QCoreApplication

# Qt's tools file a call of a plain function named `tr` under this context.
_CONTEXT = "@default"


def tr(text: str) -> str:
    """The text in QGIS's language, or as it is if it has no translation.

    Give it a literal, so that `./dev strings` finds it, and fill in names and numbers afterwards:

    >>> tr("Following {name}").format(name=name)
    """
    return str(QCoreApplication.translate(_CONTEXT, text))
