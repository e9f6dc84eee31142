"""The dialog that asks for the description from which a language model drafts a story."""

from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from ...layers.translation import tr
from ..common.widgets import column, fill, plain_label


class StoryPrompt(QDialog):
    """A box for a few sentences, and a notice of what will be sent where."""

    def __init__(self, parent: QWidget, model: str, address: str) -> None:
        super().__init__(parent, windowTitle=tr("Draft a story"), objectName="story_prompt", minimumWidth=520)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._text = QPlainTextEdit(objectName="story_description", minimumHeight=140)
        self._text.setPlaceholderText(
            tr(
                "One morning a baker sends his boy for flour. "
                "When it comes they bake, and a neighbour calls for bread."
            )
        )
        notice = tr(
            "{model} at {address} will draft the roles and milestones, in up to four calls. It is sent your "
            "words, and the names of trades and places. To ask another, see Language model under Set up."
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        draft = buttons.addButton(tr("Draft"), QDialogButtonBox.ButtonRole.AcceptRole)
        draft.setObjectName("draft")
        draft.setEnabled(False)
        self._text.textChanged.connect(lambda: draft.setEnabled(bool(self.description())))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        parts = column(
            plain_label(tr("Who does what, where, and in which order?")),
            self._text,
            plain_label(notice.format(model=model, address=address)),
            buttons,
            grows=self._text,
        )
        fill(self, parts, margin=10)

    def description(self) -> str:
        """What the user has typed."""
        return str(self._text.toPlainText().strip())
