"""The text of all that can be made from a run without QGIS, for tests of its wording."""

import base64
import html
import json
import re
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from matplotlib.text import Text

from venice_sim import api
from venice_sim.tests import town
from venice_sim.tests.venetian import ONLY_VENETIAN, VENETIAN, venetian_words
from venice_sim.venice_sim_plugin.core.reports import page as pages
from venice_sim.venice_sim_plugin.core.reports.voice_page import write_voice

CASES = Path(__file__).parent / "cases"
_CENSUS = """id,name,occupation,household,sex,age,year,district,lon,lat
john,John Amber,carpenter,1,m,41,1830,South,4.49195,52.160045
jane,Jane Amber,,1,f,,1830,South,4.49195,52.160045
tom,Tom Amber,,1,m,0,1830,South,4.49195,52.160045
nameless,,porter,2,m,30,1830,South,4.49345,52.160945
ann,Ann Birch,widow,3,,,1830,South,4.49495,52.160945
sam,Sam Cole,tailor,4,m,60,1831,North,4.49495,52.161845
sid,Sid Cole,quizzer,5,m,50,1830,North,4.49495,52.161845
eve,Eve Dale,seamstress,6,f,25,1830,North,4.49045,52.161845
bob,Bob Eden,baker,7,m,25,1830,North,4.49045,52.160945
pat,Pat Finch,publican,8,f,52,1830,South,4.49345,52.160045
"""
# The names of a run's columns and settings are the same in every city.
_FIXED_NAMES = re.compile(r'"(\w+_)?sestiere(_\w+)?"')
_LISTS_OF_NAMES = ("run: settings", "run: tables")
_MACHINERY = ("run: assumptions", "layer_styles.styleQML")


def cells_of(geopackage):
    """The different text cells of each column of a GeoPackage. Each entry of the table `run` stands alone."""
    with closing(sqlite3.connect(geopackage)) as db:
        texts = {f"run: {key}": value for key, value in db.execute("SELECT key, value FROM run")}
        texts["tables"] = str(db.execute("SELECT * FROM gpkg_contents").fetchall())
        for (table,) in db.execute("SELECT table_name FROM gpkg_contents WHERE table_name != 'run'"):
            for (column,) in db.execute("SELECT name FROM pragma_table_info(?)", [table]):
                cells = db.execute(f'SELECT DISTINCT "{column}" FROM "{table}"')
                texts[f"{table}.{column}"] = "\n".join(cell for (cell,) in cells if isinstance(cell, str))
    return texts


def page_text(write, path):
    """The words of the page that `write` saves at `path`, on one line, and then those in its charts."""
    in_charts = []

    def read_chart(chart):
        in_charts.extend(text.get_text() for text in chart.findobj(Text))
        return b""

    with patch.object(pages, "png_bytes", read_chart):
        write(path)
    return without_tags(" ".join([path.read_text("utf-8"), *in_charts]))


def without_tags(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def report_text(run, folder):
    return page_text(lambda path: api.write_report(run, path), folder / "report.html")


def player_text(run, folder):
    """The player's page with its scripts, and all the text that is packed into it."""
    page = api.write_player(run, folder / "player.html").path.read_text("utf-8")
    packed = re.search(r'id="contents"[^>]*>([^<]*)', page)[1]
    contents = json.loads(zlib.decompress(base64.b64decode(packed)))
    page = re.sub(r"sha256-\S+", "", page.replace(packed, ""))
    return page + json.dumps(contents, ensure_ascii=False)


def outputs_of(run, folder):
    """The text of a run's file, reports, citation, claims and player, by what each is."""
    citation = api.cite_run(run)
    return cells_of(run.path) | {
        "report": report_text(run, folder),
        "voice": page_text(lambda path: write_voice(api.report_voice(run), run, path), folder / "voice.html"),
        "citation": f"{citation}\n{citation.bibtex}",
        "claims": f"{api.check_claims(run).to_csv()}{api.check_canal_claim(run)}",
        "player": player_text(run, folder),
    }


def venetian_words_in(texts):
    """The first few Venetian words in each of these texts that has any."""
    found = {}
    for name, text in texts.items():
        shown = _FIXED_NAMES.sub("", text) if name in _LISTS_OF_NAMES else text
        found[name] = venetian_words(shown, ONLY_VENETIAN if name in _MACHINERY else VENETIAN)[:5]
    return {name: words for name, words in found.items() if words}


def run_of_a_census(folder, **settings):
    """A day of a few households far from Venice, who between them have every kind of work."""
    (folder / "census.csv").write_text(_CENSUS, "utf-8")
    feedback, log = town.messages()
    summary = api.run(
        folder / "run.gpkg",
        register=folder / "census.csv",
        network=CASES / "streets.geojson",
        settings=api.Settings(year=1830, start="1830-04-26", **settings),
        feedback=feedback,
    )
    return api.read_run(summary.path), "\n".join([*log, str(summary)])
