"""No output of any algorithm or command replaces what it should not.

The outputs are found from the algorithms' and the commands' own declarations, so a new one is covered too.
"""

import os
import shutil
import sqlite3
from contextlib import chdir, closing
from pathlib import Path, PureWindowsPath

import pyogrio
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from qgis.core import (
    QgsApplication,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsProperty,
    QgsVectorLayer,
)

from venice_sim import api
from venice_sim.processing_algorithms.provider import ALGORITHMS
from venice_sim.tests import afloat, town
from venice_sim.venice_sim_plugin import cli
from venice_sim.venice_sim_plugin.core.analysis.playback import Playback
from venice_sim.venice_sim_plugin.core.base.paths import sqlite_address
from venice_sim.venice_sim_plugin.layers import compat
from venice_sim.venice_sim_plugin.layers.run_groups import add_run

REGISTER = town.raw_register(
    *(
        town.row(f"Anzolo {name}", 100 * n, trade="PISTOR")
        for n, name in enumerate(("Bon", "Zen", "Rosi"), 1)
    ),
    town.house("Anzolo Bon", 250),
    town.row("", 400, kind="OSTERIA"),
)
NEWS = '[[role]]\nname = "first"\n[[news]]\nname = "word"\ntext = "A ship is in."\nwho = "first"\n'
BOATMAN = afloat.person("boatman", "boatman", (650, 35))
KEYS = [algorithm.key for algorithm in ALGORITHMS]
COMMANDS = cli._parser()._subparsers._group_actions[0].choices
REFUSED = "Choose another name|Give the name of a file|cannot be written|End it with .gpkg"


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    REGISTER.to_file(folder / "register.gpkg")
    town.high_street(500).to_file(folder / "streets.gpkg")
    (folder / "news.toml").write_text(NEWS)
    for seed, name in enumerate(("run.gpkg", "another_run.gpkg"), 1):
        choices = api.Settings(seed=seed, scenario=str(folder / "news.toml"))
        run = api.read_run(api.run(folder / name, data=folder, settings=choices).path)
    for table in ("agents", "places"):
        run.table(table).to_file(folder / f"{table}.gpkg")
    for layer in ("notes", "sketch"):
        town.high_street(100).to_file(folder / "own.gpkg", layer=layer)
    town.high_street(100).to_file(shutil.copy(run.path, folder / "annotated_run.gpkg"), layer="notes")
    boats = afloat.simulate(tmp_path_factory.mktemp("boats"), [afloat.rich_commuter(), BOATMAN])
    shutil.copy(boats.path, folder / "boats_run.gpkg")
    return folder


@pytest.fixture
def folder(originals, tmp_path):
    return shutil.copytree(originals, tmp_path / "work")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def algorithm(key):
    return QgsApplication.processingRegistry().algorithmById(f"venicesim:{key}")


def addresses_in(folder):
    """A register with no coordinates, and the addresses by which it is placed."""
    (folder / "census.csv").write_text("name,street,number\nIda Finch,High Street,3\n")
    (folder / "doors.csv").write_text("street,number,x,y\nHigh Street,3,300100,5025005\n")
    return {"REGISTER": folder / "census.csv", "ADDRESSES": folder / "doors.csv"}


def inputs_for(key, folder, run="run.gpkg"):
    """Enough for the algorithm to succeed, if its outputs allow."""
    files = {"RUN": Path(run).stem, "REGISTER": "register", "NETWORK": "streets", "MERCHANTS": "agents"}
    files |= {"PERSONAS": "agents"} | ({"PLACES": "places"} if key == "simulate" else {})
    files |= {"WATERWAYS": "streets"} if key == "preparewaterways" else {}
    files |= {"RUN": "boats_run"} if key == "watertraffic" else {}
    files |= {"BASELINE": "run"}
    values = {name: folder / f"{stem}.gpkg" for name, stem in files.items()}
    values |= {
        "PEOPLE": "M-r1",
        "AGENT": "M-r1",
        "TEXT": "Stay in.",
        "PLACE": "tavern",
        "RULE": "close ferries",
        "DESCRIPTION": "A supper.",
    }
    if key == "placeaddresses":
        values |= addresses_in(folder)
    values |= {"NUMBERS": "detours.halving_minutes", "TRAJECTORIES": 2}
    values |= {"SEEDS": 2, "WORKERS": 1, "WIDTH": 300, "STEP": 1800, "SHOW": False}
    return {name: value for name, value in values.items() if algorithm(key).parameterDefinition(name)}


