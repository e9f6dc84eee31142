"""Translates the panel and the toolbox, by Qt's own means."""

from string import Formatter

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QCoreApplication, QTranslator

from ..core.base.about import ROOT

FOLDER = ROOT / "i18n"
# Qt's tools file a call of a plain function named `tr` under this context.
CONTEXT = "@default"


def install_translator() -> QTranslator:
    """Make `tr` speak QGIS's language, if there is a file for it. Keep the result, or it stops doing so.

    For the locale it_IT, Qt tries venice_sim_it_IT.qm and then venice_sim_it.qm.
    """
    translator = QTranslator()
    if translator.load(f"venice_sim_{QgsApplication.locale()}", str(FOLDER)):
        QCoreApplication.installTranslator(translator)
    return translator


def tr(text: str) -> str:
    """The text in QGIS's language, or as it is if it has no translation that fits.

    Give it a literal, so that `./dev strings` finds it, and fill in names and numbers afterwards:

    >>> tr("Following {name}").format(name=name)
    """
    translation = str(QCoreApplication.translate(CONTEXT, text))
    if translation != text and has_same_fields(text, translation):
        return translation
    return text


def has_same_fields(text: str, translation: str) -> bool:
    """Whether a translation has the text's {fields}, in any order, and so can be filled in as it is."""
    return _fields(text) == _fields(translation)


def _fields(text: str) -> set[tuple[str | None, ...]] | None:
    """The name and format of each field in braces, or None if the braces do not pair up."""
    try:
        parts = list(Formatter().parse(text))
    except ValueError:
        return None
    return {(name, form, conversion) for _words, name, form, conversion in parts if name is not None}
