"""A language model from the dock."""

import time
import zipfile

import pytest
from qgis.core import QgsApplication, QgsAuthMethodConfig, QgsNetworkAccessManager, QgsSettings
from qgis.gui import QgsAuthConfigSelect
from qgis.PyQt.QtWidgets import QMessageBox
from qgis.utils import iface

from venice_sim.tests.gui.user import as_read, choose, click_row, in_dialog, notice, sample_of
from venice_sim.tools.desktop import click, dock, find, wait, wait_for_job, wait_until
from venice_sim.tools.fake_model import STORY, FakeModel, fails, says

KEY = "sk-not-a-real-key-0123456789"


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with FakeModel() as server:
        find("Language model").setCollapsed(False)
        find("base_url").setText(server.url)
        yield server


def finish(name):
    click(name)
    wait_for_job()


def run_and_answer(button):
    asked = []
    choose("mind", "language")
    sample_of(3)
    in_dialog(lambda dialog: (asked.append(dialog.text()), dialog.button(button).click()))
    click("run")
    wait_until(lambda: asked)
    return asked[0]


@pytest.mark.thorough
def test_the_key_comes_from_the_store_and_reaches_no_project_run_or_log(server, project, tmp_path):
    manager, config = QgsApplication.authManager(), QgsAuthMethodConfig("Basic")
    assert manager.setMasterPassword("master", True)
    config.setName("model")
    config.setConfigMap({"username": "key", "password": KEY})
    assert manager.storeAuthenticationConfig(config)[0]
    dock().findChild(QgsAuthConfigSelect).setConfigId(config.id())
    assert "Estimate" in run_and_answer(QMessageBox.StandardButton.Yes)
    wait_until(lambda: dock().player.playback)
    assert {request["headers"]["Authorization"] for request in server.requests} == {f"Bearer {KEY}"}
    assert f"New calls: {len(server.requests)}," in notice()
    click_row(0)
    assert "decided by a language model" in find("decisions").toPlainText()
    find("base_url").setText(f"{server.url}?key={KEY}")
    assert project.write(str(tmp_path / "study.qgz"))
    with zipfile.ZipFile(tmp_path / "study.qgz") as archive:
        saved = archive.read("study.qgs").decode()
    assert config.id() in saved
    assert KEY not in saved + find("log").toPlainText()
    assert KEY.encode() not in (tmp_path / "study_run.gpkg").read_bytes()


@pytest.mark.thorough
def test_the_selected_people_get_the_language_mind(player, server):
    iface.setActiveLayer(player.layer)
    player.layer.selectByIds([1, 2])
    find("More").setCollapsed(False)
    click("language_selected")
    assert set(find("language_only").text().split(";")) == set(player.playback.agents.agent_id[:2])


def test_nothing_is_asked_if_the_estimate_is_declined(server):
    assert server.url in run_and_answer(QMessageBox.StandardButton.No)
    wait(0.5)
    assert (server.requests, dock().player.playback) == ([], None)


def test_the_connection_test_goes_through_the_proxy_of_qgis(server):
    settings = {"proxyEnabled": True, "proxyType": "HttpProxy", "proxyHost": "127.0.0.1"}
    with FakeModel(lambda request: says({"thought": "By proxy."})) as proxy:
        for name, value in (settings | {"proxyPort": proxy.server_port}).items():
            QgsSettings().setValue(f"proxy/{name}", value)
        QgsNetworkAccessManager.instance().setupDefaultProxyAndCache()
        finish("test")
        QgsSettings().remove("proxy")
        QgsNetworkAccessManager.instance().setupDefaultProxyAndCache()
    assert notice() == "Connected. fake answers: By proxy."
    assert proxy.requests[0]["path"] == f"{server.url}/chat/completions"
    finish("test")
    assert notice().startswith("Connected. fake answers: Thought")


@pytest.mark.thorough
def test_a_thought_on_demand_shows_as_text_in_the_bubble(player, server):
    server.answer = lambda request: says({"thought": "<b>So</b> [% 1 %]"})
    click_row(0)
    finish("think")
    assert "<b>So</b> [% 1 %]" in as_read(find("bubble").text())
    assert "by a language model" in find("day").toPlainText()


def test_cancel_ends_the_task_while_the_server_still_stalls(server):
    server.answer = lambda request: time.sleep(20)
    run_and_answer(QMessageBox.StandardButton.Yes)
    wait_until(lambda: server.requests)
    click("cancel")
    wait_until(lambda: not QgsApplication.taskManager().countActiveTasks())
    assert server.seconds == []


def test_a_model_is_picked_from_the_servers_list_when_the_chosen_one_is_gone(server):
    server.models = [{"id": "first"}, {"id": "second"}]
    server.answer = lambda request: (
        says({"thought": "Here."}) if request["model"] == "second" else fails(404, code="model_not_found")
    )
    finish("test")
    assert "The server's models: first, second." in notice()
    assert find("pick_model").isVisible()
    choose("pick_model", "second")
    finish("test")
    assert (find("model").text(), notice().splitlines()[0]) == ("second", "Connected. fake answers: Here.")


@pytest.mark.thorough
def test_a_story_is_drafted_from_a_description_and_opens_for_editing(server, project, tmp_path):
    project.setFileName(str(tmp_path / "study.qgz"))
    server.answer = lambda request: says(STORY)
    click("load")
    find("scenario_draft").trigger()
    find("story_description").setPlainText("A host has two guests to supper.")
    find("draft").click()
    wait_until(lambda: find("scenario_text"))
    assert 'title = "A supper"' in find("scenario_text").toPlainText()
    assert "ran to its end" in notice()
    find("scenario_editor").reject()