def victims(folder, ending, given):
    """The inputs, another run, one with a layer added, a user's GeoPackage, and a file of this ending."""
    found = [path for path in given if isinstance(path, Path)]
    found += [folder / f"{name}.gpkg" for name in ("another_run", "annotated_run", "own")]
    if ending and ending != "gpkg":
        found.append(folder / f"mine.{ending}")
        found[-1].write_text("id,name\n1,The work of a year\n")
    return found


@pytest.mark.parametrize("key", KEYS)
def test_no_output_of_an_algorithm_replaces_an_input_a_run_or_a_users_file(process, folder, server, key):
    given = inputs_for(key, folder) | ({"BASE_URL": server.url} if key == "draftstory" else {})
    for output in algorithm(key).destinationParameterDefinitions():
        writes_a_run = output.type() == "fileDestination" and output.defaultFileExtension() == "gpkg"
        ending = "csv" if output.type() == "sink" else output.defaultFileExtension()
        for victim in victims(folder, ending, given.values()):
            if writes_a_run and key != "compareruns" and victim.stem == "another_run":
                continue  # its own earlier kind
            before = contents(folder)
            if (key, output.name(), victim.name) == ("exportrun", "OUTPUT", "run.gpkg"):
                process(key, **given, OUTPUT=victim)  # which leaves the run where it is
            else:
                with pytest.raises(QgsProcessingException, match=REFUSED):
                    process(key, **given, **{output.name(): victim})
            assert contents(folder) == before, (output.name(), victim.name)


# A drafted story is there to be edited, so a later draft does not replace it.
@pytest.mark.thorough
@pytest.mark.parametrize("key", [key for key in KEYS if key != "draftstory"])
def test_every_output_of_an_algorithm_replaces_its_own_earlier_kind(process, folder, key):
    outputs = {
        output.name(): folder
        / "out"
        / f"{output.name()}.{'gpkg' if output.type() == 'sink' else output.defaultFileExtension()}"
        for output in algorithm(key).destinationParameterDefinitions()
        if output.name() != "FRAMES"  # of which an earlier, longer animation would leave some behind
    }
    (folder / "out").mkdir()
    if key == "printmap":  # which prints the project
        add_run(QgsProject.instance(), api.read_run(shutil.copy(folder / "run.gpkg", folder / "shown.gpkg")))
    for run in ("another_run.gpkg", "run.gpkg") if outputs else ():
        for path in outputs.values():
            if path.is_file():
                os.utime(path, (0, 0))
        process(key, **inputs_for(key, folder, run), **outputs)
        assert all(path.stat().st_mtime > 0 for path in outputs.values())


def arguments_for(command, folder):
    options = {action.dest for action in COMMANDS[command]._actions}
    if "run" in options:
        return [folder / "run.gpkg"]
    if command == "addresses":
        register, addresses = addresses_in(folder).values()
        return ["--register", register, "--addresses", addresses, "--network", folder / "streets.gpkg"]
    more = ["--seeds=2", "--workers=1"] if "seeds" in options else []
    if "trajectories" in options:
        more = ["--numbers=detours.halving_minutes", "--trajectories=2", "--workers=1"]
    if "replay" in options:
        more = ["--replay", folder / "run.gpkg", "--days=2"]
    return ["--register", folder / "register.gpkg", "--network", folder / "streets.gpkg", *more]


