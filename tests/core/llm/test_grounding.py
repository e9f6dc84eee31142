"""Passages from texts: how they are cut, held back and quoted."""

import pytest

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tools.fake_model import prompt
from venice_sim.venice_sim_plugin.core.llm.texts import read_passages

NOTES = """# Cappello

The Cappello lodged Greek sailors in 1690. It burned in 1812. Nothing was saved. Its sign dates from 1500.

# Bakers

Bread was stamped.
"""


def kept(tmp_path, text, year=1740):
    (tmp_path / "notes.txt").write_text(text, "utf-8")
    return read_passages(tmp_path / "notes.txt", year, api.Assumptions().language)[0]


@pytest.mark.parametrize(
    "later",
    [
        "Cadde nel 1741.",
        "Cadde nel 17 97.",
        "Fu rifatta nel secolo XIX.",
        "Oggi è un albergo.",
        "It shut in the 18th century.",
    ],
)
def test_a_sentence_about_later_years_is_held_back_with_those_that_follow_it(tmp_path, later):
    early = "Sorse nel secolo XIV a S. Marco. Fu venduta nel 1740."
    assert [passage.text for passage in kept(tmp_path, f"{early} {later} Ne venne gran danno.")] == [early]


def test_tassinis_entries_are_cited_by_page_and_their_split_words_joined(tmp_path):
    lines = ["=== Page 1 ===", "Indice", "F  indice", "=== Page 7 ===", "Forno (Calle del) a S. Polo."]
    lines += ["Il ponte, il ponte e il po nte del forno. Vedi Pane."]
    assert kept(tmp_path, "\n".join(lines)) == [
        ("notes.txt, p. 7 (Forno)", "Forno", "Il ponte, il ponte e il ponte del forno.", True)
    ]


def test_passages_go_into_prompts_are_cited_and_replay_without_the_texts(server, live, tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/inns.md").write_text(NOTES.replace("The Cappello", "The osteria"))
    run = live(access=api.Access(texts=tmp_path / "texts"))
    sent = " ".join(map(prompt, server.requests))
    assert "Cappello: The osteria lodged Greek sailors in 1690. Its sign dates from 1500." in sent
    assert not any(word in sent for word in ("1812", "saved", "Bread"))
    decisions = run.table("decisions")
    assert list(decisions.sources == "inns.md, paragraph 2") == [
        "Cappello" in offered for offered in decisions.options
    ]
    town.assert_same_tables(run, api.read_run(api.repeat_run(run.path, tmp_path / "again.gpkg").path))
    server.requests.clear()
    plain = live("plain", access=api.Access(texts=tmp_path / "texts"), grounding="off")
    assert "sailors" not in " ".join(map(prompt, server.requests))
    assert set(plain.table("decisions").sources) == {""}


def test_texts_that_cannot_be_read_are_named(live, tmp_path):
    (tmp_path / "old.txt").write_bytes("Città".encode("cp1252"))
    with pytest.raises(api.InputError, match=r"old.txt cannot be read.*UTF-8"):
        live(access=api.Access(texts=tmp_path))
    with pytest.raises(api.InputError, match="plain text"):
        live(access=api.Access(texts=tmp_path / "book.pdf"))
