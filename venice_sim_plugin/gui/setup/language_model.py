"""The section Language model. A project keeps the id of the key in QGIS's store, never the key."""

from collections.abc import Callable
from typing import Any

from qgis.core import QgsApplication
from qgis.gui import QgsAuthConfigSelect, QgsFileWidget
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QComboBox, QWidget

from ...core.config.settings import SPECS, is_plain_address
from ...layers.translation import tr
from ..common.dialogs import RUN_FILTER
from ..common.jobs import Jobs, Values
from ..common.notices import Notices
from ..common.widgets import button, column, fill, folded, narrow_combo_box, plain_label
from .selected import selected_ids
from .settings_form import SettingsForm

_MODEL_STEPS = {"minds", "authors", "server"}
MODEL_SETTINGS = [name for name, spec in SPECS.items() if _MODEL_STEPS & set(spec.steps)]
# These are in plain sight, and the rest are folded away under More.
_MAIN_SETTINGS = ("mind", "personas_by", "base_url", "model", "language_share", "call_cap")
_PASTED_SETTINGS = ("base_url", "model", "persona_model")  # they easily come with a space at either end
_CAPTION_INDEX = 0  # in a list of the server's models, the first item only says what the list is for


class LanguageModelSection(QWidget):
    """The settings of the language model, its key, and the button that tests the connection."""

    changed = pyqtSignal()

    def __init__(self, jobs: Jobs, notices: Notices, *, setup_parameters: Callable[[], Values]) -> None:
        super().__init__()
        self._jobs = jobs
        self._setup_parameters = setup_parameters
        self._notices = notices
        self._main_form = SettingsForm(_MAIN_SETTINGS)
        self._more_form = SettingsForm(name for name in MODEL_SETTINGS if name not in _MAIN_SETTINGS)
        self._key = QgsAuthConfigSelect(self)
        self._key.setObjectName("key")
        self._pickers = [
            self._make_picker("model", tr("Pick the model…"), self._main_form),
            self._make_picker("persona_model", tr("Pick the model for personas…"), self._more_form),
        ]
        content = column(
            self._main_form,
            plain_label(tr("API key, as the password of a Basic authentication. A local server needs none.")),
            self._key,
            button(tr("Test connection"), "test", notices.guarded(self._test_connection)),
            *self._pickers,
            folded(tr("More"), self._make_more(), name="More"),
        )
        fill(self, content, margin=0)

        self._key.selectedConfigIdChanged.connect(self.changed)
        self._main_form.changed.connect(self.changed)
        self._more_form.changed.connect(self.changed)
        self._texts.fileChanged.connect(self.changed)
        self._replay.fileChanged.connect(self.changed)

    def _make_more(self) -> QWidget:
        def take_selection() -> None:
            self._more_form.set_value("language_only", selected_ids())

        self._texts = QgsFileWidget(objectName="texts")
        self._texts.setStorageMode(QgsFileWidget.StorageMode.GetDirectory)
        self._replay = QgsFileWidget(objectName="replay")
        self._replay.setFilter(RUN_FILTER)
        return column(
            button(
                tr("Only for the selected features"),
                "language_selected",
                self._notices.guarded(take_selection),
            ),
            self._more_form,
            plain_label(
                tr("Folder of texts for grounding, which the model is shown (by default, the data's)")
            ),
            self._texts,
            plain_label(tr("Use the answers of an earlier run")),
            self._replay,
        )

    def _make_picker(self, setting: str, caption: str, form: SettingsForm) -> QComboBox:
        """A list of the server's models, hidden until there are some. Picking one fills the setting in."""
        picker = narrow_combo_box(f"pick_{setting}")
        picker.hide()
        picker.addItem(caption)

        def picked(index: int) -> None:
            if index == _CAPTION_INDEX:
                return
            model = picker.itemText(index)
            form.set_value(setting, model)
            notice = tr("{setting}: {model}. Test the connection again.")
            self._notices.say(notice.format(setting=tr(SPECS[setting].label), model=model))
            picker.setCurrentIndex(_CAPTION_INDEX)

        picker.activated.connect(picked)
        return picker

    def _test_connection(self) -> None:
        """List the server's models, and then put a question to the chosen one.

        These are two jobs, since one that fails gives no results. The list is needed most when the question
        fails because the chosen model is gone.
        """
        parameters = self._setup_parameters()
        asking = tr("Asking {address}…").format(address=parameters["BASE_URL"])

        def offer_and_ask(results: Values) -> None:
            self._offer(results["MODELS"].splitlines())
            self._jobs.start("checkconnection", parameters, notice=asking, then=show_answer)

        def show_answer(results: Values) -> None:
            self._notices.say(results["ANSWER"], problem=bool(self._jobs.warnings))

        self._jobs.start(
            "checkconnection", parameters | {"LIST_ONLY": True}, notice=asking, then=offer_and_ask
        )

    def _offer(self, models: list[str]) -> None:
        """Let the user pick from the models that the server lists."""
        for picker in self._pickers:
            caption = picker.itemText(_CAPTION_INDEX)
            picker.clear()
            picker.addItems([caption, *models])
            picker.setVisible(bool(models))

    def settings(self) -> dict[str, Any]:
        """The section's settings, by their names in `Settings`."""
        settings = self._main_form.values() | self._more_form.values()
        for name in _PASTED_SETTINGS:
            settings[name] = settings[name].strip()
        return settings

    def parameters(self) -> Values:
        """What an algorithm takes besides the settings: the key's id, the texts, and a run to replay."""
        return {
            "AUTH": self._key.configId(),
            "TEXTS": self._texts.filePath(),
            "REPLAY": self._replay.filePath(),
        }

    def state(self) -> dict[str, Any]:
        """What the project keeps of this section."""
        settings = self.settings()
        if not is_plain_address(settings["base_url"]):  # it may hold a key
            del settings["base_url"]
        return {"settings": settings, "parameters": self.parameters()}

    def restore(self, state: dict[str, Any]) -> None:
        """Show what `state` gave."""
        settings = state.get("settings", {})
        self._main_form.set_values(settings)
        self._more_form.set_values(settings)
        parameters = state.get("parameters", {})
        key_id = parameters.get("AUTH")
        is_known = key_id in QgsApplication.authManager().configIds()  # on another computer it is not
        self._key.setConfigId(key_id if is_known else "")
        self._texts.setFilePath(parameters.get("TEXTS", ""))
        self._replay.setFilePath(parameters.get("REPLAY", ""))
