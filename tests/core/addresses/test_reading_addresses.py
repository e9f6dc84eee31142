"""Street names and house numbers, as people write them."""

import pytest

from venice_sim import api
from venice_sim.venice_sim_plugin.core.addresses.reading import AddressReader
from venice_sim.venice_sim_plugin.core.config.addresses import read_address_rules

READER = AddressReader(read_address_rules(api.Assumptions().texts))


@pytest.mark.parametrize(
    "names",
    [
        ("Mill Lane", "MILL LN.", "the Mill-lane"),
        ("St John's Street", "Saint Johns St.", "St. John's St"),
        ("South Main Street", "S Main St", "S. Main St."),
        ("Mill Lane West", "Mill Ln W"),
        ("Fifth Avenue", "5th Ave"),
        ("rue du Grand-Saint-Jean", "R. Gd St Jean", "rue du Grand St\N{SOFT HYPHEN} Jean"),
        ("Rue de l'Église", "rue Eglise", "à la rue de l'eglise"),
        ("Piazza San Carlo", "P.za S. Carlo", "p.zza San Carlo"),
        ("Corso della Vittoria", "C.so Vittoria"),
        ("Hauptstraße", "Hauptstr.", "Haupt-Strasse", "Haupt Str."),
        ("Kerkstraat", "Kerk straat", "Kerkstr."),
    ],
)
def test_a_street_has_one_name_however_it_is_written(names):
    assert len({READER.name(name) for name in names}) == 1


def test_different_streets_have_different_names():
    names = ["Rue Haute", "Place Haute", "Haute", "E Street", "East Street", "A Street", "Avenue Road"]
    assert len({READER.name(name) for name in names}) == len(names)


@pytest.mark.parametrize(
    ("cell", "street", "number"),
    [
        ("12 Mill Lane", "Mill Lane", "12"),
        ("No. 12a, Mill Lane, Haven", "Mill Lane", "12 a"),
        ("Flat 2, 12-14 Mill Lane", "Mill Lane", "12"),
        ("12½ Mill Lane", "Mill Lane", "12"),
        ("12 S Main St", "South Main Street", "12"),
        ("5th Avenue 12", "Fifth Avenue", "12"),
        ("rue de Bourg, 3 bis", "rue de Bourg", "3 bis"),
        ("3bis r. de Bourg", "rue de Bourg", "3 bis"),
        ("Bourg (rue de), n° 3", "rue de Bourg", "3"),
        ("3 Terrace Road", "Terrace Road", "3"),
        ("12 rue du 4 Septembre", "rue du 4 Septembre", "12"),
        ("Via Roma 12/A", "Via Roma", "12 a"),
        ("Hauptstr.7", "Hauptstrasse", "7"),
        ("Mill Lane", "Mill Lane", "None"),
        ("0 Mill Lane", "Mill Lane", "None"),
        ("·", "", "None"),
    ],
)
def test_an_address_in_one_cell_is_parted(cell, street, number):
    address = READER.address(cell)
    assert (address.street, str(address.number)) == (READER.name(street), number)


def test_a_number_that_is_part_of_a_known_name_is_no_house_number():
    street = READER.name("rue du 8 Mai 1945")
    assert READER.address("rue du 8 Mai 1945", known={street.stem}) == (street, ())


@pytest.mark.parametrize(
    ("cell", "numbers"),
    [
        ("29|30", ["29", "30"]),
        ("1;3b", ["1", "3 b"]),
        ("12/3", ["12"]),
        ("12.0", ["12"]),
        ("1n7", []),
        ("?", []),
    ],
)
def test_a_cell_of_house_numbers_is_read(cell, numbers):
    assert list(map(str, READER.numbers(cell))) == numbers
