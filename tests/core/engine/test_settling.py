"""What a routine is told when it names no place."""

import pytest

from venice_sim import api
from venice_sim.tests.town import persona, place, simulate

PLACES = [
    place("p1", 100, label="Riato"),
    place("p2", 200, label="Ponte di Rialto"),
    place("p3", 300, label="Caffè Florian", type="coffee house"),
]


@pytest.mark.parametrize(
    ("destination", "advice"),
    [
        ("Rialto", "Did you mean 'Ponte di Rialto' or 'Riato'? Correct"),
        ("florian caffe", "Did you mean 'Caffè Florian'? Correct"),
        ("cofee house", "Did you mean 'coffee house'? Correct"),
        ("Xyzzy", "of any place. Correct"),
    ],
)
def test_a_visit_to_no_place_is_refused_with_the_closest_names(tmp_path, destination, advice):
    routine = f"05:00-09:00 HOME; 09:00-10:00 VISIT to {destination}; 10:00-22:00 HOME"
    with pytest.raises(api.InputError) as refusal:
        simulate(tmp_path, [persona(routine=routine)], PLACES)
    assert advice in str(refusal.value)
