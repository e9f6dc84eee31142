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

from venice_sim import api
from venice_sim.tests import town


def test_qgis_process_makes_a_run(qgis_process, small, tmp_path):
    qgis_process("runpipeline", **small, OUTPUT=tmp_path / "run.gpkg")
    assert set(api.read_run(tmp_path / "run.gpkg").table("agents").name) == {"A B"}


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


@pytest.mark.thorough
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


def test_a_value_that_a_script_gives_is_not_overruled_by_the_citys(process, tmp_path):
    (tmp_path / "city.toml").write_text('name = "Haven"\n[settings]\nstart = 1832-05-01\nferry_fare = 9')
    results = process("runpipeline", AGENTS=2, START="1740-06-01", ASSUMPTIONS=tmp_path, SHOW=False)
    settings = api.read_run(results["OUTPUT"]).settings
    assert (settings.start, settings.ferry_fare) == ("1740-06-01", 9)
