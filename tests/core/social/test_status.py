"""Who may ask what of whom, who waits for whom, and how people address each other."""

import pytest

from venice_sim import api
from venice_sim.tests.stories import ALWAYS, AT_HOME, assert_sound, live, member

HAUGHTY = ALWAYS | {"puts_off = 0.5": "puts_off = 1"}
CAST = """[[role]]
name = "master"
agent = "a"
[[role]]
name = "maid"
invented = true
lives_with = "master"
[[role]]
name = "guest"
agent = "b"
[[house]]
at = "home of master"
rooms = ["hall", "kitchen"]
[[thing]]
name = "soup"
at = "kitchen"
is = "cold"
[episode]
from = "10:00"
until = "13:00"
"""


def act(folder, *milestones, habits=HAUGHTY, **settings):
    story = CAST + "".join(f"[[milestone]]\n{milestone}\n" for milestone in milestones)
    people = [member("a", 10, "", routine=AT_HOME, name="Piero Rossi"), member("b", 400, "", routine=AT_HOME)]
    run = live(folder, people, story, habits=habits, **settings)
    assert_sound(run)
    return run


def answers(run):
    return run.table("directives")[["sender_id", "recipient_id", "answer"]].to_numpy().tolist()


def test_a_maid_never_calls_her_master_by_name(tmp_path):
    run = act(
        tmp_path, 'name = "x"\nwho = "maid"\nat = "hall"\nwith = ["master"]\nif_blocked = "seek"', days=2
    )
    lines = "\n".join(run.table("conversations").text).splitlines()
    hers = [line for line in lines if line.startswith("Maid: ")]
    assert any("Paron" in line for line in hers)
    assert not any("Piero" in line for line in hers)


def test_a_master_keeps_his_maid_waiting_and_she_obeys_him_at_once(tmp_path):
    run = act(
        tmp_path,
        'name = "dress"\nwho = "master"\nat = "hall"\nminutes = 60',
        'name = "show"\nwho = "maid"\nat = "kitchen"\nwith = ["master"]\n'
        'after = ["dress"]\nif_blocked = "seek"',
        'name = "order"\nwho = "master"\nat = "hall"\nwith = ["maid"]\nafter = ["show"]',
    )
    assert answers(run) == [
        ["a+maid", "a", "declined"],
        ["a+maid", "a", "accepted"],
        ["a", "a+maid", "accepted"],
    ]
    assert set(run.table("milestones").outcome) == {"done"}
    first, second, _ = run.table("directives").time_s
    assert second - first == 4 * 60
    options = run.table("decisions").query("kind == 'invitation'").groupby("agent_id").options.first()
    assert dict(options) == {"a": '["yes", "later", "no"]', "a+maid": '["yes"]'}


@pytest.mark.parametrize(
    ("waits", "for_whom", "is_hastened"), [("master", "maid", True), ("maid", "master", False)]
)
def test_only_a_master_may_tell_the_other_to_make_haste(tmp_path, waits, for_whom, is_hastened):
    run = act(
        tmp_path,
        f'name = "late"\nwho = "{for_whom}"\nat = "kitchen"\nfrom = "12:00"',
        f'name = "next"\nwho = "{waits}"\nat = "hall"\nfrom = "10:00"\nafter = ["late"]\nif_blocked = "seek"',
    )
    assert (run.table("milestones").start_s[0] < 12 * 3600) == is_hastened
    assert len(answers(run)) == is_hastened


def test_a_maid_does_not_send_her_master_on_an_errand_but_goes_herself(tmp_path):
    run = act(tmp_path, 'name = "x"\nwho = "maid"\nat = "hall"\nneeds = ["guest"]\nsend = "master"')
    assert {(sender, recipient) for sender, recipient, _ in answers(run)} == {("a+maid", "b")}


def test_a_milestone_waits_for_a_thing_and_for_whoever_makes_it_ready(tmp_path):
    cook = 'name = "cook"\nwho = "maid"\nat = "kitchen"\nminutes = 90\nsets = { soup = "hot" }'
    sup = 'name = "sup"\nwho = "master"\nat = "hall"\nfrom = "10:00"\nrequires = { soup = "hot" }'
    run = act(tmp_path, cook, sup)
    cooked, supped = run.table("milestones").itertuples()
    assert (supped.outcome, supped.start_s >= cooked.end_s) == ("done", True)
    assert run.table("waits")[["agent_id", "for_agent_id"]].to_numpy().tolist() == [["a", "a+maid"]]
    (never,) = act(tmp_path, sup).table("milestones").itertuples()
    assert (never.outcome, never.cause) == ("timed out", "the soup was not hot")


def test_a_fault_in_one_of_the_files_names_it(tmp_path):
    with pytest.raises(api.InputError, match=r"status\.toml: towards\.master: in may_ask, 'shout'"):
        act(
            tmp_path,
            'name = "x"\nwho = "maid"\nat = "hall"',
            habits={'may_ask = "come, follow"': 'may_ask = "shout"'},
        )