def test_a_draft_replaces_no_file_not_even_an_earlier_draft(folder, server):
    def call(out):
        return cli.main(["draft", "--base-url", server.url, "--out", str(out), "A supper."])

    assert call(folder / "supper.toml") == 0
    for victim in victims(folder, "toml", [folder / "supper.toml", folder / "news.toml"]):
        before = contents(folder)
        assert (call(victim), contents(folder)) == (1, before), victim.name


@pytest.mark.thorough_after_first
@pytest.mark.parametrize(
    "command",
    [
        name
        for name, parser in COMMANDS.items()
        if "--out" in parser._option_string_actions and name != "draft"
    ],
)
def test_no_command_replaces_an_input_a_run_or_a_users_file_but_each_its_own_kind(folder, capsys, command):
    given = arguments_for(command, folder)
    ending = COMMANDS[command]._option_string_actions["--out"].metavar.partition(".")[2]

    def call(out):
        return cli.main([command, *map(str, given), "--out", str(out)])

    own = folder / f"own_kind.{ending or 'd'}"
    assert (call(own), call(own)) == (0, 0)
    for victim in victims(folder, ending, given):
        if not (ending == "gpkg" and victim.stem == "another_run"):
            before = contents(folder)
            assert (call(victim), contents(folder)) == (1, before), victim.name
    written = [path for path in own.iterdir() if path.is_file()] if own.is_dir() else []
    for path in written:  # each file of a folder is an output too
        earlier = path.read_bytes()
        for victim in ("run.gpkg", "own.gpkg"):
            shutil.copy(folder / victim, path)
            before = contents(folder)
            if path.name == "ranges.csv":  # a screening leaves that one to the user, and goes on
                assert (call(own), path.read_bytes()) == (0, before[path])
            else:
                assert (call(own), contents(folder)) == (1, before), path.name
        path.write_bytes(earlier)
    assert "Traceback" not in capsys.readouterr().err


def test_an_experiment_keeps_its_totals(folder):
    (totals := folder / "means.csv").write_text("trade,total\nbaker,10\n")
    with pytest.raises(api.InputError, match=r"means\.csv is an input"):
        api.run_experiment(folder, {}, seeds=2, data=folder, totals=totals)


@pytest.mark.parametrize("ending", ["csv", "geojson", "shp", "xlsx", "fgb"])
def test_a_layer_of_any_format_replaces_its_own_kind_and_no_other(process, folder, ending):
    path = folder / f"layer.{ending}"
    for _ in range(2):
        process(
            "resolvemerchants",
            REGISTER=folder / "register.gpkg",
            OUTPUT=path,
            LEFT_OUT=folder / f"none.{ending}",
        )
    with pytest.raises(QgsProcessingException, match="is not an earlier 'Places'"):
        process("extractpois", REGISTER=folder / "register.gpkg", OUTPUT=path)


def test_merchants_do_not_replace_personas_which_may_have_been_edited(process, folder):
    with pytest.raises(QgsProcessingException, match="is not an earlier 'Merchants'"):
        process("resolvemerchants", REGISTER=folder / "register.gpkg", OUTPUT=folder / "agents.gpkg")


def test_the_file_is_guarded_however_qgis_comes_by_its_name(process, folder):
    run = folder / "another_run.gpkg"
    (folder / "link.gpkg").symlink_to(run)
    before = contents(folder)
    for destination in (
        str(run.with_suffix("")),
        f"ogr:{run}",
        folder / "link.gpkg",
        QgsProcessingOutputLayerDefinition(str(run)),
        QgsProperty.fromExpression(f"'{run}'"),
    ):
        with pytest.raises(QgsProcessingException, match="would be lost"):
            process("footfall", RUN=folder / "run.gpkg", BRIDGES=destination)
    assert contents(folder) == before


