"""The list of texts to translate, and a translation's way from it to the panel and the toolbox."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QCoreApplication

from venice_sim.tests.release.languages import compile_language, in_guillemets, translate
from venice_sim.tools import strings
from venice_sim.venice_sim_plugin.core.config.settings import SPECS
from venice_sim.venice_sim_plugin.layers import translation


@pytest.fixture(scope="module", autouse=True)
def _read_the_source_only_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(strings, "texts", cache(strings.texts))
        yield


def shown_with(folder):
    script = Path(__file__).with_name("show_translated.py")
    done = subprocess.run([sys.executable, script, folder], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def translations_in(path):
    messages = ElementTree.parse(path).iter("message")
    return {message.findtext("source"): message.find("translation") for message in messages}


def test_the_committed_template_is_current(tmp_path):
    strings.write_template(tmp_path / "new.ts")
    is_current = strings.TEMPLATE.read_text("utf-8") == (tmp_path / "new.ts").read_text("utf-8")
    assert is_current, "Run ./dev strings, and commit i18n/venice_sim.ts."


def test_texts_are_found_in_code_in_html_and_among_the_settings():
    texts = strings.texts()
    assert any(text.startswith("Nothing is selected") and text.endswith("on the map.") for text in texts)
    assert {"Hour by hour", "Draw a closure", SPECS["seed"].label, SPECS["seed"].help} <= set(texts)


def test_a_compiled_translation_changes_what_is_shown_and_nothing_that_is_stored(tmp_path):
    translations = in_guillemets() | {"Data from the folder “{name}”.": "“{name}” è la cartella."}
    path = translate(tmp_path, translations)
    english = shown_with(tmp_path)  # until it is compiled
    compile_language(path)
    italian = shown_with(tmp_path)
    assert (english["run"], italian["run"], italian["experiment"]) == (
        "Run",
        "«Run»",
        "«Experiment with any settings…»",
    )
    assert italian["data"] == "“Haven” è la cartella."
    assert f"«{SPECS['seed'].label}»" in italian["labels"]
    assert italian["algorithm"] == "«Test connection»"
    assert italian["after unloading"] == "Run"
    assert '"seed": 2' in italian["stored"]
    for kept in ("stored", "parameters", "ids"):
        assert italian[kept] == english[kept]


@pytest.mark.parametrize("faulty", ["Scritto {file}.", "Scritto {path.", "Scritto {path:d}.", "Scritto."])
def test_a_translation_with_other_fields_is_pointed_out_and_not_used(faulty, tmp_path, monkeypatch, capsys):
    compile_language(translate(tmp_path, {"Wrote {path}.": faulty, "Run": "Avvia"}))
    strings.update_language("it", tmp_path)
    assert "other fields in braces: Wrote {path}." in capsys.readouterr().out
    monkeypatch.setattr(translation, "FOLDER", tmp_path)
    monkeypatch.setattr(QgsApplication, "locale", lambda: "it")
    translator = translation.install_translator()
    try:
        assert translation.tr("Run") == "Avvia"
        assert translation.tr("Wrote {path}.").format(path="a.gif") == "Wrote a.gif."
    finally:
        QCoreApplication.removeTranslator(translator)


def test_an_update_keeps_translations_even_of_a_text_that_goes_and_comes_back(tmp_path, monkeypatch):
    monkeypatch.setattr(strings, "texts", lambda: ["Ask", "Day", "Run"])
    path = translate(tmp_path, {"Run": "Avvia", "Ask": "Chiedi perché"})
    monkeypatch.setattr(strings, "texts", lambda: ["New", "Run"])
    strings.update_language("it", tmp_path)
    assert {text: (kept.text, kept.get("type")) for text, kept in translations_in(path).items()} == {
        "New": (None, "unfinished"),
        "Run": ("Avvia", None),
        "Ask": ("Chiedi perché", "vanished"),
    }
    monkeypatch.setattr(strings, "texts", lambda: ["Ask"])
    strings.update_language("it", tmp_path)
    assert translations_in(path)["Ask"].get("type") == "unfinished"
