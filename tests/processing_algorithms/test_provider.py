"""What holds for every algorithm that the provider lists."""

import inspect
from pathlib import Path

from qgis.core import (
    QgsApplication,
)

from venice_sim.processing_algorithms.provider import ALGORITHMS
from venice_sim.venice_sim_plugin.core.base.about import STYLES


def test_every_algorithm_has_help(plugin):
    algorithms = QgsApplication.processingRegistry().providerById("venicesim").algorithms()
    promised = "downloaddata preparenetwork resolvemerchants extractpois generatepersonas"
    promised += " simulate runpipeline exportrun auditdata"
    assert {algorithm.name() for algorithm in algorithms} >= set(promised.split())
    assert all(len(algorithm.shortHelpString()) > 100 for algorithm in algorithms)


def test_each_folder_holds_one_group_and_every_algorithm_in_it_is_listed():
    folders = {}
    for algorithm in ALGORITHMS:
        folder = Path(inspect.getfile(algorithm)).parent
        folders.setdefault(folder, []).append(algorithm)
    for folder, algorithms in folders.items():
        assert len({algorithm.toolbox_group for algorithm in algorithms}) == 1, folder.name
        listed = {Path(inspect.getfile(algorithm)).name for algorithm in algorithms}
        unlisted = {file.name for file in folder.glob("[a-z]*.py")} - listed
        assert not unlisted, "List their classes in processing_algorithms/provider.py."


def test_every_style_that_an_output_names_exists():
    styles = {output.style for algorithm in ALGORITHMS for output in algorithm.outputs if output.style}
    assert styles <= {file.stem for file in STYLES.glob("*.qml")}
