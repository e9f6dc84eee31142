"""The encoding loses nothing but a rounding. Its decoders here share no code with the page's."""

import base64
import json
import zlib

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim.venice_sim_plugin.core.player.packing import pack_column, pack_paths, pack_rising, packed

CORNERS = st.builds(complex, st.floats(-1e6, 1e6), st.floats(0, 1e7))
# Paths that share their corners, as routes do.
PATHS = st.lists(CORNERS, min_size=1, max_size=8).flatmap(
    lambda corners: st.lists(st.lists(st.sampled_from(corners), min_size=1, max_size=9), max_size=6)
)


def walked(graph):
    vertices = (np.cumsum(graph["x"]) + 1j * np.cumsum(graph["y"])) / graph["stepsAMetre"]
    exits = iter(graph["exits"])
    neighbours = [[at + next(exits) for _ in range(count)] for at, count in enumerate(graph["exitCounts"])]
    steps = iter(graph["steps"])
    for first, count in zip(graph["firstVertices"], graph["pointCounts"], strict=True):
        path = [first]
        while len(path) < count:
            path.append(neighbours[path[-1]][next(steps)])
        yield vertices[path]


@settings(max_examples=60)
@given(PATHS)
def test_paths_come_back_to_the_decimetre(paths):
    graph = json.loads(json.dumps(pack_paths([np.array(path) for path in paths])))
    for path, again in zip(paths, walked(graph), strict=True):
        assert len(again) == len(path)
        assert np.abs(again - path).max() < 0.071


@settings(max_examples=40)
@given(st.lists(st.text(max_size=3) | st.just("</script>")), st.lists(st.integers(0, 2**40)))
def test_texts_and_large_numbers_come_back_and_can_end_no_tag(texts, numbers):
    letters = packed({"texts": pack_column(texts), "numbers": pack_rising(numbers)})
    assert set(letters).isdisjoint("<>&\"'")
    again = json.loads(zlib.decompress(base64.b64decode(letters)))
    assert [again["texts"]["values"][number] for number in again["texts"]["numbers"]] == texts
    assert len(again["texts"]["values"]) == len(set(texts))
    assert np.cumsum(again["numbers"], dtype=np.int64).tolist() == numbers
