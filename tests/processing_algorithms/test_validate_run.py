"""The algorithm Validate run."""

from collections import Counter

import pandas as pd
from qgis.core import QgsProject, QgsRenderContext

from venice_sim.tests import town


def test_a_layer_of_counts_is_scored_and_the_map_draws_each_street_in_one_class(process, tmp_path):
    # The gravity model sends both to the inn, but in the run one walks to work and the other stays at home.
    people = [town.persona(), town.persona("idle", home=(600, 5), routine="08:00-22:00 HOME")]
    inn = town.place("inn", 900, type="OSTERIA", opens="01:00", closes="02:00")
    run = town.simulate(tmp_path, people, [inn], town.high_street(1000))
    counts = town.layer(
        {"people": count, "geometry": town.point(x, 2)} for x, count in ((70, 9), (270, 5), (700, 0))
    )
    counts.to_crs(3857).to_file(tmp_path / "counts.gpkg")
    out = tmp_path / "out"
    results = process(
        "validaterun",
        load=True,
        RUN=run.path,
        OBSERVED=tmp_path / "counts.gpkg",
        COLUMN="people",
        OUTPUT=out,
        BETWEENNESS="TEMPORARY_OUTPUT",
    )
    assert pd.read_csv(out / "comparison.csv").iloc[0].tolist()[:4] == ["run", "counts.gpkg", "spearman", 1]
    assert "Nobody walks on 70% of the streets" in results["SUMMARY"]

    layers = QgsProject.instance().mapLayers().values()
    assert len(layers) == 2
    for layer in layers:
        renderer, context = layer.renderer().clone(), QgsRenderContext()
        renderer.startRender(context, layer.fields())
        colours = Counter()
        for street in layer.getFeatures():
            context.expressionContext().setFeature(street)
            (symbol,) = renderer.symbolsForFeature(street, context)
            colours[symbol.color().name()] += 1
        renderer.stopRender(context)
        assert colours.total() == 20 and len(colours) > 1
