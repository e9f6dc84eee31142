"""The button with which the user puts a georeferenced map of their own under the runs."""

from functools import partial
from pathlib import Path

from qgis.core import QgsProject, QgsProviderRegistry, QgsRasterLayer
from qgis.PyQt.QtWidgets import QFileDialog, QMenu, QPushButton

from ...layers.backdrop import backdrop_of, open_backdrop, remove_backdrop, set_backdrop
from ...layers.run_groups import fit_background
from ...layers.translation import tr
from ..common.notices import Notices
from ..common.widgets import without_shortcut


class BackdropButton(QPushButton):
    """Its menu offers a file, each raster layer of the project, and no backdrop."""

    def __init__(self, notices: Notices) -> None:
        super().__init__(tr("Backdrop"), objectName="backdrop")
        self.setToolTip(tr("Put a georeferenced historical map under all runs"))
        self._notices = notices
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill_menu)

    def _fill_menu(self) -> None:
        project = QgsProject.instance()
        guarded = self._notices.guarded
        menu = self.menu()
        menu.clear()
        menu.addAction(tr("From a file…"), guarded(self._choose_file)).setObjectName("backdrop_file")
        for layer in project.layerTreeRoot().layerOrder():
            if isinstance(layer, QgsRasterLayer) and layer.isValid():
                entry = menu.addAction(without_shortcut(layer.name()), guarded(partial(self._use, layer)))
                entry.setCheckable(True)
                entry.setChecked(layer is backdrop_of(project))
        none = menu.addAction(tr("No backdrop"), guarded(self._remove))
        none.setObjectName("backdrop_none")
        none.setEnabled(backdrop_of(project) is not None)

    def _choose_file(self) -> None:
        filters = QgsProviderRegistry.instance().fileRasterFilters()
        folder = QgsProject.instance().homePath()
        name, _filter = QFileDialog.getOpenFileName(self, tr("Choose a georeferenced map"), folder, filters)
        if name:
            self._use(open_backdrop(Path(name)))

    def _use(self, layer: QgsRasterLayer) -> None:
        set_backdrop(QgsProject.instance(), layer)
        fit_background(QgsProject.instance())
        notice = tr(
            "{name} is the backdrop. Maps credit it by its name, which you can change in the Layers panel."
        )
        self._notices.say(notice.format(name=layer.name()))

    def _remove(self) -> None:
        remove_backdrop(QgsProject.instance())
        fit_background(QgsProject.instance())
        self._notices.clear()
