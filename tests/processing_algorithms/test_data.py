"""The toolbox's group Data."""

import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from qgis.core import QgsNetworkAccessManager, QgsProcessingException, QgsSettings

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.config import folders
from venice_sim.venice_sim_plugin.core.inputs import download

FILES = {"register.geojson": b"first" * 50_000, "streets.geojson": b"second"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        name = self.path.rpartition("%20")[2]
        body = self.server.bodies.get(name)
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(FILES[name])))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A loopback server, and a manifest that points at it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.bodies = [], dict(FILES)
        manifest = f'base_url = "http://127.0.0.1:{server.server_port}"\norigin = "Held by an archive."\n'
        for name, body in FILES.items():
            blob = (
                subprocess.run(["git", "hash-object", "--stdin"], input=body, capture_output=True)
                .stdout.decode()
                .strip()
            )
            manifest += f'[[files]]\nname = "{name}"\ncredit = "c"\nrepository = "o/r"\ncommit = "c"\n'
            manifest += f'path = "a {name}"\nblob = "{blob}"\n'
        (tmp_path / "manifest.toml").write_text(manifest)
        monkeypatch.setattr(download, "MANIFEST", tmp_path / "manifest.toml")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture(params=["python", "qgis"])
def fetch(request, process):
    return api.download_data if request.param == "python" else lambda: process("downloaddata")


def downloaded():
    return {path.name: path.read_bytes() for path in folders.download_folder().iterdir()}


def test_files_are_fetched_once_and_become_the_default_data(server, fetch):
    assert folders.default_folder() == folders.SAMPLE_CITY
    fetch()
    fetch()
    assert downloaded() == FILES
    assert server.asked == [f"/o/r/c/a%20{name}" for name in FILES]
    assert folders.default_folder() == folders.download_folder()


@pytest.mark.parametrize("body", [None, b"sec", b"SECOND"], ids=["missing", "cut short", "wrong hash"])
def test_a_bad_transfer_leaves_no_partial_file(server, fetch, body):
    server.bodies["streets.geojson"] = body
    with pytest.raises((api.InputError, QgsProcessingException), match=r"(?i)try again"):
        fetch()
    assert list(downloaded()) == ["register.geojson"]


def test_cancelling_mid_file_leaves_nothing(server, tmp_path):
    progress = [0]
    with pytest.raises(api.Cancelled):
        api.download_data(
            tmp_path / "data",
            feedback=api.Feedback(on_progress=progress.append, cancelled=lambda: progress[-1] > 0),
        )
    assert not list(tmp_path.glob("data/*"))


def test_the_proxy_of_qgis_is_used(server, process):
    """The server plays the proxy too: a proxy is asked for the whole address."""
    proxy = {
        "proxyEnabled": True,
        "proxyType": "HttpProxy",
        "proxyHost": "127.0.0.1",
        "proxyPort": server.server_port,
    }
    for key, value in proxy.items():
        QgsSettings().setValue(f"proxy/{key}", value)
    try:
        QgsNetworkAccessManager.instance().setupDefaultProxyAndCache()
        process("downloaddata")
    finally:
        QgsSettings().remove("proxy")
        QgsNetworkAccessManager.instance().setupDefaultProxyAndCache()
    assert [path[:7] for path in server.asked] == ["http://"] * 2


def test_a_file_that_the_user_has_edited_is_not_fetched_over(server, fetch):
    fetch()
    (edited := folders.download_folder() / "streets.geojson").write_bytes(b"my corrections")
    with pytest.raises((api.InputError, QgsProcessingException), match="is not the published file"):
        fetch()
    assert edited.read_bytes() == b"my corrections"


def test_exploring_counts_what_the_register_says_and_keeps_its_text_as_text(process, tmp_path):
    owner = "<script>Ca' Foscari</script>"
    town.raw_register(
        town.row("Piero Rossi", 0, trade="BARBIER", owner_name=owner),
        town.house("Piero Rossi", 40, owner_name=owner),
        town.row("Piero Rossi", 3000, trade="SARTOR", owner_name="Zen", parish="B", sestiere="South"),
        town.row("Nane Bon", 200, trade="BARBIER", uses="CASA,BOTTEGA", owner_name=owner),
        town.row("Marco Polo", 500, kind="CASINO", owner_name="Zen"),
    ).to_file(tmp_path / "register.gpkg")
    found = process("exploreregister", REGISTER=tmp_path / "register.gpkg", OUTPUT=tmp_path / "page.html")
    rows = {
        name: [feature.attributes() for feature in found[name].getFeatures()]
        for name in found
        if name != "OUTPUT"
    }
    assert [row[:2] for row in rows["OWNERS"]] == [[owner, 3], ["Zen", 2]]
    assert rows["TRADES"] == [["barber", "care", 2], ["tailor", "clothing", 1]]
    assert [row[:3] for row in rows["NAMESAKES"]] == [["Piero Rossi", 2, 3]]
    assert rows["HOMES"][:2] == [["Lives at the shop", 1, 0.5], ["Lives elsewhere", 1, 0.5]]
    mapped = [[row[0] for row in rows[name]] for name in ("ECONOMIC", "SOCIAL", "INSTITUTIONAL")]
    assert mapped == [["r1", "r3", "r4"], ["r5"], []]
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "<script>" not in page
    assert "&lt;script&gt;" in page
    assert page.count("<img") >= 7


def test_exploring_names_the_method_that_found_the_merchants(process, tmp_path):
    rows = town.row("Piero Rossi", 0, trade="BARBIER"), town.house("Piero Rossi", 40)
    town.raw_register(*rows).to_file(register := tmp_path / "register.gpkg")
    process("exploreregister", REGISTER=register, IDENTITY="published", OUTPUT=tmp_path / "page.html")
    assert "The published method splits" in (tmp_path / "page.html").read_text("utf-8")
