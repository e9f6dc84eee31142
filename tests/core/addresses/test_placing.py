"""Where rows are put by their addresses, how exact that is said to be, and what is only proposed."""

import pandas as pd
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.people import NEUTRAL
from venice_sim.venice_sim_plugin.core.addresses.placing import place_addresses

ACCEPTING = api.Settings(accept_street_spellings=True)


def doors(*known):
    """A layer of addresses, as OpenStreetMap has them, from (street, number, x, y)."""
    return town.layer(
        [
            {"addr:street": name, "addr:housenumber": no, "geometry": town.point(x, y)}
            for name, no, x, y in known
        ]
    )


def line(*corners):
    return shapely.LineString([town.point(*corner) for corner in corners])


def place(cells, addresses, **options):
    register = pd.DataFrame({"name": [f"Person {n}" for n in range(len(cells))], "address": cells})
    return place_addresses(register, addresses, **options)


def outcomes(placement):
    """Each row's position and exactness, or the reason that it has none."""
    return [
        row.not_placed
        or (round(row.geometry.x - town.EAST), round(row.geometry.y - town.NORTH), row.placed_by)
        for row in placement.register.to_crs(town.CRS).itertuples()
    ]


MILL_LANE = doors(
    ("Mill Lane", "1", 0, 5),
    ("Mill Lane", "9", 80, 5),
    ("Mill Lane", "2", 0, -5),
    ("Mill Lane", "6", 100, -5),
)


def test_each_point_says_how_exact_it_is_and_keeps_to_its_side_of_the_street():
    placement = place([f"{number} Mill Ln" for number in ("9", "3", "4", "9a", "11", "99")], MILL_LANE)
    assert outcomes(placement)[:5] == [
        (80, 5, "number"),
        (20, 5, "between numbers"),
        (50, -5, "between numbers"),
        (80, 5, "beside a number"),
        (80, 5, "beside a number"),
    ]
    assert placement.placed.placed_by[5] == "street"
    assert list(placement.placed.placed_at[[0, 1, 5]]) == ["Mill Lane 9", "Mill Lane 1 and 9", "Mill Lane"]
    assert "6 (100%) are placed: number 1 (17%), between numbers 2 (33%)" in str(placement)


def test_a_number_between_two_others_follows_the_bend_of_a_named_street():
    network = town.layer([{"name": "Bow Street", "geometry": line((0, 0), (100, 0), (100, 100))}])
    known = doors(("Bow Street", "1", 0, 0), ("Bow Street", "5", 100, 100))
    assert outcomes(place(["3 Bow St"], known, network=network)) == [(100, 0, "between numbers")]


def test_the_names_of_the_network_serve_for_what_the_addresses_lack_but_not_those_of_ferries():
    network = town.layer(
        [
            {"name": "Long Street", "Type": "street", "geometry": line((0, 50), (300, 50))},
            {"name": "Mill Lane", "Type": "street", "geometry": line((0, 900), (300, 900))},
            {"name": "Horse Way", "Type": "ferry", "geometry": line((0, 50), (0, 900))},
        ]
    )
    found = outcomes(place(["3 Long St", "3 Mill Lane", "3 Horse Way"], MILL_LANE, network=network))
    assert found[0][1:] == (50, "street")
    assert found[1:] == [(20, 5, "between numbers"), "on a street that is not known"]


def test_a_bare_name_that_could_be_a_street_or_a_square_needs_its_number_to_settle_it():
    known = doors(("rue du Pont", "1", 0, 0), ("rue du Pont", "5", 40, 0), ("place du Pont", "1", 0, 90))
    assert outcomes(place(["rue du Pont 1", "pl. Pont 1", "Pont 5", "Pont 1", "Pont"], known)) == [
        (0, 0, "number"),
        (0, 90, "number"),
        (40, 0, "number"),
        *["on a street whose name could mean several"] * 2,
    ]


def test_another_street_word_is_proposed_unless_the_register_has_both():
    assert list(place(["1 Mill Road"], MILL_LANE).spellings.proposed) == ["Mill Lane"]
    both = place(["1 Mill Road", "1 Mill Lane"], MILL_LANE, settings=ACCEPTING)
    assert outcomes(both) == ["on a street that is not known", (0, 5, "number")]


