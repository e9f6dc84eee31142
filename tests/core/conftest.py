import pytest

from venice_sim import api
from venice_sim.tests import town


@pytest.fixture
def live(server, tmp_path):
    """Simulates a few language-minded people in a small town."""

    def simulate(name="run", count=3, access=None, feedback=api.Feedback(), assumptions=None, **settings):  # noqa: B008
        people = [town.persona(f"a{n}", shops=[(100 * n + 9, 5)], name=f"Name{n}") for n in range(count)]
        places = [
            town.place("Osteria del Cappello", 400),
            town.place("Chiesa del Morion", 200, kind="religious"),
        ]
        summary = api.simulate(
            *(town.layer(people), town.high_street(), town.layer(places), tmp_path / f"{name}.gpkg"),
            settings=api.Settings(**{"mind": "language", "base_url": server.url} | settings),
            assumptions=assumptions,
            access=access,
            feedback=feedback,
        )
        return api.read_run(summary.path)

    return simulate
