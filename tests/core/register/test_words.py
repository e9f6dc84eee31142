"""Free text, spellings of names, and other cities."""

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tools.fake_model import FakeModel, prompt


def in_words(*rows):
    return town.layer(
        {"tenant": name, "function": text, "geometry": town.point(x, 5)} for name, text, x in rows
    )


@pytest.mark.parametrize(
    ("function", "kind", "uses", "trade"),
    [
        ("casa e bottega da luganegher", "MIXED", "CASA,BOTTEGA", "LUGANEGHER"),
        ("Botegha d'Acqua", "BOTTEGA", "BOTTEGA", "ACQUA"),
        ("bottega barbier e perucchier", "BOTTEGA", "BOTTEGA", "BARBIER,PERUCHIER"),
        ("bottega da lugnaegher", "BOTTEGA", "BOTTEGA", "LUGANEGHER"),
        ("bottega da specier", "BOTTEGA", "BOTTEGA", "SPECIER"),
        ("bottega in calle del pistor", "BOTTEGA", "BOTTEGA", ""),
        ("casetta sopra la bottega da sartor", "CASA", "CASETTA", ""),
        ("magazen da oglio", "MAGAZZINO", "MAGAZZINO", ""),
        ("hostaria", "OTHER", "OSTERIA", ""),
    ],
)
def test_uses_and_trades_are_read_from_the_function(function, kind, uses, trade):
    row = api.read_register(in_words(("A B", function, 0))).iloc[0]
    assert (row["class"], row.uses, row.trade, row.from_text) == (kind, uses, trade, "class,uses,trade")


def test_a_trade_column_is_never_overruled_by_the_function():
    assert list(town.register(town.row("A B", 0, function="bottega da pistor")).trade) == [""]


def test_the_published_method_reads_no_free_text_and_says_so():
    register = api.read_register(in_words(("A B", "bottega da pistor", 0), ("A B", "casa", 50)))
    assert list(api.resolve_merchants(register).merchants.trade) == ["baker"]
    with pytest.raises(api.InputError, match="takes only shops with a trade, from a trade column"):
        api.resolve_merchants(register, settings=api.Settings(preset="published"))


def test_variants_are_proposed_and_merged_only_on_request():
    register = town.register(
        town.row("Zuanne Rossi", 0, trade="PISTOR"),
        town.house("Giovanni Rosi", 60),
        town.row("Zuane Rossi", 3000),
        town.house("Zuanna Rossi", 9),
    )
    found = api.resolve_merchants(register)
    assert (list(found.merchants.source_rows), len(found.links)) == (["r1", "r3"], 0)
    assert list(found.variants.row_a + found.variants.row_b) == ["r1r2", "r2r3", "r1r3"]
    ruled = found.variants.assign(verdict=["same", "", ""])
    for request in ({"verdicts": ruled}, {"settings": api.Settings(merge_spellings=True)}):
        assert list(api.resolve_merchants(register, **request).merchants.source_rows) == ["r1;r2", "r3"]


@pytest.fixture
def other_city(tmp_path):
    """A directory of tradesmen, with no houses, in a town far from Venice."""
    (folder := tmp_path / "town").mkdir()
    town.high_street().translate(100_000).to_crs(4326).to_file(folder / "streets.geojson")
    lines = [
        "Wie;Occupation;Easting;Northing",
        "Jan Smit;Herring packer;400100;5025005",
        "Piet Bos;;400700;5025005",
    ]
    (folder / "register.csv").write_text("\n".join(lines))
    return folder


def test_a_directory_runs_and_is_warned_of_another_citys_assumptions(other_city, tmp_path):
    feedback, said = town.messages()
    venices = api.Assumptions(starts_from="venice")
    out = tmp_path / "run.gpkg"
    summary = api.run(out, data=other_city, fields={"tenant": "wie"}, assumptions=venices, feedback=feedback)
    assert list(api.read_run(summary.path).table("agents").trade) == ["herring packer", "householder"]
    assert any("These streets are not in Venice" in message for message in said)


def test_a_city_is_a_folder(other_city, tmp_path):
    (other_city / "assumptions").mkdir()
    text = (
        'name = "Haven"\ncredit = "A directory."\n[settings]\nstart = 1832-05-01\n[columns]\ntenant = "Wie"'
    )
    (other_city / "assumptions/city.toml").write_text(text)
    feedback, said = town.messages()
    with FakeModel() as server:
        settings = api.Settings(mind="language", base_url=server.url)
        run = api.read_run(
            api.run(tmp_path / "run.gpkg", data=other_city, settings=settings, feedback=feedback).path
        )
    prompts = [prompt(request) for request in server.requests]
    assert prompts and all(" in Haven in 1832." in asked for asked in prompts)
    assert not any("Venice" in asked for asked in [*said, *prompts])
    assert (run.settings.start, run.info["credit"]) == ("1832-05-01", "A directory.")
    town.assert_same_tables(run, api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path))


