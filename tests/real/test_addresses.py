"""Lausanne's census of 1832, placed through its directory. docs/figures.md has the figures."""

from venice_sim.benchmarks.addresses import CENSUS, DIRECTORY, errors_when_left_out, place_census


def test_the_census_is_placed_through_the_directory(real_file):
    plain = place_census(real_file(CENSUS), real_file(DIRECTORY), accepting=False)
    accepted = place_census(real_file(CENSUS), real_file(DIRECTORY), accepting=True)

    assert len(plain.placed) + len(plain.unplaced) == 3674
    assert (plain.unplaced.not_placed != "").all()
    assert len(plain.placed) > 1200
    assert len(accepted.placed) > 1850
    gained = accepted.placed.drop(plain.placed.index)
    assert gained.placed_by.str.endswith("proposed spelling").all()
    assert accepted.placed.loc[plain.placed.index].geom_equals(plain.placed).all()

    proposed = plain.spellings.set_index("spelling").proposed
    assert proposed["martherey"] == "rue de Martheray"
    assert proposed["chene"] == proposed["chailly"] == ""  # one of two streets, and a hamlet


def test_an_address_left_out_of_the_directory_is_placed_nearer_with_its_number_than_without(real_file):
    errors = errors_when_left_out(real_file(DIRECTORY))
    between = errors.error_m[errors.placed_by == "between numbers"]
    by_street_alone = errors_when_left_out(real_file(DIRECTORY), with_numbers=False).error_m

    assert not (errors.placed_by == "number").any()
    assert len(between) > len(errors) / 2
    assert between.median() < by_street_alone.median() / 2
