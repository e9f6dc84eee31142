"""The settings of a language model. A project keeps the id of the key in QGIS's store, never the key."""

from collections.abc import Callable
from typing import Any

from qgis.core import QgsApplication
from qgis.gui import QgsAuthConfigSelect, QgsFileWidget
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QComboBox, QWidget

from ...core.base.translation import tr
from ...core.config.settings import SPECS, is_plain_address
from ..common.widgets import Notices, button, column, fill, folded, plain_label
from .form import Form

MODEL_SETTINGS = [name for name, spec in SPECS.items() if {"minds", "authors", "server"} & set(spec.steps)]
_FIRST = ("mind", "personas_by", "base_url", "model", "language_share", "call_cap")


class ModelPanel(QWidget):
    changed = pyqtSignal()

    def __init__(
        self, notices: Notices, test_connection: Callable[[], None], selected_ids: Callable[[], str]
    ) -> None:
        super().__init__()
        self._notices = notices
        self._forms = Form(_FIRST), Form(name for name in MODEL_SETTINGS if name not in _FIRST)
        self._key = QgsAuthConfigSelect(self)
        self._key.setObjectName("key")
        self._files = {name: QgsFileWidget(objectName=name.lower()) for name in ("TEXTS", "REPLAY")}
        self._files["TEXTS"].setStorageMode(QgsFileWidget.StorageMode.GetDirectory)
        self._files["REPLAY"].setFilter("GeoPackage (*.gpkg)")
        take_selection = notices.guarded(lambda: self._forms[1].set_value("language_only", selected_ids()))
        more = column(
            button("Only for the selected features", "language_selected", take_selection),
            self._forms[1],
            *(
                plain_label("Folder of texts for grounding (by default, the data's own)"),
                self._files["TEXTS"],
            ),
            *(plain_label("Use the answers of an earlier run"), self._files["REPLAY"]),
        )
        key = plain_label("API key, as the password of a Basic authentication. A local server needs none.")
        test = button("Test connection", "test", notices.guarded(test_connection))
        self._pickers = [
            self._picker("model", "Pick the model…", self._forms[0]),
            self._picker("persona_model", "Pick the model for personas…", self._forms[1]),
        ]
        fill(
            self,
            column(self._forms[0], key, self._key, test, *self._pickers, folded("More", more)),
            0,
        )
        for changed in (
            self._key.selectedConfigIdChanged,
            *(each.changed for each in self._forms),
            *(each.fileChanged for each in self._files.values()),
        ):
            changed.connect(self.changed)

    def _picker(self, setting: str, caption: str, form: Form) -> QComboBox:
        """A list of the server's models, hidden until there are some. Picking one fills the setting in."""
        picker = QComboBox(objectName=f"pick_{setting}", visible=False, minimumContentsLength=8)
        picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        picker.addItem(tr(caption))

        def picked(index: int) -> None:
            if index:
                form.set_value(setting, picker.itemText(index))
                self._notices.say(
                    f"{SPECS[setting].label}: {picker.itemText(index)}. Test the connection again."
                )
                picker.setCurrentIndex(0)

        picker.activated.connect(picked)
        return picker

    def offer(self, models: list[str]) -> None:
        """Let the user pick from the models that the server lists."""
        for picker in self._pickers:
            caption = picker.itemText(0)
            picker.clear()
            picker.addItems([caption, *models])
            picker.setVisible(bool(models))

    def settings(self) -> dict[str, Any]:
        values = self._forms[0].values() | self._forms[1].values()
        return values | {name: values[name].strip() for name in ("base_url", "model", "persona_model")}

    def parameters(self) -> dict[str, str]:
        return {"AUTH": self._key.configId()} | {name: each.filePath() for name, each in self._files.items()}

    def state(self) -> dict[str, Any]:
        settings = self.settings()
        if not is_plain_address(settings["base_url"]):  # it may hold a key
            del settings["base_url"]
        return {"settings": settings, "parameters": self.parameters()}

    def restore(self, state: dict[str, Any]) -> None:
        for form in self._forms:
            form.set_values(state.get("settings", {}))
        parameters = state.get("parameters", {})
        known = parameters.get("AUTH") in QgsApplication.authManager().configIds()  # not on another computer
        self._key.setConfigId(parameters["AUTH"] if known else "")
        for name, widget in self._files.items():
            widget.setFilePath(parameters.get(name, ""))
