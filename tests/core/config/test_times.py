"""Times of day and routines, as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.venetian import venetian_words
from venice_sim.venice_sim_plugin.core.base.text import clock, minutes
from venice_sim.venice_sim_plugin.core.config.almanac import Among
from venice_sim.venice_sim_plugin.core.config.routine import parse_routine


@given(st.integers(0, 1440))
def test_a_time_is_read_however_it_is_typed(minute):
    hour, rest = divmod(minute, 60)
    forms = [
        clock(minute),
        f"{hour}:{rest:02}",
        f"{hour:02}.{rest:02}",
        f"{hour}h{rest:02}",
        f" {clock(minute)}:00",
    ]
    forms += [f"{hour % 12 or 12}:{rest:02} {'AP'[hour // 12]}M"] if hour < 24 else []
    assert set(map(minutes, forms)) == {minute}


@pytest.mark.parametrize("text", ["6.3", "24:01", "13:00 pm", "6:60", "0.25 0"])
def test_a_doubtful_time_is_refused(text):
    with pytest.raises(ValueError, match="not a time"):
        minutes(text)


words = [
    "6:00",
    "06.30",
    "24:00",
    "25",
    "sunset",
    "-",
    "\u2013",
    " ",
    ";",
    ",",
    "\n",
    "SHOP",
    "home",
    "visit to x",
    " on ",
    "sun",
    "not",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*words, "7:00-9.00 SHOP", "22:00 - 5 home"]), max_size=8).map("".join))
def test_any_text_is_refused_or_becomes_a_routine_that_reads_back_the_same(text):
    try:
        routine, _ = parse_routine(text)
    except ValueError:
        return
    assert parse_routine(routine.text)[0].daily == routine.daily
    assert (routine.daily[0].start, routine.daily[-1].end) == (0, 1440)


@pytest.mark.parametrize("text", ["9:00-5:00 SHOP", "5-7 pm SHOP", "8-12 SHOP; 5:00-7:00 SHOP"])
def test_a_time_that_may_be_in_the_afternoon_is_refused(text):
    with pytest.raises(ValueError, match="write 17:00 or 05:00"):
        parse_routine(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("9:00-05:00 SHOP", "09:00-05:00 SHOP"),
        ("9-5 pm SHOP", "09:00-17:00 SHOP"),
        ("18:00-2:00 SHOP", "18:00-02:00 SHOP"),
        ("20-22 HOME; 3:00-7:00 SHOP", "03:00-07:00 SHOP"),
    ],
)
def test_a_time_that_is_plainly_the_mornings_is_read(text, meant):
    assert meant in parse_routine(text)[0].text


def test_the_hours_of_a_place_and_of_a_scenario_must_be_plain_too(tmp_path):
    with pytest.raises(api.InputError, match=r"place inn.*write 17:00 or 05:00"):
        town.simulate(tmp_path, [town.persona()], [town.place("inn", 50, opens="9:00", closes="5:00")])
    (tmp_path / "s.toml").write_text('[[curfew]]\nparishes = "A"\nfrom = "9:00"\nuntil = "5:00"')
    with pytest.raises(api.InputError, match="write 17:00 or 05:00"):
        api.read_scenario(tmp_path / "s.toml")


def test_the_hours_of_a_type_of_place_must_be_plain():
    text = api.Assumptions().texts["place_types.csv"].replace("07:00,22:00", "7:00,5:00", 1)
    with pytest.raises(api.InputError, match=r"place_types.csv, line 2.*write 17:00 or 05:00"):
        api.Assumptions(texts={"place_types.csv": text})


def test_an_unknown_day_is_refused_in_words_that_suit_any_city():
    with pytest.raises(ValueError, match=r"'funday' is not one of mon, .* a season of calendar") as refusal:
        Among.of_days("funday")
    assert venetian_words(str(refusal.value)) == []
