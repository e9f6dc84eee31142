"""How an occupation is read: spellings, phrases, codes, and the user's own table."""

import csv
import io
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim.api import Assumptions, InputError
from venice_sim.tests.venetian import ONLY_VENETIAN
from venice_sim.venice_sim_plugin.core.base.about import FROZEN
from venice_sim.venice_sim_plugin.core.config.phrasing import key_of
from venice_sim.venice_sim_plugin.core.register.trades import Vocabulary

NEUTRAL = Assumptions(starts_from="neutral")
OLD_HEADER = "english,category,opens,closes,kind,spellings\n"


def vocabulary(starts_from="neutral", **texts):
    files = {f"{name}.csv": text for name, text in texts.items()}
    return Vocabulary(Assumptions(texts=files, starts_from=starts_from).trades)


def reading(words, phrase):
    trade = words.lookup(phrase)
    return trade.english, trade.work


@pytest.mark.parametrize(
    ("phrase", "english", "work"),
    [
        ("Marchand de vin", "wine seller", "shop"),
        ("marchandes de vins", "wine seller", "shop"),
        ("marchand", "merchant", "shop"),
        ("dealer in tobacco", "tobacconist", "shop"),
        ("Shoe-Maker", "shoemaker", "shop"),
        ("boulangères", "baker", "shop"),
        ("school mistress", "teacher", "elsewhere"),
        ("calzolajo", "shoemaker", "shop"),
        ("maître tailleur", "tailor", "shop"),
        ("Baker employing 2 men", "baker", "shop"),
        ("Baker employing 2 men and 1 apprentice", "baker", "shop"),
        ("Master Tailor emp 3 men", "tailor", "shop"),
        ("Farmer of 100 acres employing 1 labourer", "farmer", "elsewhere"),
        ("employing 1 apprentice", "employing 1 apprentice", "unknown"),
        ("Gen Serv", "servant", "elsewhere"),
        ("Dom. Serv.", "servant", "elsewhere"),
        ("Farm Serv", "farm labourer", "elsewhere"),
        ("Ag Lab", "farm labourer", "elsewhere"),
        ("terre de pipes et verreries", "glass seller", "shop"),
        ("verrerie et cristaux porcelaine et de pipes", "glass seller", "shop"),
        ("verriers", "glassblower", "elsewhere"),
        ("tailleur de pierre", "stonecutter", "elsewhere"),
        ("tailleuse", "seamstress", "home"),
        ("garçon boulanger", "journeyman baker", "elsewhere"),
        ("boulanger (ouvrier)", "journeyman baker", "elsewhere"),
        ("grocer's assistant", "assistant grocer", "elsewhere"),
        ("wine and spirit merchant's clerk", "clerk", "elsewhere"),
        ("ancien notaire", "former notary", "none"),
        ("ancien boulanger et épicier", "former baker", "none"),
        ("veuve d'un boulanger", "widow", "none"),
        ("baker’s widow", "widow", "none"),  # noqa: RUF001
        ("veuve cabaretière", "tavern keeper", "shop"),
        ("relieur et tient un cabinet littéraire", "bookbinder", "shop"),
        ("tonnelier et pintier", "tavern keeper", "shop"),
        ("aubergiste à la Croix Blanche", "innkeeper", "shop"),
        ("cotton manufacturer", "manufacturer", "elsewhere"),
        ("possidente", "landowner", "none"),
        ("boulanjer", "boulanjer", "unknown"),
        ("tavern waiter", "tavern waiter", "unknown"),
        ("58220", "58220", "unknown"),
        ("A-12", "A-12", "unknown"),
    ],
)
def test_a_phrase_is_read_as_a_whole(phrase, english, work):
    assert reading(vocabulary(), phrase) == (english, work)


def test_a_shop_goes_before_other_work_and_work_before_a_status():
    words = vocabulary()
    assert words.main(["VEUVE", "XYZ", "JARDINIER", "TABACS"]).english == "tobacconist"
    assert words.main(["VEUVE", "XYZ", "JARDINIER"]).english == "gardener"
    assert words.main(["XYZ", "VEUVE"]).english == "widow"


@pytest.mark.parametrize(
    ("cell", "spellings"),
    [
        ("CHIRURGO CEROICO", ("chirurgo", "ceroico")),
        ("MARCHAND DE VIN CAVISTE", ("marchand de vin", "caviste")),
        ("MARCHAND D'HABITS FRIPIER", ("marchand d'habits", "fripier")),
        ("DOCTEUR_EN_DROIT AVOCAT", ("docteur en droit", "avocat")),
        ("wine merchant; vintner", ("wine merchant", "vintner")),
    ],
)
def test_a_spelling_may_have_several_words(cell, spellings):
    text = f"{OLD_HEADER}vintner,drink,08:00,19:00,shop,{cell}\n"
    assert Assumptions(texts={"trades.csv": text}).trades[0].spellings == spellings


