"""Run in a Python of its own: loads the plugin in Italian, and prints what a user would see.

Some texts are translated as their module is imported, so the tests' own process cannot show them.
"""

import json
import sys
from pathlib import Path
from unittest.mock import patch

from qgis.core import QgsApplication, QgsProject
from qgis.PyQt.QtCore import QObject
from qgis.PyQt.QtWidgets import QLabel

import venice_sim
from venice_sim.venice_sim_plugin.layers import translation

application = QgsApplication([], True)
application.initQgis()
translation.FOLDER = Path(sys.argv[1])
with patch.object(QgsApplication, "locale", return_value="it_IT"):
    plugin = venice_sim.classFactory(None)
plugin.initProcessing()


def look():
    from venice_sim.venice_sim_plugin.gui.common.corrections import Corrections
    from venice_sim.venice_sim_plugin.gui.common.jobs import Jobs, find_algorithm
    from venice_sim.venice_sim_plugin.gui.common.notices import Notices
    from venice_sim.venice_sim_plugin.gui.setup.tab import SetupTab

    notices = Notices()
    tab = SetupTab(Jobs(notices), notices, Corrections())
    tab.data.restore({"folder": "/data/Haven"})
    tab.findChild(QObject, "seed").setValue(2)
    return {
        "run": tab.findChild(QObject, "run").text(),
        "experiment": tab.findChild(QObject, "experiment").text(),
        "data": tab.findChild(QObject, "data").text(),
        "labels": [label.text() for label in tab.findChildren(QLabel)],
        "algorithm": find_algorithm("checkconnection").displayName(),
        "stored": QgsProject.instance().readEntry("venice_sim", "dock")[0],
        "parameters": tab.parameters(),
        "ids": sorted(
            [algorithm.id(), algorithm.groupId(), *(part.name() for part in algorithm.parameterDefinitions())]
            for algorithm in application.processingRegistry().providerById("venicesim").algorithms()
        ),
    }


seen = look()
plugin.unload()
seen["after unloading"] = translation.tr("Run")
print(json.dumps(seen))
application.exitQgis()
