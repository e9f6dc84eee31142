"""Which rows become places, who may enter them, and the audit by parish."""

import pandas as pd
import pytest

from venice_sim.api import Settings, audit_data, extract_places
from venice_sim.tests.town import high_street, house, layer, point, register, row


def used_as(use, function, x=0):
    return row(None, x, kind=use, function=function)


def test_only_trades_and_listed_uses_make_places():
    rows = [house("A", 0, uses="CASA,ORTO"), row("B", 9), row("C", 20, trade="PISTOR", kind="INVIAMENTO")]
    rows += [row("D", 30, trade="PISTOR"), used_as("OSTERIA", "osteria", 40)]
    places = extract_places(register(*rows)).places
    assert places[["source_rows", "english", "kind"]].to_numpy().tolist() == [
        ["r4", "baker's shop", "shop"],
        ["r5", "tavern", "hospitality"],
    ]


@pytest.mark.parametrize(
    ("use", "function", "access"),
    [
        ("CASA,GIARDINO", "Casa con Giardino per loro uso", "private"),
        ("SCUOLA", "casa appresso la scola", "not a place"),
        ("FONDACO", "libertà del traghetto in fazza il fontico", "not a place"),
        ("FORNO", "livello sopra forno", "not a place"),
        ("TEATRO", "Teatro inaffitato", "vacant"),
        ("CHIESA", "Sinagoga", "members"),
    ],
)
def test_absurd_places_are_shut_by_default_and_open_as_published(use, function, access):
    rows = register(used_as(use, function))
    place = extract_places(rows).places.iloc[0]
    assert place.access == access
    assert place.why
    assert extract_places(rows, settings=Settings(preset="published")).places.access[0] == "public"


def test_wine_shops_and_coffee_houses_are_hospitality():
    rows = used_as("BASTION", "bastion"), row("A", 20, trade="MALVASIA"), row("B", 40, trade="CAFFÈ")
    assert list(extract_places(register(*rows)).places.kind) == ["hospitality"] * 3


def test_shares_of_one_property_are_one_place():
    rows = used_as("OSTERIA", "metà"), used_as("OSTERIA", "metà", 1), used_as("OSTERIA", "osteria", 50)
    assert list(extract_places(register(*rows)).places.source_rows) == ["r1;r2", "r3"]


def test_listed_landmarks_are_mended_and_later_ones_listed_as_left_out():
    names = ["san moisã¨", "campo daniele manin"]
    listed = layer({"name": name, "type": "church", "geometry": point(9)} for name in names)
    result = extract_places(register(used_as("OSTERIA", "osteria")), landmarks=listed)
    assert result.places[["label", "kind", "source"]].iloc[-1].tolist() == [
        "San Moisè",
        "religious",
        "list of landmarks",
    ]
    assert list(result.left_out.name) == ["Campo Daniele Manin"]


def test_the_audit_tells_a_gap_in_the_source_from_a_quiet_parish():
    rows = [
        row("A B", 0, trade="PISTOR"),
        house("A B", 50),
        row("C D", 150),
        row(None, 160),
        row(None, 170, 900),
    ]
    squares = [point(x).buffer(50).envelope | point(x, 900).buffer(50).envelope for x in (20, 150, 500)]
    parishes = layer({"name": name, "geometry": shape} for name, shape in zip("ABC", squares, strict=True))
    audit = pd.DataFrame(audit_data(register(*rows), high_street(), parishes=parishes)).set_index("parish")
    columns = ["rows", "with_tenant", "shops_with_trade", "shops_with_home", "near_street", "gap"]
    assert audit[columns].to_numpy().tolist() == [
        [2, 2, 1, 1, 2, ""],
        [3, 1, 0, 0, 2, "few tenants, few trades"],
        [0, 0, 0, 0, 0, "no rows"],
    ]