def test_a_citys_file_cannot_choose_a_server():
    with pytest.raises(api.InputError, match="'base_url' is not a key here"):
        api.Assumptions(texts={"city.toml": 'name = "A"\n[settings]\nbase_url = "http://localhost:1/v1"'})


@pytest.mark.parametrize(
    "entry",
    ["idem", "do.", "Ibid.", 'Piet "', "to let", "vacant", "[illegible]", "N.N.", "Heirs of A B", '"'],
)
def test_a_placeholder_is_no_person_but_a_name_in_any_script_is(entry):
    found = api.resolve_merchants(
        town.register(*(town.row(tenant, 0) for tenant in (entry, "Νίκος Δούκας", "李明")))
    )
    assert (list(found.merchants.name), list(found.left_out.row_id)) == (["Νίκος Δούκας", "李明"], ["r1"])


def test_a_surname_column_completes_the_name():
    names = [("Zuanne", "Rossi"), ("Zuanne Bon", "BON"), ("", "Zen"), ("Marina", "Marin"), ("Anzolo", "")]
    register = town.register(*(town.row(name, 0, Surname=surname) for name, surname in names))
    assert list(register.tenant) == ["Zuanne Rossi", "Zuanne Bon", "Zen", "Marina Marin", "Anzolo"]


@pytest.mark.parametrize("verdict", ["same", "different"])
def test_spellings_that_are_ruled_on_are_not_proposed_again(verdict):
    register = town.register(*(town.row(name, 0) for name in ("Zuanne Rossi", "Zuane Rosi", "Zuane Rosi")))
    ruled = api.resolve_merchants(register).variants.assign(verdict=verdict)
    assert (len(ruled), len(api.resolve_merchants(register, verdicts=ruled).variants)) == (1, 0)


def test_verdicts_on_rows_that_have_moved_are_refused():
    rows = [("Zuanne Rossi", "bottega", 0), ("Zuane Rosi", "bottega", 9)]
    ruled = api.resolve_merchants(api.read_register(in_words(*rows))).variants.assign(verdict="same")
    feedback, said = town.messages()
    api.resolve_merchants(api.read_register(in_words(*rows)), verdicts=ruled, feedback=feedback)
    assert any("name rows by their position" in message for message in said)
    longer = api.read_register(in_words(("Piero Bon", "bottega", 5), *rows))
    with pytest.raises(
        api.InputError, match="takes row-1 for 'Zuanne Rossi', but in the register it is 'Piero"
    ):
        api.resolve_merchants(longer, verdicts=ruled)


def test_words_that_are_not_known_are_named():
    feedback, said = town.messages()
    api.read_register(in_words(("A B", "winkel", 0), ("C D", "casa", 9)), feedback=feedback)
    register = api.read_register(town.raw_register(town.row("A B", 0, kind="winkel")), feedback=feedback)
    assert "These functions have no word that is in wording.toml: winkel." in said
    assert any("classes (WINKEL) include neither CASA nor BOTTEGA" in message for message in said)
    with pytest.raises(api.InputError, match="your class for a shop"):
        api.resolve_merchants(register)


def test_a_ferry_is_known_by_a_word_of_its_type():
    streets = town.high_street(400).assign(Type=["Ferry boat", "foot_ferry", "Ferrymead", None])
    assert list(api.prepare_network(streets).lines.means) == ["ferry", "ferry", "walk", "walk"]


def test_ditto_marks_repeat_the_row_above():
    cells = [("Jan", "Bos", "PISTOR"), ("Piet", '"', "Do."), ("idem", "Do", None), ("Anna", "ditto", '"')]
    feedback, said = town.messages()
    rows = (town.row(name, 0, trade=trade, first_name=first) for first, name, trade in cells)
    register = api.read_register(town.raw_register(*rows), feedback=feedback)
    assert list(register.tenant) == ["Jan Bos", "Piet Bos", "Piet Do", "Anna Do"]
    assert list(register.trade) == ["PISTOR", "PISTOR", "", ""]
    assert "Ditto marks were given the tenant of the row above: r2, r4." in said


def test_another_word_for_a_ferry_is_pointed_out_and_can_be_added():
    streets, (feedback, said) = town.high_street(200).assign(Type=["Weg", "Fähre"]), town.messages()
    api.prepare_network(streets, feedback=feedback)
    assert any("No Type is a word for a ferry: Weg, Fähre" in message for message in said)
    own = {"wording.toml": api.Assumptions().texts["wording.toml"].replace('"ferry"]', '"Fähre"]')}
    assert list(api.prepare_network(streets, assumptions=api.Assumptions(texts=own)).lines.means) == [
        "walk",
        "ferry",
    ]