def test_two_distant_streets_of_one_name_are_ambiguous_but_one_long_street_is_not():
    twins = doors(*[("Mill Lane", no, x + far, 0) for no, x in (("1", 0), ("5", 40)) for far in (0, 900)])
    found = outcomes(place(["1 Mill Lane", "3 Mill Lane", "Mill Lane"], twins))
    assert found == ["on one of several distant streets of one name"] * 3
    long_street = doors(("Mill Lane", "1", 0, 0), ("Mill Lane", "101", 900, 0))
    assert outcomes(place(["51 Mill Lane"], long_street)) == [(450, 0, "between numbers")]


def test_one_stray_point_does_not_make_a_second_street():
    known = doors(
        *[("Mill Lane", str(no), no * 10, 0) for no in (1, 3, 7, 9, 11)], ("Mill Lane", "3", 0, 800)
    )
    assert outcomes(place(["3 Mill Lane", "5 Mill Lane"], known)) == [
        (30, 0, "number"),
        (50, 0, "between numbers"),
    ]


def test_a_number_that_is_known_at_two_places_is_not_put_at_either():
    known = doors(("Mill Lane", "1", 0, 0), ("Mill Lane", "1", 150, 0))
    assert outcomes(place(["1 Mill Lane"], known)) == ["at a number that is known at two distant places"]


def test_a_near_spelling_is_proposed_and_marked_if_it_is_accepted():
    cells = ["1 Mil Lane", "9 Mil Lane", "1 Mill Lnae", "1 Quay Road", ""]
    placement = place(cells, MILL_LANE)
    assert placement.placed.empty
    assert list(placement.unplaced.not_placed[3:]) == [
        "on a street that is not known",
        "with no street named",
    ]
    assert placement.spellings[["spelling", "rows", "proposed"]].to_numpy().tolist() == [
        ["Mil Lane", 2, "Mill Lane"],
        ["Mill Lnae", 1, "Mill Lane"],
        ["Quay Road", 1, ""],
    ]
    assert outcomes(place(cells, MILL_LANE, settings=ACCEPTING))[1] == (80, 5, "number, proposed spelling")


@pytest.mark.parametrize(
    ("written", "known"),
    [
        ("Upper Brunswick Street", ["Lower Brunswick Street"]),
        ("Brunswick Street", ["Little Brunswick Street"]),
        ("Cité-dessus", ["Cité-dessous"]),
        ("West 114th Street", ["West 115th Street"]),
        ("Bill Street", ["Mill Street", "Hill Street"]),
        ("Hill Street", ["Mill Lane"]),
        ("Via Giuseppe Verdi", ["Via Giuseppe Mazzini"]),
    ],
)
def test_another_street_of_a_like_name_is_not_proposed(written, known):
    layer = doors(*[(name, "1", 100 * position, 0) for position, name in enumerate(known)])
    assert place([written], layer, settings=ACCEPTING).placed.empty


def test_the_table_of_spellings_is_filled_in_and_given_back():
    cells = ["1 Mil Lane", "9 Molendinar", "1 Milll Lane", "1 Quay Road"]
    table = place(cells, MILL_LANE).spellings
    rulings = {"Mil Lane": "Yes", "Molendinar": "mill ln", "Milll Lane": "no", "Quay Road": "Key Road"}
    table["street"] = table.spelling.map(rulings)
    warnings = []
    for _round in range(2):  # the new table keeps the rulings
        assumptions = api.Assumptions(texts={"street_names.csv": table.to_csv(sep=";", index=False)})
        feedback = api.Feedback(warn=warnings.append)
        placement = place(cells, MILL_LANE, assumptions=assumptions, settings=ACCEPTING, feedback=feedback)
        assert outcomes(placement) == [
            (0, 5, "number, confirmed spelling"),
            (80, 5, "number, confirmed spelling"),
            "on a street that is ruled out in street_names.csv",
            "on a street that is not known",
        ]
        table = placement.spellings
    assert "street_names.csv names streets that are not known: Key Road." in warnings


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Foo,yes", "line 2: nothing is proposed for 'Foo'"),
        ("Foo,Mill Lane\nfoo,Quay", "Keep one of the two"),
    ],
)
def test_rulings_that_cannot_be_followed_are_refused(rows, message):
    assumptions = api.Assumptions(texts={"street_names.csv": f"spelling,street\n{rows}"})
    with pytest.raises(api.InputError, match=message):
        place(["Foo"], MILL_LANE, assumptions=assumptions)


