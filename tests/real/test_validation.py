"""Venice's own evidence is read as it should be. No test here asks for a good score."""

import re
import tomllib

import geopandas as gpd

from venice_sim import api
from venice_sim.tests.conftest import STREETS
from venice_sim.venice_sim_plugin.core.base.about import DATA
from venice_sim.venice_sim_plugin.core.base.feedback import SILENT
from venice_sim.venice_sim_plugin.core.config.folders import find_buildings_of_1808, find_files
from venice_sim.venice_sim_plugin.core.validation.observations import beside_streets
from venice_sim.venice_sim_plugin.core.validation.stretches import Stretches
from venice_sim.venice_sim_plugin.core.validation.venice import lists_buildings_of_1808, shops_of_1808

IN_WORDS = {6: "sei", 17: "diciassette", 20: "venti", 56: "cinquantasei", 57: "cinquantasette"}
IN_WORDS[340] = "trecentoequaranta"


def test_every_row_of_1808_is_accounted_for_and_none_is_an_input(venice, real_file):
    path = real_file("extra/buildings_1808.csv")
    assert find_buildings_of_1808(path.parent) == path and path not in find_files(path.parent).values()
    lines = gpd.read_file(venice / STREETS).to_crs(32633).explode()
    lines = lines[lines.length > 0].assign(means="walk")
    buildings = beside_streets(api.read_table(path), lines, "", SILENT)
    assert lists_buildings_of_1808(buildings)

    shops = shops_of_1808(buildings, Stretches(lines, None, api.Settings()))
    left_out = sum(map(len, shops.left_out.values()))
    assert len(shops.outcomes) + shops.merged + left_out == 19_244
    assert 2_600 < shops.outcomes.sum() <= 2_640  # of the positions at which the file has a shop


def test_each_guilds_count_stands_by_the_year_on_its_page_of_tassini(venice):
    text = (venice / "tassini_curiosita_veneziane.txt").read_text("utf-8")
    _before, *parts = re.split(r"=+ Page (\d+) =+", text)
    pages = dict(zip(map(int, parts[::2]), parts[1::2], strict=True))
    for guild in tomllib.loads((DATA / "guilds_1773.toml").read_text("utf-8"))["guilds"]:
        page = "".join(pages[guild["page"]].split())  # since the transcription splits words
        count = IN_WORDS.get(guild["shops"], guild["shops"])
        assert re.search(rf"1773\D{{0,70}}{count}\D", page), guild["name"]
