"""The toolbox's group Whole runs."""

import time

import pytest
from qgis.core import (
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProject,
)

from venice_sim.tests import town


def test_cancelling_leaves_the_earlier_run_whole(process, tmp_path):
    out = town.simulate(tmp_path, [town.persona()]).path
    earlier = out.read_bytes()

    class Impatient(QgsProcessingFeedback):
        def pushInfo(self, text):
            if "personas" in text:
                self.cancel()

    with pytest.raises(QgsProcessingException, match="Cancelled"):
        process("runpipeline", feedback=Impatient(), OUTPUT=out)
    assert out.read_bytes() == earlier


def test_ten_background_runs_in_a_row_do_not_crash_qgis(plugin, qgis_new_project, small, tmp_path):
    algorithm, outcomes = QgsApplication.processingRegistry().algorithmById("venicesim:runpipeline"), []
    for number in range(10):
        context, feedback = QgsProcessingContext(), QgsProcessingFeedback()
        context.setProject(QgsProject.instance())
        values = small | {"SEED": number, "OUTPUT": str(tmp_path / f"{number}.gpkg")}
        task = QgsProcessingAlgRunnerTask(algorithm, values, context, feedback)
        task.executed.connect(lambda succeeded, _: outcomes.append(succeeded))
        QgsApplication.taskManager().addTask(task)
        while len(outcomes) == number:
            QgsApplication.processEvents()
            time.sleep(0.01)
    assert outcomes == [True] * 10
    groups = QgsProject.instance().layerTreeRoot().findGroups()
    assert [group.isVisible() for group in groups] == [True] + [False] * 9