def test_a_household_and_an_address_each_stay_together():
    streets = town.layer([{"name": "Long Street", "geometry": line((0, 0), (900, 0))}])
    rows = [
        (1, "Long St", ""),
        (1, "", ""),
        (2, "Long St", "7"),
        (2, "Long St", ""),
        (3, '"', "7"),
        (4, "Long St", ""),
    ]
    register = pd.DataFrame(rows, columns=["household", "street", "number"]).assign(name=list("abcdef"))
    first, second, third, fourth, fifth, sixth = outcomes(place_addresses(register, streets))
    assert first == second
    assert third == fourth == fifth
    assert len({first, third, sixth}) == 3


def test_rows_with_coordinates_keep_them_and_lend_them_to_their_address_and_household():
    register = town.layer(
        [
            {"name": "a", "household": "", "address": "9 Mill Lane", "geometry": town.point(85, 9)},
            {"name": "b", "household": "", "address": "9 Mill Lane", "geometry": None},
            {"name": "c", "household": "2", "address": "", "geometry": town.point(7, 7)},
            {"name": "d", "household": "2", "address": "", "geometry": None},
        ]
    )
    placement = place_addresses(register, MILL_LANE)
    expected = [(85, 9, "coordinates"), (85, 9, "number"), (7, 7, "coordinates"), (7, 7, "household")]
    assert outcomes(placement) == expected
    assert outcomes(place_addresses(placement.register, MILL_LANE)) == expected


def test_a_point_that_was_only_put_on_its_street_is_no_evidence_of_its_number():
    guessed = place(["99 Mill Lane", "1 Mill Lane"], MILL_LANE).register
    assert outcomes(place(["99 Mill Lane"], guessed)) == [(0, 5, "street")]


def test_buildings_with_their_tags_in_one_column_and_chosen_columns_serve_as_addresses():
    tags = '"addr:housenumber"=>"1;3","addr:street"=>"Mill Lane"'
    building = town.layer(
        [{"name": "The Bell", "other_tags": tags, "geometry": town.point(10, 10).buffer(4)}]
    )
    assert outcomes(place(["3 Mill Lane"], building)) == [(10, 10, "number")]

    odd = MILL_LANE.rename(columns={"addr:street": "s", "addr:housenumber": "h"})
    with pytest.raises(api.InputError, match=r"names no street\. Its columns are: s, h"):
        place(["9 Mill Lane"], odd)
    assert outcomes(place(["9 Mill Lane"], odd, address_fields={"street": "s", "number": "h"})) == [
        (80, 5, "number")
    ]


_CELLS = st.builds(
    "{} {}".format,
    st.sampled_from(["", "1", "3", "9b", "40"]),
    st.sampled_from(["Mill Lane", "mill", "Mil Lane", "Mi l Lane", "Mill Yard", "Quay", ""]),
)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(_CELLS | st.text("1 ,-aé(", max_size=9), st.sampled_from(["", "1", "2"])), min_size=1),
    st.randoms(),
)
def test_no_row_is_lost_and_the_order_of_rows_changes_nothing(rows, chance):
    register = pd.DataFrame(rows, columns=["address", "household"]).assign(name=range(len(rows)))
    order = chance.sample(range(len(register)), len(register))
    as_given = place_addresses(register, MILL_LANE, settings=ACCEPTING)
    shuffled = place_addresses(register.iloc[order], MILL_LANE[::-1], settings=ACCEPTING)

    assert outcomes(shuffled) == [outcomes(as_given)[row] for row in order]
    assert shuffled.spellings.equals(as_given.spellings)
    assert len(as_given.placed) + len(as_given.unplaced) == len(register)


@pytest.mark.parametrize("fields", [{}, {"household": "schedule"}])
def test_a_family_is_placed_with_the_head_who_alone_has_a_number_and_an_address(fields):
    register = pd.DataFrame(
        {
            "name": ["John Ash", "Mary Ash", "Tom Oak", "Ann Oak"],
            "schedule": ["1", "", "2", ""],
            "relation": ["Head", "Wife", "Head", "Daur"],
            "address": ["1 Mill Lane", "", "Mill Lane", ""],
        }
    )
    placement = place_addresses(register, MILL_LANE, fields=fields, assumptions=NEUTRAL)
    assert placement.unplaced.empty
    rows = api.read_register(placement.register, fields=fields, assumptions=NEUTRAL)
    assert list(rows.household_row) == ["row-1", "row-1", "row-3", "row-3"]
