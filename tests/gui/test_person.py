"""Reading, questioning and changing the mind of someone in a social run."""

import pytest
from qgis.PyQt.QtTest import QTest

from venice_sim.tests.gui.user import algorithm_dialog, choose, finished, notice, query, sample_of
from venice_sim.tools.desktop import click, dock, find, run, settle, wait_until
from venice_sim.venice_sim_plugin.layers.run_groups import layer_in


def arrows(group):
    return [node for node in group.findLayers() if node.name().startswith("Who told whom")]


def read(view):
    choose("mind_view", view)
    return find("mind_page").toPlainText()


def follow(player, agent_id, hour):
    player.pause()
    player.seek(hour * 3600)
    player.follow(list(player.playback.agents.agent_id).index(agent_id))
    find("tabs").setCurrentIndex(2)
    find("pages").setCurrentIndex(2)
    settle()


@pytest.mark.thorough
def test_a_historian_reads_a_mind_questions_it_and_sets_a_shop_on_fire(project, tmp_path):
    project.setPresetHomePath(str(tmp_path))
    click("load")
    choose("scenario", "news")
    assert (find("days").value(), find("social").currentText()) == (2, "on")
    sample_of(150)
    run()
    player = dock().player
    first = player.playback.run.path
    assert layer_in(player.group, "conversations").featureCount()
    ((who,),) = query(first, "SELECT agent_id FROM agents WHERE scenario_role = 'candidate'")
    follow(player, who, 34)
    assert find("pages").tabBar().tabRect(2).width() > 0
    assert "means to stand for head of the guild" in read("Memories")
    assert "Hour by hour" in read("Plan")
    assert "From the start" in read("Places known")
    assert "so far" in read("Conversations")

    before = first.read_bytes()
    QTest.keyClicks(find("question"), "<i>What of the guild?")
    click("ask")
    finished()
    assert "<i>What of the guild?\n" in find("mind_page").toPlainText()
    assert "means to stand" in find("mind_page").toPlainText()
    assert "relevance" in find("mind_page").toPlainText()
    assert first.read_bytes() == before

    click("spread")
    dialog = algorithm_dialog()
    dialog.runButton().click()
    wait_until(lambda: arrows(player.group), 60)
    dialog.close()
    (old_arrows,) = arrows(player.group)

    click("change_place")
    QTest.keyClicks(find("intervention_text"), "<b>The shop is on fire!")
    find("branch").click()
    finished()
    assert "branched on day 2, 10:00" in player.group.name(), notice()
    assert (player.frame.event(player.followed)["agent_id"], player.frame.seconds) == (who, 34 * 3600)
    player.seek(35 * 3600)
    settle()
    assert "I saw it for myself: <b>The shop is on fire!" in read("Memories")
    assert not old_arrows.isVisible()


def test_a_plain_run_offers_nothing_that_needs_social_life(player):
    follow(player, player.playback.agents.agent_id[0], 10)
    assert not find("pages").isTabVisible(2)
    click("report")
    algorithm_dialog().close()
    assert not find("coordination").isVisible()
