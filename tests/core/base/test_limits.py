"""Too much input, and what can go wrong with a file."""

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.base import limits


def test_too_many_rows_are_refused(tmp_path):
    (tmp_path / "r.csv").write_text("tenant,x,y\n" + "A,1,2\n" * (limits.MOST_ROWS + 1))
    with pytest.raises(api.InputError, match="over 1,000,000 rows"):
        api.read_table(tmp_path / "r.csv")


def test_one_name_on_5000_rows_is_refused_by_name():
    with pytest.raises(api.InputError, match=r"5,000 rows have the tenant 'Anon Imo'. The limit is 1,000"):
        api.resolve_merchants(town.register(*(town.row("Anon Imo", n) for n in range(5000))))


def test_too_many_pairs_of_namesakes_are_refused_by_their_own_limit():
    rows = [town.row(f"Anon {surname}", n) for surname in "BCDFGHJKLMNPQ" for n in range(900)]
    with pytest.raises(api.InputError, match=r"5,259,150 pairs .* limit is 5,000,000 pairs") as refusal:
        api.resolve_merchants(town.register(*rows))
    assert "1,000 under one name" not in str(refusal.value)


def test_too_many_people_for_too_long_are_refused(tmp_path):
    with pytest.raises(api.InputError, match="1,000 people for 3,000 days is more than the limit"):
        town.simulate(tmp_path, [town.persona()], fill_to=1000, days=3000)


def test_only_so_many_places_of_a_kind_are_offered(tmp_path):
    places = [town.place(f"inn{n}", 50 * n) for n in range(1, 7)] + [
        town.place("church", 99, kind="religious")
    ]
    town.simulate(tmp_path, [town.persona()], places, mind=(mind := town.Listening()), most_of_a_kind=2)
    offered = {place.place_id for question in mind.questions for place in question.places}
    assert len(offered) == 3 and "church" in offered
