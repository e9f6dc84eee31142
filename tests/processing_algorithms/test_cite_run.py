"""The algorithm Cite run."""


def test_it_gives_the_texts_and_writes_a_page_or_bibtex(process, sample_run, tmp_path):
    for name in ("cite.html", "cite.bib") * 2:  # each may replace an earlier one
        results = process("citerun", RUN=sample_run.path, OUTPUT=tmp_path / name)
    assert (tmp_path / "cite.bib").read_text("utf-8") == results["BIBTEX"]
    assert "What to cite" in (tmp_path / "cite.html").read_text("utf-8")
    assert results["METHODS"].startswith("The movements of 522 people on 1 June 1740")
    assert "The sample city of Venice Sim" in results["TEXT"]
