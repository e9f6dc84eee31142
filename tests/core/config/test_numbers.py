import csv
import io
import tomllib
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.venice_sim_plugin.core.config.number_checks import check_values, why_idle
from venice_sim.venice_sim_plugin.core.config.number_spans import csv_spans, toml_spans
from venice_sim.venice_sim_plugin.core.config.numbers import find_number, numbers_in, with_numbers

SETS = {name: api.Assumptions(starts_from=name) for name in ("venice", "neutral")}
VENICE = SETS["venice"]


class Texts:
    """Assumptions that nothing parses, so that a number can take any value."""

    def __init__(self, texts):
        self.texts = texts

    def with_texts(self, texts):
        return Texts(self.texts | texts)


@cache
def leaves(name, text):
    """Every value of a file by its address, as Python's own readers find them."""
    if name.endswith(".csv"):
        rows = csv.DictReader(io.StringIO(text))
        return {(row, column): cell for row, cells in enumerate(rows) for column, cell in cells.items()}

    def walk(value, address):
        if not isinstance(value, dict | list):
            return {address: value}
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {at: leaf for key, inner in items for at, leaf in walk(inner, (*address, key)).items()}

    return walk(tomllib.loads(text), ())


@pytest.mark.parametrize("name", SETS)
def test_every_number_of_a_built_in_set_is_changed_under_its_own_key(name):
    before = Texts(SETS[name].texts)
    numbers = numbers_in(before)
    values = {
        number.key: f"{count // 60 % 24:02}:{count % 60:02}" if number.span.is_time else str(10_000 + count)
        for count, number in enumerate(numbers)
    }
    after = with_numbers(before, values)
    assert len(values) == len(numbers) > 1500
    assert {number.key: number.value for number in numbers_in(after)} == values
    for file in (file for file in before.texts if file.endswith(".toml")):
        found = [value for value in leaves(file, after.texts[file]).values() if type(value) in (int, float)]
        assert all(value >= 10_000 for value in found), file


@settings(max_examples=20)
@given(st.data(), st.sampled_from(sorted(SETS)))
def test_a_changed_number_changes_nothing_else(data, name):
    before = Texts(SETS[name].texts)
    numbers = numbers_in(before)
    number = numbers[data.draw(st.integers(0, len(numbers) - 1))]
    value = "03:07" if number.span.is_time else "77.5"
    after = with_numbers(before, {number.key.upper(): value})

    assert [file for file in before.texts if before.texts[file] != after.texts[file]] == [number.file]
    old, new = (leaves(number.file, texts.texts[number.file]) for texts in (before, after))
    (changed,) = (address for address in old | new if old[address] != new[address])
    assert number.address[: len(changed)] == changed
    assert value in str(new[changed])
    assert after.texts[number.file].count("#") == before.texts[number.file].count("#")


def test_numbers_are_told_from_keys_comments_texts_and_dates():
    text = (
        "# 1 = 2\n3 = 4  # it's 5\nsay = '''it is\nx = 6'''\nday = 1740-06-01\nsmall = -1e-3\n"
        '[role."a 7"]\nopens = \'8 am\'\nnote = "a \\"9\\" # 10"\npair = [\n  11, # 12\n  1_300]\n'
        '[role."a 7".more]\n"b.c" = { d = 14 }\n[[custom]]\nname = "Mass"\nage = "15-16"\n'
    )
    assert {".".join(span.names): text[span.start : span.end] for span in toml_spans(text)} == {
        "3": "4",
        "small": "-1e-3",
        "role.a 7.opens": "8 am",
        "role.a 7.pair.1": "11",
        "role.a 7.pair.2": "1_300",
        "role.a 7.more.b.c.d": "14",
        "custom.Mass.age.1": "15",
        "custom.Mass.age.2": "16",
    }


def test_cells_are_found_in_a_table_as_a_spreadsheet_saves_it():
    text = 'notes;English; Opens ;closes\r\n"one;\r\n""two""";baker;"06:00:00"; 7 pm\r\n\r\n5;barber;;19:00'
    found = [(*span.names, text[span.start : span.end]) for span in csv_spans(text)]
    assert found == [
        ("baker", "opens", "06:00:00"),
        ("baker", "closes", "7 pm"),
        ("barber", "closes", "19:00"),
    ]


def test_two_entries_of_one_name_have_a_key_each():
    twice = Texts({"customs.toml": '[[custom]]\nname = "Low mass"\nshare = 0.1\n' * 2})
    keys = [number.key for number in numbers_in(twice)]
    assert keys == ["customs.custom.Low_mass.share", "customs.custom.Low_mass_2.share"]
    assert find_number(twice, 'customs.custom."low mass".share').key == keys[0]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("detours.urge.FRE_TIME", "detours.urge.FREE_TIME"),
        ("detour.urge.HOME", "detours.urge.HOME"),
        ("detours.kinds.shop.dwell", "detours.kinds.shop.dwell.1 or detours.kinds.shop.dwell.2"),
    ],
)
def test_a_misspelt_key_gets_the_nearest_names(typed, meant):
    with pytest.raises(api.InputError, match=f"You may mean {meant}"):
        find_number(VENICE, typed)


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("social.chances.tells", "2", "from 0 to 1"),
        ("talk.news.garbles", "2", "from 0 to 1"),
        ("detours.urge.HOME", "-1", "should be 0 or more"),  # which a stored file may have
        ("archetypes.idle.opens", "2.5", "whole number"),  # which would be cut to 2
        ("detours.kinds.shop.dwell.1", "90", "shortest, longest"),
        ("trades.baker.opens", "23:00", "must close later"),
    ],
)
def test_a_value_that_would_not_be_used_as_it_stands_is_refused(key, value, cause):
    with pytest.raises(api.InputError, match=f"refuse {key} = {value}.*{cause}.* Try again.$"):
        check_values(VENICE, {key: value}, "Try again.")


def test_a_custom_can_act_only_on_its_days():
    own = VENICE.with_texts(
        {"customs.toml": '[[custom]]\nname = "Rest"\nlabel = "HOME"\ndays = "sun"\nshare = 1'}
    )
    number = find_number(own, "customs.custom.Rest.share")
    assert why_idle(number, api.Settings(start="1740-06-01"), own) == "its custom is not kept on these days"
    assert why_idle(number, api.Settings(start="1740-06-01", days=5), own) == ""
