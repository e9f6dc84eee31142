"""Episodes: gates, errands, time-outs, the shipped stories, and the refusal of faulty ones."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from venice_sim import api
from venice_sim.tests.stories import AT_HOME, assert_sound, live, person
from venice_sim.tests.town import HOUR

ROLES = "abc"


def story(*milestones, willing=1):
    roles = "".join(f'[[role]]\nname = "{role}"\nagent = "{role}"\nwilling = {willing}\n' for role in ROLES)
    entries = (
        "[[milestone]]\n"
        + "".join(
            f"{key} = {json.dumps(value)}\n" for key, value in ({"at": "home of a"} | milestone).items()
        )
        for milestone in milestones
    )
    return f'{roles}[episode]\nfrom = "10:00"\nuntil = "13:00"\n{"".join(entries)}'


def act(folder, text, **settings):
    people = [person(name, x, routine=AT_HOME) for name, x in zip(ROLES, (10, 420, 10), strict=True)]
    return live(folder, people, text, **settings)


def outcomes(run):
    return dict(run.table("milestones")[["milestone", "outcome"]].to_numpy())


def test_the_measures_of_a_small_episode_worked_out_on_paper(tmp_path):
    """A asks C at 10:05. C leaves at 10:06, asks B at 10:11 for 20 seconds, and both walk 5 minutes back."""
    run = act(tmp_path, story({"name": "talk", "who": "a", "needs": ["b"], "send": "c", "minutes": 30}))
    assert_sound(run)
    found = api.measure_coordination(run)
    assert found.waiting[["who", "other", "minutes"]].to_numpy().tolist() == [["a", "b", 17]]
    assert found.comovement[["who", "other", "moves"]].to_numpy().tolist() == [["c", "b", 1]]
    assert found.directives[["who", "other", "kind", "accepted"]].to_numpy().tolist() == [
        ["a", "c", "request", 1],
        ["c", "b", "request", 1],
    ]
    assert list(run.table("directives").on_behalf_of.fillna("")) == ["", "a"]
    together = found.colocation.set_index(["who", "other"]).percent * 1.8  # in minutes
    assert together["a", "b"] == together["b", "a"] == pytest.approx(30 + 2 / 3)
    assert together["a", "c"] == pytest.approx(180 - 10 - 1 / 3)
    back = run.table("trips").query(f"start_s == {10 * HOUR + 11 * 60 + 20}")
    assert set(back.agent_id) == {"b", "c"}
    assert back.geometry.iloc[0].equals(back.geometry.iloc[1])


def test_someone_may_seek_the_other_out_themselves(tmp_path):
    run = act(tmp_path, story({"name": "talk", "who": "a", "needs": ["b"], "if_blocked": "seek"}))
    assert outcomes(run) == {"talk": "done"}
    assert run.table("directives")[["sender_id", "recipient_id"]].to_numpy().tolist() == [["a", "b"]]


def test_a_hopeless_wait_times_out_and_what_hangs_on_it_is_abandoned(tmp_path):
    milestones = [
        {"name": "talk", "who": "a", "needs": ["b"], "if_blocked": "seek", "timeout": 45},
        {"name": "then", "who": "c", "after": ["talk"]},
    ]
    run = act(tmp_path, story(*milestones, willing=0))
    assert outcomes(run) == {"talk": "timed out", "then": "abandoned"}
    assert set(run.table("directives").answer) == {"declined"}
    assert run.table("waits").eval("end_s - start_s").tolist() == [45 * 60]
    assert "'talk' timed out (still waiting for B)" in run.info["summary"]
    milestones[0]["optional"] = True
    assert outcomes(act(tmp_path, story(*milestones, willing=0)))["then"] == "done"


def test_a_circular_wait_times_out_and_is_named(tmp_path):
    run = act(
        tmp_path,
        story({"name": "hen", "who": "a", "after": ["egg"]}, {"name": "egg", "who": "b", "after": ["hen"]}),
    )
    assert outcomes(run) == {"hen": "timed out", "egg": "abandoned"}
    assert "a circular wait: A waits for B waits for A" in run.info["summary"]


def test_the_run_lasts_until_an_episode_that_passes_midnight_ends(tmp_path):
    text = (
        story({"name": "wake", "who": "a", "minutes": 90}).replace("10:00", "23:00").replace("13:00", "01:00")
    )
    assert outcomes(act(tmp_path, text)) == {"wake": "done"}


@st.composite
def plots(draw):
    names, roles = [f"m{n}" for n in range(draw(st.integers(1, 5)))], st.sampled_from(ROLES)
    milestone = st.fixed_dictionaries(
        {"who": roles, "at": roles.map("home of {}".format), "minutes": st.sampled_from([1, 20, 100])},
        optional={
            "after": st.lists(st.sampled_from(names), max_size=1),
            "needs": st.lists(roles, max_size=2),
            "with": st.lists(roles, max_size=2),
            "from": st.just("11:00"),
        },
    )
    prompts = st.sampled_from([{}, {"if_blocked": "seek"}, *({"send": role} for role in ROLES)])
    return [{"name": name} | draw(milestone) | draw(prompts) for name in names]


@pytest.mark.thorough
@settings(max_examples=15)
@given(plots(), st.sampled_from([1, 0.5]))
def test_every_episode_closes_and_no_gate_is_passed(tmp_path_factory, plot, willing):
    run = act(tmp_path_factory.mktemp("plot"), story(*plot, willing=willing))
    assert_sound(run)
    rows, stays = run.table("milestones").set_index("milestone"), run.table("stays")
    assert sorted(rows.index) == [milestone["name"] for milestone in plot]
    assert (rows.end_s <= 13 * HOUR).all()
    assert (run.table("waits").end_s <= 13 * HOUR).all()
    assert set(stays.query(f"end_s > {14 * HOUR}").doing) == {"at home"}
    for milestone in plot:
        if (row := rows.loc[milestone["name"]]).outcome == "done":
            assert all(
                rows.outcome[name] == "done" and rows.end_s[name] <= row.start_s
                for name in milestone.get("after", ())
            )
            there = stays.query(f"start_s <= {row.start_s} and end_s >= {row.start_s}")
            there = there[
                there.distance(run.table("agents").set_index("agent_id").geometry[milestone["at"][-1]]) < 1
            ]
            assert {milestone["who"], *milestone.get("needs", ())} <= set(there.agent_id)


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    def run(scenario, **settings):
        out = tmp_path_factory.mktemp("shipped") / "run.gpkg"
        return api.read_run(
            api.run(out, settings=api.Settings(scenario=scenario, **settings), reuse=True).path
        )

    return run


@pytest.mark.thorough
def test_the_dinner_keeps_its_order_only_with_gating_and_waits_less_with_prompting(shipped):
    full, ungated, unprompted = (
        shipped("dinner", **off) for off in ({}, {"gating": "off"}, {"prompting": "off"})
    )
    assert_sound(full)
    assert len(full.table("agents")) == 10
    assert set(full.table("agents").query("scenario_role in ['cook', 'musician']").evidence) == {"synthetic"}
    assert set(outcomes(full).values()) == {"done"}
    kept, broken = (run.table("milestones").set_index("milestone") for run in (full, ungated))
    assert kept.in_order.all()
    assert kept.end_s["report"] <= kept.start_s["greet"]
    assert broken.end_s["report"] > broken.start_s["greet"]
    assert not broken.in_order["call for music"]
    found, idle = api.measure_coordination(full), api.measure_coordination(unprompted)
    assert len(found.directives.query("who == 'footman' and other == 'musician'")) == 1
    arrives = (
        full.table("stays")
        .query("agent_id.str.endswith('musician') and place == 'the dining room'")
        .start_s.min()
    )
    assert kept.end_s["dine"] < arrives <= kept.start_s["call for music"] < kept.start_s["music"]
    waited, longer = (measured.waiting.set_index(["who", "other"]).minutes for measured in (found, idle))
    assert longer["host", "musician"] > waited["host", "musician"] > 0
    assert "request" not in set(idle.directives.kind)


@pytest.mark.thorough
def test_the_shop_waits_for_the_porter_who_comes_sooner_when_sent_for(shipped):
    full, unprompted = shipped("delivery"), shipped("delivery", prompting="off")
    assert_sound(full)
    rows = full.table("milestones").set_index("milestone")
    assert set(rows.outcome) == {"done"}
    assert rows.end_s["deliver"] <= rows.start_s["stock the shelves"]
    assert full.table("trips").query("doing.str.startswith('carrying a load to')").length_m.sum() > 500
    waited, longer = (
        api.measure_coordination(run).waiting.query("other == 'porter'").minutes.sum()
        for run in (full, unprompted)
    )
    assert longer > waited > 30


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (story({"name": "m", "who": "z"}), r"milestone 1 \(m\): in who, 'z' is not one of a, b, c"),
        (story({"name": "m", "who": "a", "after": ["n"]}), "in after, 'n' is not one of m"),
        (story({"name": "m", "who": "a", "need": ["b"]}), "you may mean 'needs'"),
        (story({"name": "m", "who": "a", "if_blocked": "send"}), "'send' is missing"),
        (story({"name": "m", "who": "a", "from": "14:00"}), "outside the episode's hours"),
        (story({"name": "m", "who": "a", "at": "cellar"}), "'cellar', which cannot be found"),
        (story(*[{"name": "m", "who": "a"}] * 2), "two milestones are named 'm'"),
        ('[[news]]\nwho = "a"\ntext = "{hots} has a boat."', "{hots}, which is no role"),
        (story(), "need each other"),
        ('[[role]]\nname = "doge"\ntrade = "doge"', "role 'doge' needs 1 person, but 0"),
        ('[[role]]\nname = "maid"\ninvented = true\nlives_with = "host"', "the first role cannot have it"),
        ('people = 1\n[[role]]\nname = "twins"\ncount = 2', "fewer than the 2"),
        ('[[gathering]]\nwho = "a"\ntext = "Come."\nat = "far"', "'from' is missing"),
    ],
)
def test_a_faulty_story_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(api.InputError, match=message):
        act(tmp_path, text)