def test_a_layer_can_be_added_to_a_geopackage_but_replaces_only_its_own_kind_there(process, folder):
    def save(file, layer, key="extractpois", **inputs):
        inputs = inputs or {"REGISTER": f"{folder / 'register.gpkg'}|layername=register"}
        process(key, **inputs, OUTPUT=f"ogr:dbname='{folder / file}' table=\"{layer}\" (geom)")

    for file in ("own.gpkg", "own.gpkg", "register.gpkg", "run.gpkg"):
        save(file, "found")
    assert {name for name, _ in pyogrio.list_layers(folder / "own.gpkg")} == {"notes", "sketch", "found"}
    with pytest.raises(QgsProcessingException, match="has a layer 'notes' that is not an earlier 'Places'"):
        save("own.gpkg", "Notes")
    with pytest.raises(QgsProcessingException, match="'places' that is part of its run"):
        save("run.gpkg", "places")
    with pytest.raises(QgsProcessingException, match="is an input"):
        save("agents.gpkg", "agents", "generatepersonas", MERCHANTS=folder / "agents.gpkg")


def test_an_input_is_known_when_only_some_of_its_features_are_taken(process, folder):
    some = QgsProcessingFeatureSourceDefinition(str(folder / "agents.gpkg"), featureLimit=1)
    with pytest.raises(QgsProcessingException, match="is an input"):
        process("generatepersonas", MERCHANTS=some, OUTPUT=folder / "agents.gpkg")


def test_a_layer_added_while_a_run_is_simulated_is_kept(folder):
    def add_layer(share):
        if share > 0.98:
            town.high_street(100).to_file(folder / "run.gpkg", layer="notes")

    with pytest.raises(api.InputError, match=r"added to it \(notes\)"):
        api.run(folder / "run.gpkg", data=folder, feedback=api.Feedback(on_progress=add_layer))


def test_a_geopackage_that_cannot_be_read_is_kept(folder, monkeypatch):
    def refuse(*_, **__):
        raise sqlite3.OperationalError("invalid uri authority")

    monkeypatch.setattr(sqlite3, "connect", refuse)
    with pytest.raises(api.InputError, match=r"cannot be read .* so what it holds might be lost"):
        api.run(folder / "own.gpkg", data=folder)


@pytest.mark.parametrize("tables", ["{", '["agents"]', "7"])
def test_a_run_whose_list_of_tables_is_broken_is_kept(folder, tables):
    with closing(sqlite3.connect(folder / "run.gpkg")) as db, db:
        db.execute("UPDATE run SET value = ? WHERE key = 'tables'", [tables])
    with pytest.raises(api.InputError, match="Choose another name"):
        api.run(folder / "run.gpkg", data=folder)


def test_a_run_that_windows_would_not_replace_is_found_before_any_work(folder, monkeypatch):
    def in_use(*_):
        raise PermissionError(13, "The process cannot access the file")

    monkeypatch.setattr(Path, "replace", in_use)
    feedback, said = town.messages()
    with pytest.raises(api.InputError, match="is open in QGIS or another program"):
        api.run(folder / "run.gpkg", data=folder, feedback=feedback)
    assert said == []


def test_a_windows_path_is_an_address_that_sqlite_takes(folder):
    assert sqlite_address(PureWindowsPath(r"C:\My runs\a#1.gpkg")) == "file:///C:/My%20runs/a%231.gpkg"
    share = PureWindowsPath(f"/{folder / 'run.gpkg'}")  # on Linux, //tmp/x is /tmp/x
    assert share.drive.startswith("\\\\")
    with closing(sqlite3.connect(f"{sqlite_address(share)}?mode=ro", uri=True)) as db:
        assert db.execute("SELECT count(*) FROM agents").fetchone() == (3,)


odd_names = st.text(st.sampled_from("!;#?%&' éß東x"), min_size=1, max_size=6)


