import json

import pytest
from qgis.core import QgsProcessingException, QgsVectorLayer

from venice_sim.processing_algorithms.provider import ALGORITHMS
from venice_sim.tools import strings
from venice_sim.venice_sim_plugin.core.base.translation import tr, use_language


@pytest.fixture
def marked(tmp_path):
    """A language in which each sentence is the English one in guillemets."""
    (tmp_path / "xx.json").write_text(json.dumps({each: f"«{each}»" for each in strings.sentences()}))
    use_language("xx_XX.UTF-8", tmp_path)
    yield
    use_language("")


def test_every_algorithm_is_translated_but_for_its_ids(plugin, marked):
    shown = []
    for algorithm in (kind().create() for kind in ALGORITHMS):
        assert "«" not in algorithm.name() + algorithm.groupId()
        shown += [algorithm.displayName(), algorithm.group(), algorithm.shortHelpString()]
        shown += [
            text for each in algorithm.parameterDefinitions() for text in (each.description(), each.help())
        ]
    assert {each for each in shown if each and "«" not in each} == set()


def test_a_message_is_translated_around_its_values(process, marked):
    with pytest.raises(QgsProcessingException, match=r"^«The network layer is empty.» «Choose one with"):
        process("preparenetwork", NETWORK=QgsVectorLayer("LineString?crs=EPSG:32633", "none", "memory"))


def test_a_translator_can_reorder_values_and_keeps_her_work_through_an_update(tmp_path):
    english = "In {0}, two columns are named {1}."
    (path := tmp_path / "it.json").write_text(
        json.dumps({english: "Due colonne «{1}» in {0}.", "Gone.": "Via."})
    )
    strings.update(path)
    use_language("it_IT", tmp_path)
    try:
        assert tr("In a.csv, two columns are named {0}. Gone.") == "Due colonne «{0}» in a.csv. Gone."
    finally:
        use_language("")


def test_a_lost_value_is_pointed_out_to_the_translator(tmp_path, capsys):
    (path := tmp_path / "it.json").write_text(json.dumps({"Wrote {0}": "Scritto {1}"}))
    strings.update(path)
    assert "differ from those of: Wrote {0}" in capsys.readouterr().out
