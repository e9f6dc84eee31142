"""The occupations of Lausanne's directory of 1832. docs/figures.md has the figures."""

from venice_sim import api
from venice_sim.benchmarks.addresses import DIRECTORY
from venice_sim.venice_sim_plugin.core.base.text import tokens
from venice_sim.venice_sim_plugin.core.register.trades import Vocabulary


def test_four_in_five_entries_are_known_and_cabarets_are_taverns(real_file):
    register = api.read_register(
        api.read_table(real_file(DIRECTORY)), fields={"tenant": "nom", "trade": "metier"}
    )
    vocabulary = Vocabulary(api.Assumptions(starts_from="neutral").trades)
    assert register.trade.map(lambda cell: any(map(vocabulary.knows, tokens(cell)))).mean() > 0.8

    places = api.extract_places(register).places
    tavern_rows = set(";".join(places.source_rows[places.english == "tavern"]).split(";"))
    cabarets = set(register["id"][register.trade.str.match("cabaret", case=False)])
    assert len(cabarets) > 20
    assert cabarets <= tavern_rows
