"""Lausanne's directory and census of 1832."""

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.outputs import outputs_of, venetian_words_in

CENSUS_COLUMNS = {
    "given_name": "chef_prenom_norm",
    "surname": "chef_nom_norm",
    "trade": "chef_vocation_norm",
    "street": "nom_rue_norm",
    "spouse": "epouse_nom_norm",
    "children": "enfants_dans_la_commune_prenom_norm",
}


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


def test_four_in_five_entries_have_a_known_occupation_and_cabarets_are_taverns(real_file):
    register = api.read_register(api.read_table(real_file("lausanne/directory_1832.csv")))
    assert api.list_occupations(register).entries.sum() < len(register) / 5
    cabarets = register["id"][register.trade.str.fullmatch("cabareti[eè]re?", case=False)]
    places = api.extract_places(register).places
    their_places = places[places.source_rows.isin(cabarets)]
    assert len(their_places) >= 15
    assert set(their_places["type"]) == {"TAVERN"}


def test_the_census_is_placed_through_the_directory_and_read_as_households(real_file):
    census = api.read_table(real_file("lausanne/census_1832.csv"))[:400]
    directory = api.read_table(real_file("lausanne/directory_1832.csv"), "addresses")
    settings = api.Settings(start="1832-05-01", accept_street_spellings=True)
    placement = api.place_addresses(census, directory, fields=CENSUS_COLUMNS, settings=settings)
    register = api.read_register(placement.register, fields=CENSUS_COLUMNS)
    people = api.resolve_merchants(register, settings=settings).merchants
    assert people.household_id.nunique() > 0.95 * len(placement.placed) > 100
    assert {"head", "spouse", "child"} <= set(people.relation)
    assert (people.groupby("household_id").geometry.nunique() == 1).all()
