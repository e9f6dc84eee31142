"""Keeps the dock in step with the project, as that is opened, changed, saved and closed."""

from collections.abc import Callable

from qgis.core import QgsLayerTreeGroup, QgsProject
from qgis.PyQt.QtCore import QObject, Qt, QTimer, pyqtSignal, pyqtSlot
from qgis.utils import iface

from ..core.base.errors import InputError
from ..layers.analyses import gather_analyses
from ..layers.keeping import keep_runs
from ..layers.project_entries import read_entry, write_entry
from ..layers.run_groups import fit_background, shown_run
from ..layers.translation import tr
from .common.html import text_as_html
from .common.notices import Notices
from .playback.player import Player

_FOLLOWED_KEY = "followed"  # of the project's entry that names who was followed


class ProjectWatch(QObject):
    """Has the project's ticked run played, and sees that a saved project keeps its runs."""

    cleared = pyqtSignal()  # the project is closed
    read = pyqtSignal()  # another is opened
    person_asked_for = pyqtSignal(list, str)  # with the id of whoever was followed, and a name for them
    runs_kept = pyqtSignal()  # the project is being saved, and its runs may now be in other files

    def __init__(
        self,
        player: Player,
        notices: Notices,
        parent: QObject,
        *,
        open_group: Callable[[QgsLayerTreeGroup], None],
    ) -> None:
        super().__init__(parent)
        self._player = player
        self._notices = notices
        self._open_group = open_group
        self._refused_group: QgsLayerTreeGroup | None = None  # a run that failed to open is not tried again

        project = QgsProject.instance()
        project.cleared.connect(self.cleared)
        project.readProject.connect(self.take_up_project)
        project.writeProject.connect(self._prepare_for_saving)
        # Queued, so that a run's group is whole, or wholly gone, by the time that it is looked at.
        for signal in (project.layersAdded, project.layersRemoved, project.layerTreeRoot().visibilityChanged):
            signal.connect(self._adopt_shown_run, Qt.ConnectionType.QueuedConnection)

    @pyqtSlot()
    def take_up_project(self) -> None:
        """Go on from where the project was when it was saved."""
        self.read.emit()
        QTimer.singleShot(0, self._reopen_run)  # after QGIS has restored its own Temporal Controller

    @pyqtSlot()
    def _reopen_run(self) -> None:
        """Open the project's run, at the profile of whoever was followed."""
        self._adopt_shown_run()
        agent_id = read_entry(QgsProject.instance(), _FOLLOWED_KEY)
        if self._player.playback and agent_id in self._player.playback.agent_of_id:
            self.person_asked_for.emit([agent_id], agent_id)

    @pyqtSlot()
    def _adopt_shown_run(self) -> None:
        """Play whichever run is ticked highest in the Layers panel, however it came there."""
        project = QgsProject.instance()
        gather_analyses(project)
        fit_background(project)
        group = shown_run(project)
        if group is None:
            self._player.close()
        elif group is not self._player.group and group is not self._refused_group:
            try:
                self._open_group(group)
            except InputError as error:
                self._refused_group = group
                self._notices.say(str(error), problem=True)

    @pyqtSlot()
    def _prepare_for_saving(self) -> None:
        """Note who is followed, and copy the temporary runs to the project's folder, where they will last."""
        project = QgsProject.instance()
        person = self._player.followed_person()
        write_entry(project, _FOLLOWED_KEY, person.agent_id if person else "")
        try:
            names = ", ".join(path.name for path in keep_runs(project))
        except InputError as error:
            iface.messageBar().pushCritical(tr("Venice Sim: the run is not saved"), text_as_html(str(error)))
        else:
            if names:
                message = tr("Kept beside the project: {names}").format(names=names)
                iface.messageBar().pushInfo("Venice Sim", text_as_html(message))
        self.runs_kept.emit()
