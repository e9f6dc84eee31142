"""Small social runs on one street, and what must hold in any social run."""

import numpy as np
import pandas as pd
import shapely

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.analysis.playback import Playback

AT_HOME = "05:00-22:00 HOME"
EVENINGS = "05:00-08:00 HOME; 08:00-17:00 SHOP; 17:00-19:00 FREE_TIME; 19:00-22:00 HOME"
SOCIAL_FILES = ("social.toml", "talk.toml", "intentions.toml", "status.toml", "things.toml")
ALWAYS = {
    "place = [0.35, 0.7]": "place = [1, 1]",
    "street = [0, 0.15]": "street = [1, 1]",
    "alert_share = 0.25": "alert_share = 1",
    "trade = 3": "trade = 0",
    "halving_h = 24  ": "halving_h = 1e15  ",
    "remote = 0.4": "remote = 1",
    "chance = 0.01  ": "chance = 0  ",
    "refuses = 0.12": "refuses = 0",
    "tells = 0.6": "tells = 1",
    "warms = 0.55": "warms = 1",
    "accepts = 0.5": "accepts = 1",
    "clash = 0.3": "clash = 1",
    "calls = 0.5": "calls = 1",
}
NEWS = '[[news]]\nname = "galley"\nwho = "a"\ntext = "A galley is in from Corfu."\n'
PARTY = """[[gathering]]
name = "the party"
who = "a"
at = "home of a"
day = 2
from = "19:30"
until = "21:00"
text = "There is a party."
"""


def person(name, home, shop=None, routine=EVENINGS, **more):
    return town.persona(
        name, (home, 5), [(home if shop is None else shop, 5)], routine, name=name.upper(), **more
    )


def member(name, home, relation, /, shop=None, **more):
    """Someone of a whole household, whose head's id is the part of theirs before any plus sign."""
    cells = {"household_id": name.partition("+")[0], "relation": relation, "sex": "male", "age": 40}
    return person(name, home, shop) | cells | more


def chain():
    """A walks past B's shop, and B past C's. D lives apart."""
    early = EVENINGS.replace("08:00", "07:00").replace("19:00", "20:00")
    return [
        person("a", 10, 350),
        person("b", 850, 250, early),
        person("c", 550, routine="05:00-22:00 SHOP"),
        person("d", 1900),
    ]


def live(
    folder, people, scenario="", places=None, habits=ALWAYS, name="run", access=None, files=None, **settings
):
    """By default all who meet talk and tell, and nobody makes a detour."""
    texts = {file: api.Assumptions().texts[file] for file in SOCIAL_FILES}
    for old, new in habits.items():
        file = next(file for file in texts if old in texts[file])
        texts[file] = texts[file].replace(old, new)
    (folder / "story.toml").write_text(scenario)
    settings = (
        town.PLAIN | {"social": "on", "detours_a_day": 0, "scenario": str(folder / "story.toml")} | settings
    )
    summary = api.simulate(
        town.layer(people),
        town.high_street(),
        town.layer(places or [town.place("far", 1990)]),
        folder / f"{name}.gpkg",
        settings=api.Settings(**settings),
        assumptions=api.Assumptions(texts=texts | (files or {})),
        access=access,
    )
    return api.read_run(summary.path)


def assert_sound(run):
    """Nobody jumps, those who talk are together, and each knower heard it from an earlier one."""
    rows = town.timeline(run)
    before = rows.groupby("agent_id").shift()
    assert (rows.start_s == before.end_s.fillna(0)).all()
    assert (rows.groupby("agent_id").end_s.max() == run.duration_s).all()
    ends = [shapely.get_coordinates(shape)[[0, -1]] for shape in rows.geometry]
    jumps = np.hypot(*(np.array(ends)[1:, 0] - np.array(ends)[:-1, 1]).T)
    assert (jumps[before.end_s.notna()[1:]] < 0.5).all()

    talks, playback = run.table("conversations").set_index("conversation_id"), Playback(run)
    number = {agent_id: n for n, agent_id in enumerate(playback.agents.agent_id)}
    for talk in talks.sort_values("start_s").itertuples():
        for second in (talk.start_s, talk.end_s - 1):
            a, b = playback.at(second).points[[number[talk.agent_a], number[talk.agent_b]]]
            assert abs(a - b) < (1 if talk.setting == "place" else 20), talk

    known = run.table("knowledge").set_index(["agent_id", "item_id"])
    assert known.index.is_unique
    for (who, item), row in known.iterrows():
        assert (row.how == "heard") == pd.notna(row.source_agent_id)
        if row.how == "heard":
            talk = talks.loc[row.conversation_id]
            assert {talk.agent_a, talk.agent_b} == {who, row.source_agent_id}
            assert known.time_s[row.source_agent_id, item] < talk.start_s == row.time_s
    for stay in run.table("stays").query("doing.str.startswith('attending ')").itertuples():
        assert known.time_s[stay.agent_id, stay.doing.removeprefix("attending ")] <= stay.start_s


def assert_same_past(one, other, seconds):
    for name, column in {
        **dict.fromkeys(("stays", "trips", "positions", "conversations"), "start_s"),
        **dict.fromkeys(
            ("decisions", "memories", "recalls", "knowledge", "purchases", "acquaintances", "things"),
            "time_s",
        ),
        "plans": "made_s",
    }.items():
        tables = [run.table(name).query(f"{column} < {seconds}") for run in (one, other)]
        tables = [
            table.drop(columns="end_time", errors="ignore").to_wkb() if "end_s" in table else table
            for table in tables
        ]
        tables = [
            table.assign(end_s=table.end_s.clip(upper=seconds)) if "end_s" in table else table
            for table in tables
        ]
        ours, theirs = (sorted(map(str, table.to_numpy(object, na_value=None).tolist())) for table in tables)
        assert ours == theirs, name
