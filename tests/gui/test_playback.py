"""Playing a run, and following its people."""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import pairwise

import pytest
from qgis.core import QgsCoordinateReferenceSystem, QgsExpression, QgsGeometry
from qgis.gui import QgsRubberBand
from qgis.PyQt.QtCore import QPoint, Qt
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QPushButton, QSlider
from qgis.utils import iface

from venice_sim.tests import town
from venice_sim.tests.gui import user
from venice_sim.tests.gui.user import NOON, as_read, click_row, clock, dots, listed, notice, query
from venice_sim.tools.desktop import click, click_dot, dock, find, settle, wait, wait_until
from venice_sim.venice_sim_plugin.gui.playback.clock import temporal_panels
from venice_sim.venice_sim_plugin.layers.run_groups import layer_in
from venice_sim.venice_sim_plugin.layers.run_layers import file_layer
from venice_sim.venice_sim_plugin.layers.threads import in_fresh_thread

AWKWARD = """<b>Zuanne</b> "d'Oro" [% 6*7 %] &amp;"""


def panel(kind, name):
    return temporal_panels()[0].findChild(kind, name)


def a_long_walk(run_file):
    sql = "SELECT agent_id, start_s, end_s, fid FROM trips WHERE means = 'walk' ORDER BY length_m DESC"
    return query(run_file, sql)[0]


def test_the_dock_and_the_temporal_controller_keep_in_step(player):
    assert find("speed").value() == 5
    assert clock().frameDuration().seconds() * clock().framesPerSecond() == 300
    find("scrub").setValue(NOON)
    assert iface.mapCanvas().temporalRange().begin().toString("yyyy-MM-dd HH:mm") == "1740-06-01 12:00"
    (panel(QSlider, "mAnimationSlider") or panel(QSlider, "mSlider")).setValue(
        clock().totalFrameCount() * 3 // 4
    )
    assert find("time").text() == "Thu 2 Jun, 12:00"
    assert "12:00  Thursday 2 June 1740" in as_read(find("clock").text()).replace("\xa0", " ")
    click("play")
    assert panel(QPushButton, "mForwardButton").isChecked()
    (panel(QPushButton, "mPauseButton") or panel(QPushButton, "mStopButton")).click()
    assert not player.playing
    click("reset")
    assert (find("scrub").value(), clock().currentFrameNumber()) == (0, 0)


@pytest.mark.thorough
def test_a_new_speed_keeps_the_time(player):
    find("scrub").setValue(NOON)
    find("speed").setValue(60)
    assert clock().frameDuration().seconds() * clock().framesPerSecond() == 3600
    assert player.frame.seconds == NOON * 60


def test_walkers_glide_along_their_leg_in_frames_of_a_second(player, run_file):
    agent_id, start_s, _, fid = a_long_walk(run_file)
    leg = file_layer(player.playback.run, "trips").getFeature(fid).geometry()
    find("speed").setValue(0.2)
    player.seek(start_s)
    spots = []
    for _ in range(90):
        spots.append(QgsGeometry.fromPointXY(dots()[agent_id]))
        clock().next()
    assert max(leg.distance(spot) for spot in spots) < 0.01
    steps = [b - a for a, b in pairwise(leg.lineLocatePoint(spot) for spot in spots[30:])]
    assert steps == pytest.approx([1.4] * len(steps), abs=0.02)


@pytest.mark.thorough
@pytest.mark.parametrize("style", ["positions", "trips", "streets", None])
def test_removing_a_layer_or_the_group_mid_play_does_no_harm(player, project, style):
    click_row(0)
    click("play")
    wait(0.3)
    if style:
        project.removeMapLayer(layer_in(player.group, style))
    else:
        project.layerTreeRoot().removeChildNode(player.group)
    wait(0.5)
    if style in ("positions", None):
        assert (player.playback, player.playing, listed()) == (None, False, [])
        assert not find("bubble").isVisible()
        assert "closed" in notice()
    else:
        seconds = player.frame.seconds
        wait_until(lambda: player.frame.seconds > seconds, 10)


@pytest.mark.thorough
def test_a_run_file_that_vanishes_mid_play_is_named(run_file, tmp_path):
    user.open_run(copy := shutil.copyfile(run_file, tmp_path / "gone.gpkg"))
    dock().player.playback.stop_reading()  # or it would have the second day already
    copy.unlink()
    find("scrub").setValue(1440 + NOON)
    assert "gone.gpkg has been moved or damaged" in notice()