def test_the_files_of_release_0_1_0_read_as_they_did():
    texts = {path.name: path.read_text("utf-8") for path in (FROZEN / "assumptions").iterdir()}
    texts["trades.csv"] = f"{OLD_HEADER}wine merchant,drink,08:00,19:00,shop,MARCHAND DE VIN\n"
    words = Vocabulary(Assumptions(texts=texts).trades)
    assert reading(words, "marchand") == ("wine merchant", "shop")
    assert reading(words, "WIDOW") == ("widow", "shop")
    assert reading(words, "58220") == ("shopkeeper", "shop")


def test_venice_knows_statuses_too_and_its_own_words_come_first():
    words = vocabulary("venice")
    assert reading(words, "vedova") == ("widow", "none")
    assert reading(words, "garzone pistor") == ("journeyman baker", "elsewhere")
    assert reading(words, "CARTER") == ("stationer", "shop")
    assert "vedova" not in words.spellings  # which are dropped from the end of a name


def test_no_shipped_word_has_two_meanings():
    meanings = defaultdict(set)
    for name in ("trades.csv", "other_occupations.csv"):
        for row in csv.DictReader(io.StringIO(NEUTRAL.texts[name])):
            for word in (row["english"], *row["spellings"].split(), *row.get("goods", "").split()):
                meanings[key_of(word)].add(row["english"])
    assert {key: names for key, names in meanings.items() if len(names) > 1} == {}
    qualifiers = NEUTRAL.trades.phrasing.qualifiers
    assert all(NEUTRAL.trades.spelt(qualifier.means) for qualifier in qualifiers if qualifier.means)


def test_the_neutral_words_have_nothing_venetian():
    names = (
        "trades.csv other_occupations.csv occupation_words.toml wording.toml place_types.csv place_rules.csv"
    )
    for name in [*names.split(), "landmarks.csv"]:
        assert not ONLY_VENETIAN.findall(NEUTRAL.texts[name]), name


MARKERS = sorted({" ".join(words) for each in NEUTRAL.trades.phrasing.qualifiers for words in each.before})
PARTS = st.sampled_from(NEUTRAL.trades.words) | st.sampled_from([*MARKERS, "et", "de", "(", "xyz", "12"])


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(PARTS, min_size=1, max_size=4))
def test_an_occupations_english_name_leads_back_to_it(parts):
    """Later steps have only that name, and must find the same work and hours by it."""
    words = Vocabulary(NEUTRAL.trades)
    trade = words.lookup(" ".join(parts))
    assert words.lookup(trade.english) == trade


ANSWERS = """occupation,means,work,english,opens,closes,kind
bandagiste,,Shop,truss maker,9:00,17:00,
herniaire,bandagiste,,,,,
1110,publican,,,,,
régent,,none,,,,
tailleur,,home,,,,
painter,house painter,,,,,
facteur,,unknown,,,,
boulanger,,,,,,
"""


@pytest.mark.parametrize(
    ("phrase", "english", "work"),
    [
        ("Bandagistes", "truss maker", "shop"),
        ("herniaire", "truss maker", "shop"),
        ("ancien bandagiste", "former truss maker", "none"),
        ("01110", "tavern keeper", "shop"),
        ("1110.0", "tavern keeper", "shop"),
        ("tailleur", "tailor (tailleur)", "home"),
        ("sarto", "tailor", "shop"),
        ("peintre", "house painter", "elsewhere"),
        ("facteur", "facteur", "unknown"),
        ("boulanger", "baker", "shop"),
    ],
)
def test_the_users_table_adds_to_the_lists_and_overrules_them(phrase, english, work):
    words = vocabulary(occupations=ANSWERS)
    assert reading(words, phrase) == (english, work)
    assert words.lookup(english) == words.lookup(phrase)


def test_the_users_hours_count():
    trade = vocabulary(occupations=ANSWERS).lookup("herniaire")
    assert (trade.opens, trade.closes) == (9 * 60, 17 * 60)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("xyz,bakre,,,,", "You may mean 'baker'"),
        ("xyz,,shp,,,", "line 2: in work, 'shp' is not one of shop, elsewhere"),
        ("xyz,,,quilter,,", "its work is missing"),
        ("xyz,,shop,,18:00,9:00", "must close later"),
        ("xyz,,shop,,early,", "not a time of day"),
        (",baker,,,,", "names no occupation"),
        ("xyz,baker,,,,\nXYZ,tailor,,,,", "answered in another way"),
    ],
)
def test_a_faulty_answer_is_refused_with_its_remedy(rows, message):
    with pytest.raises(InputError, match=message):
        vocabulary(occupations=f"occupation,means,work,english,opens,closes\n{rows}\n")
