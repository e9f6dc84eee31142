"""Runs a run again from its file alone: as it was, or with one more input from some moment on."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..analysis.recollection import require_social
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.guard import guard
from ..base.text import DAY_S, clock, day_and_time
from ..config.access import Access
from ..config.context import RunContext
from ..config.scenario import parse_scenario
from ..config.scenario_writing import with_rule
from ..engine.mind import Mind
from ..llm.session import open_session
from ..minds.own import OwnMind, RepeatedMind
from ..runfile.reading import Run, read_run
from ..runfile.summary import Summary
from ..runfile.writing import RunWriter, run_target
from .building import RunInputs
from .simulate import simulate_into

# What earlier steps made, and the simulation only hands on.
_HANDED_ON = (
    "links",
    "fates",
    "corrections",
    "audit",
    "left_out",
    "register_rows",
    "land",
    "shore",
    "names",
    "waterways",
    "moorings",
    "passages",
    "sample",
    "scenario_areas",
    "variants",
    "repairs",
    "islands",
)


def repeat_run(
    earlier: str | Path, out: str | Path, *, mind: Mind | None = None, feedback: Feedback = SILENT
) -> Summary:
    """Simulate a run again, from its own people, streets, places, settings and recorded answers.

    It needs no data folder, server or key. A run that was made with a `mind` of your own needs that mind
    again, and is refused if the mind now chooses otherwise.

    >>> print(repeat_run("theirs.gpkg", "mine.gpkg"))
    """
    run = read_run(earlier)
    own_mind = _mind_to_repeat(run, mind, run.duration_s, feedback)
    context = RunContext(
        settings=run.settings,
        assumptions=run.own_assumptions(),
        scenario=run.scenario,
        access=Access(offline=True, replay=run.path),
        feedback=feedback,
    )
    return _simulate_again(run, Path(out), context, own_mind)


def branch_run(
    earlier: str | Path,
    out: str | Path,
    seconds: int,
    text: str,
    *,
    agent_id: str = "",
    place: str = "",
    minutes: int = 60,
    closes: bool = True,
    tell: bool = False,
    thing: str = "",
    thing_state: str = "",
    base_url: str = "",
    mind: Mind | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
) -> Summary:
    """Repeat a social run, with something new from that second on. All before it stays the same.

    With an `agent_id`, the text is that person's inner voice: it may send them to a `place`, and with `tell`
    they pass it on. Otherwise it is the state of `place`, which it `closes` or not. Either lasts for so many
    `minutes`. Language minds put new questions to `base_url`; without one, the rules answer those.
    A state may also hold a `thing` of the place, such as its oven, in a `thing_state`, such as cold.
    A run that was made with a `mind` of your own needs that mind again.

    >>> branch_run("run.gpkg", "fire.gpkg", 10 * 3600, "The bakery is on fire!", place="P-X-00063")
    """
    run = read_run(earlier)
    require_social(run)
    start_s = math.ceil(seconds / 60) * 60  # scenarios keep to whole minutes
    if not 0 <= start_s < run.duration_s:
        raise InputError(f"The run lasts {run.duration_s:,} seconds. Choose a moment within it.")
    if not (agent_id or place) or not 5 <= minutes < 1440:
        raise InputError("A branch needs a person or a place, and from 5 to 1,439 minutes. Give them.")
    own_mind = _mind_to_repeat(run, mind, start_s, feedback)

    # The new input becomes one more entry of the run's scenario.
    day, second_of_day = divmod(start_s, DAY_S)
    minute = second_of_day // 60
    entry: dict[str, Any] = {"text": _on_one_line(text), "day": day + 1, "from": clock(minute), "at": place}
    if agent_id:
        kind = "voice"
        entry |= {"who": agent_id, "minutes": minutes, "tell": tell}
    else:
        kind = "state"
        entry |= {"until": clock(minute + minutes), "closes": closes}
        entry |= {"thing": _on_one_line(thing).strip(), "is": _on_one_line(thing_state).strip()}
    scenario_text = with_rule(run.info["scenario"], kind, entry)
    scenario = parse_scenario(scenario_text, Path(run.settings.scenario or "branch"))
    branched_on = day_and_time(start_s)
    title = f"{run.scenario.title or 'A run'}, branched on {branched_on}"

    context = RunContext(
        settings=replace(run.settings, base_url=base_url or run.settings.base_url),
        assumptions=run.own_assumptions(),
        scenario=replace(scenario, title=title),
        access=replace(access or Access(), offline=not base_url, texts=None, replay=run.path),
        feedback=feedback,
    )
    return _simulate_again(run, Path(out), context, own_mind, branched_on)


def _on_one_line(text: str) -> str:
    """Line breaks and control characters become spaces. So does no text, which the scenario then refuses."""
    return "".join(letter if letter.isprintable() else " " for letter in text) or " "


def _mind_to_repeat(run: Run, mind: Mind | None, until_s: int, feedback: Feedback) -> OwnMind | None:
    """The user's mind, held to the run's own choices until that second. A run that had one needs it."""
    if mind is not None:
        return RepeatedMind(mind, run, until_s, feedback)
    if run.own_mind:
        raise InputError(
            f"The detours of {run.path.name} were chosen by the mind {run.own_mind}, which is its author's "
            "own code and is not kept in the run. Without it the result would differ. From Python, give "
            "that mind to repeat_run or branch_run as the argument mind."
        )
    return None


def _simulate_again(
    run: Run, out: Path, context: RunContext, own_mind: OwnMind | None, branched_on: str = ""
) -> Summary:
    """Simulate a run's own people, streets and places."""
    guard([run_target(out)], [run.path])
    handed_on = {name: run.table(name) for name in _HANDED_ON if name in run.tables}
    inputs = RunInputs(
        personas=run.table("agents"),
        streets=run.table("streets"),
        places=run.table("places"),
        land=handed_on.get("land"),
        handed_on=handed_on,
        earlier_info=run.info,
        branched_on=branched_on,
    )
    context = replace(context, settings=context.scenario.fitting(context.settings))
    with open_session(context) as session:
        session.take_over_personas()
        return simulate_into(RunWriter(out, context.feedback), inputs, context, session, own_mind)
