"""Following a story in the dock: its cast, its timeline, its news and its things."""

import re

import pytest
from qgis.core import QgsExpressionContext, QgsExpressionContextUtils, QgsRenderContext
from qgis.PyQt.QtCore import QUrl
from qgis.PyQt.QtTest import QTest
from qgis.utils import iface

from venice_sim import api
from venice_sim.tests.gui.user import choose, dots, notice, query
from venice_sim.tools.desktop import click, dock, find, run, settle, wait_for_job
from venice_sim.venice_sim_plugin.core.config.folders import SAMPLE_CITY
from venice_sim.venice_sim_plugin.layers.threads import in_fresh_thread

CAST, TIMELINE, NEWS = range(3)
MAGENTA = "#aa146e"


@pytest.fixture(scope="module")
def news_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("news")
    story = folder / "story.toml"
    story.write_text(
        'neighbourhood = 60\n[[role]]\nname = "teller"\n'
        '[[news]]\nname = "galley"\nwho = "teller"\ntext = "<b>A galley</b> is in."\n'
    )
    settings = api.Settings(scenario=str(story))
    return in_fresh_thread(lambda: api.run(folder / "run.gpkg", data=SAMPLE_CITY, settings=settings).path)


def opened(path, hour):
    dock().open_run(path)
    player = dock().player
    player.pause()
    player.seek(hour * 3600)
    settle()
    return player


def show_tab(title):
    tabs = find("tabs")
    tabs.setCurrentIndex([tabs.tabText(index) for index in range(tabs.count())].index(title))


def read_story(page):
    show_tab("Story")
    find("story_pages").setCurrentIndex(page)
    return find("story").toPlainText()


def click_link(kind, number=0):
    links = re.findall(rf'href="(\?{kind}=[^"]+)"', find("story").toHtml())
    find("story").anchorClicked.emit(QUrl(links[number]))
    settle()


def drawn_as_knowers(layer):
    context = QgsRenderContext.fromMapSettings(iface.mapCanvas().mapSettings())
    expressions = QgsExpressionContext(iface.mapCanvas().mapSettings().expressionContext())
    expressions.appendScope(QgsExpressionContextUtils.layerScope(layer))
    context.setExpressionContext(expressions)
    renderer = layer.renderer().clone()
    renderer.startRender(context, layer.fields())
    knowers = set()
    for feature in layer.getFeatures():
        context.expressionContext().setFeature(feature)
        if renderer.symbolForFeature(feature, context).color().name() == MAGENTA:
            knowers.add(feature["agent_id"])
    renderer.stopRender(context)
    return knowers


@pytest.mark.thorough
def test_the_timeline_goes_to_an_events_time_and_room_and_diners_are_told_apart():
    click("load")
    choose("scenario", "dinner")
    run()
    player = dock().player
    player.pause()
    path = player.playback.run.path
    assert "Cook: cook" in read_story(TIMELINE)
    click_link("scene", 12)
    assert player.frame.seconds > 17 * 3600
    assert iface.mapCanvas().scale() == pytest.approx(200, rel=0.01)

    ((dining_s,),) = query(path, "SELECT min(start_s) FROM milestones WHERE milestone = 'dine'")
    player.seek(dining_s + 120)
    settle()
    assert re.search(r"In the dining room\n.*host", read_story(CAST), re.DOTALL)
    assert len({point.asWkt() for point in dots().values()}) == len(dots())


def test_people_are_coloured_by_who_has_learnt_an_item_so_far(news_file):
    player = opened(news_file, 1)
    assert "galley: <b>A galley</b> is in." in read_story(NEWS)
    click_link("item")
    assert find("colour").currentText() == "News"
    counts = []
    for hour in (1, 23):
        player.seek(hour * 3600)
        settle()
        sql = "SELECT agent_id FROM knowledge WHERE item_id = 'galley' AND time_s <= ?"
        knowers = {agent_id for (agent_id,) in query(news_file, sql, hour * 3600)}
        assert drawn_as_knowers(player.layer) == knowers
        counts.append(len(knowers))
    assert 0 < counts[0] < counts[1]


def test_the_page_of_decisions_leads_from_a_deed_back_to_its_memories(news_file):
    player = opened(news_file, 23)
    sql = "SELECT agent_id, because FROM decisions WHERE because <> '' LIMIT 1"
    ((agent_id, because),) = query(news_file, sql)
    sql = "SELECT text FROM memories WHERE agent_id = ? AND memory_id = ?"
    ((memory,),) = query(news_file, sql, agent_id, int(because.split(";")[0]))
    player.ask_for_person(agent_id)
    find("pages").setCurrentIndex(3)
    settle()
    assert memory in find("decisions").toPlainText()


@pytest.mark.thorough
def test_an_inner_voice_that_is_not_understood_says_so(news_file):
    player = opened(news_file, 10)
    ((teller,),) = query(news_file, "SELECT agent_id FROM agents WHERE scenario_role = 'teller'")
    player.ask_for_person(teller)
    find("pages").setCurrentIndex(2)
    click("inner_voice")
    QTest.keyClicks(find("intervention_text"), "Zim zam zoom.")
    find("branch").click()
    wait_for_job()
    assert "not understood" in notice()


def test_a_plain_run_has_no_story_tab(player):
    tabs = find("tabs")
    assert "Story" not in [tabs.tabText(index) for index in range(tabs.count()) if tabs.isTabVisible(index)]
