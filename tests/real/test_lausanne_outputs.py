"""Nothing that is made from Lausanne's directory has a Venetian word."""

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.outputs import outputs_of, venetian_words_in


def test_no_output_of_the_directory_has_a_venetian_word(real_file, tmp_path):
    feedback, log = town.messages()
    summary = api.run(
        tmp_path / "run.gpkg",
        register=real_file("lausanne/directory_1832.csv"),
        network=real_file("lausanne/roads_1875.geojson"),
        settings=api.Settings(start="1832-04-25", gap_m=5, agents=200),
        feedback=feedback,
    )
    outputs = outputs_of(api.read_run(summary.path), tmp_path)
    assert "A simulated day of 200 people" in outputs["report"]
    assert venetian_words_in(outputs | {"log": "\n".join(log)}) == {}