def test_the_list_is_searched_by_trade_and_by_present_activity(player, run_file):
    find("scrub").setValue(10 * 60)
    trade, count = query(run_file, "SELECT trade, count(*) FROM agents GROUP BY 1 ORDER BY 2 DESC")[1]
    find("search").setText(trade.upper())
    assert len(listed()) == count
    word = query(run_file, "SELECT trade_as_recorded FROM agents WHERE trade_as_recorded NOT IN ('', trade)")[
        0
    ][0]
    find("search").setText(word)
    assert (
        len(listed())
        >= query(run_file, f"SELECT count(*) FROM agents WHERE trade_as_recorded = '{word}'")[0][0]
    )
    find("search").setText("keeping shop")
    sql = "SELECT count(*) FROM stays WHERE start_s <= 36000 AND end_s > 36000 AND doing = 'keeping shop'"
    assert len(listed()) == query(run_file, sql)[0][0] > 0
    find("search").clear()


@pytest.mark.parametrize("crs", ["EPSG:32633", "EPSG:4326"])
def test_a_click_on_a_dot_lights_the_route_and_shows_the_thought(player, project, run_file, crs):
    agent_id, start_s, end_s, fid = a_long_walk(run_file)
    project.setCrs(QgsCoordinateReferenceSystem(crs))
    player.seek((start_s + end_s) // 2)
    settle()
    agent = list(player.playback.agents.agent_id).index(agent_id)
    click_dot(agent)
    assert player.followed == agent
    assert query(run_file, "SELECT thought FROM trips WHERE fid = ?", fid)[0][0] in as_read(
        find("bubble").text()
    )
    bands = [item for item in iface.mapCanvas().scene().items() if isinstance(item, QgsRubberBand)]
    sql = "SELECT count(*) FROM trips WHERE agent_id = ? AND start_s / 86400 = ?"
    assert max(band.size() for band in bands) == query(run_file, sql, agent_id, start_s // 86400)[0][0]
    click("unfollow")
    assert not find("bubble").isVisible()


def test_the_inspector_shows_the_evidence_and_each_decision_with_its_options(player, run_file):
    click_row(2)
    agent = player.playback.agents.loc[2]
    profile = find("profile").toPlainText()
    assert profile.index("Synthetic") < profile.index("Inferred") < profile.index(agent.personality)
    assert all(row in find("register").toPlainText() for row in agent.source_rows.split(";"))
    sql = "SELECT options FROM decisions WHERE agent_id = ? AND time_s < 86400"
    offers = [json.loads(options)[:-1] for (options,) in query(run_file, sql, agent.agent_id)]
    text = find("decisions").toPlainText()
    assert (text.count("to spare"), text.count("min away")) == (len(offers), sum(map(len, offers)))
    find("tabs").setCurrentIndex(2)
    wait(0.1)
    timeline = find("timeline")
    QTest.mouseClick(timeline, Qt.MouseButton.LeftButton, pos=QPoint(timeline.width() * 3 // 4, 9))
    assert player.frame.seconds == pytest.approx(18 * 3600, abs=600)


def test_colouring_by_trade_keeps_the_run_playing(player):
    user.choose("colour", "Trade")
    labels = [symbol.label() for symbol in player.layer.renderer().legendSymbolItems()]
    assert any("food" in label.lower() for label in labels)
    before = dots()
    find("scrub").setValue(NOON)
    assert dots() != before


@pytest.mark.thorough
def test_markup_quotes_and_expressions_in_names_and_thoughts_stay_text(tmp_path):
    person = town.persona("it's", name=AWKWARD, personality=AWKWARD, trade=AWKWARD)
    path = in_fresh_thread(lambda: town.simulate(tmp_path, [person], [town.place(AWKWARD, 300)]).path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE stored_thoughts SET thought = ?", [f"I am {AWKWARD}."])
    user.open_run(path)
    find("scrub").setValue(8 * 60 + 5)
    click_row(0)
    player = dock().player
    assert listed()[0].splitlines()[0::2] == [AWKWARD, f"I am {AWKWARD}."]
    assert as_read(find("people").model().index(0).data(Qt.ItemDataRole.ToolTipRole)).count(AWKWARD) == 3
    assert as_read(find("bubble").text()).count(AWKWARD) == 2
    assert (find("name").text(), find("name").textFormat()) == (AWKWARD, Qt.TextFormat.PlainText)
    for page in ("profile", "day", "decisions"):
        assert AWKWARD in find(page).toPlainText()
        assert "42" not in find(page).toPlainText().replace(":42", "").replace("42 min", "")
    for style in ("positions", "agents", "places"):
        layer = layer_in(player.group, style)
        context = layer.createExpressionContext()
        context.setFeature(next(layer.getFeatures()))
        assert AWKWARD in as_read(QgsExpression.replaceExpressionText(layer.mapTipTemplate(), context))
    click("atlas")
    settle()
    sheet = iface.openLayoutDesigners()[0].layout()
    assert sheet.itemById("title").currentText() == f"A simulated day of {AWKWARD}"
    assert sheet.itemById("day").currentText().count(AWKWARD) >= 2