@pytest.mark.thorough
@settings(max_examples=3)
@example("plain", "new!")
@example("a!b;c", "!;#?%&' é")
@example("%41", "50%20")
@given(odd_names, odd_names)
def test_any_legal_path_runs_reopens_and_reports(originals, tmp_path_factory, odd_folder, odd):
    top = tmp_path_factory.mktemp("odd")
    (folder := top / odd_folder).mkdir()
    bystander = shutil.copy(originals / "run.gpkg", top / "run.gpkg")
    REGISTER.to_file(top / "r.shp")
    for part in top.glob("r.*"):
        part.rename(folder / f"{odd}register{part.suffix}")
    shutil.copy(originals / "streets.gpkg", folder / f"{odd}streets.gpkg")
    out, page = folder / f"{odd}run.gpkg", folder / f"{odd}.html"
    with chdir(top):
        for _ in range(2):
            assert cli.main(["run", "--data", str(folder), "--out", str(out.relative_to(top))]) == 0
    run = api.read_run(out)
    assert list(run.table("agents")["name"]) == ["Anzolo Bon", "Anzolo Zen", "Anzolo Rosi"]
    assert len(Playback(run).at(40_000).points) == 3
    assert cli.main(["report", str(out), "--out", str(page)]) == 0
    assert "3 people over 1 day" in page.read_text("utf-8")
    assert bystander.read_bytes() == (originals / "run.gpkg").read_bytes()


def test_an_odd_path_goes_on_the_map_or_qgis_own_limit_is_named(process, folder):
    out = folder / "!;#?%&' é.gpkg"
    process("runpipeline", DATA=folder, OUTPUT=out)
    assert QgsProject.instance().mapLayersByName("Homes")[0].featureCount() == 3
    assert process("footfall", RUN=out)["OUTPUT"].featureCount() == 5
    with pytest.raises(api.InputError, match="a % before two digits"):
        add_run(QgsProject.instance(), api.read_run(shutil.copy(out, folder / "a%20b.gpkg")))


def test_a_rule_can_be_added_to_a_scenario_that_has_none_yet(process, folder):
    (path := folder / "mine.toml").write_text('title = "To come"\n')
    process("editscenario", SCENARIO=path, RULE="close ferries", OUTPUT=path)
    assert (api.read_scenario(path).title, len(api.read_scenario(path).rules)) == ("To come", 1)


def test_a_scenario_of_other_rules_is_added_to_and_never_started_afresh(process, folder):
    path = folder / "news.toml"
    with pytest.raises(QgsProcessingException, match="give it under Start from"):
        process("editscenario", RULE="close ferries", OUTPUT=path)
    assert path.read_text() == NEWS


def test_a_run_with_a_column_added_is_kept_and_can_be_exported_twice(process, folder):
    layer = QgsVectorLayer(f"{folder / 'run.gpkg'}|layername=agents", "agents", "ogr")
    assert layer.dataProvider().addAttributes([compat.field("my_notes", "text")])
    del layer
    with pytest.raises(api.InputError, match=r"columns that were added to it \(agents.my_notes\)"):
        api.run(folder / "run.gpkg", data=folder)
    for _ in range(2):
        process("exportrun", RUN=folder / "annotated_run.gpkg", OUTPUT=folder / "copy.gpkg")
    assert "notes" in api.read_run(folder / "copy.gpkg").tables


@pytest.mark.parametrize("addition", ["layer", "layout"])
def test_an_exported_project_that_has_been_added_to_is_kept(process, folder, addition):
    values = {"RUN": folder / "run.gpkg", "OUTPUT": folder / "run.gpkg", "PROJECT": folder / "study.qgz"}
    process("exportrun", **values)
    project = QgsProject()
    assert project.read(str(values["PROJECT"]))
    if addition == "layer":
        project.addMapLayer(QgsVectorLayer(str(folder / "own.gpkg"), "mine", "ogr"))
    else:
        project.layoutManager().duplicateLayout(project.layoutManager().layouts()[0], "Figure 3")
    assert project.write()
    project.clear()
    with pytest.raises(QgsProcessingException, match="layers or layouts that were added"):
        process("exportrun", **values)
