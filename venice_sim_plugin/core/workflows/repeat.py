"""Runs a run again from its file alone: as it was, or with one more input from some moment on."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..analysis.recollection import require_social
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.guard import guard
from ..base.text import DAY_S, clock, day_and_time
from ..config.access import Access
from ..config.scenario import Scenario, parse_scenario
from ..config.scenario_writing import with_rule
from ..config.settings import Settings
from ..llm.session import asking
from ..runfile.reading import Run, read_run
from ..runfile.summary import Summary
from ..runfile.writing import run_target
from .simulate import Scene, simulate_to

# What earlier steps made, and the simulation only hands on.
_HANDED_ON = (
    "links",
    "audit",
    "left_out",
    "register_rows",
    "land",
    "passages",
    "sample",
    "scenario_areas",
    "variants",
    "repairs",
    "islands",
)


def repeat_run(earlier: str | Path, out: str | Path, *, feedback: Feedback = SILENT) -> Summary:
    """Simulate a run again, from its own people, streets, places, settings and recorded answers.

    It needs no data folder, server or key.

    >>> print(repeat_run("theirs.gpkg", "mine.gpkg"))
    """
    run = read_run(earlier)
    return _rerun(run, out, run.scenario, run.settings, Access(offline=True), feedback)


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
    base_url: str = "",
    access: Access | None = None,
    feedback: Feedback = SILENT,
) -> Summary:
    """Repeat a social run, with something new from that second on. All before it stays the same.

    With an `agent_id`, the text is that person's inner voice: it may send them to a `place`, and with `tell`
    they pass it on. Otherwise it is the state of `place`, which it `closes` or not. Either lasts for so many
    `minutes`. Language minds put new questions to `base_url`; without one, the rules answer those.

    >>> branch_run("run.gpkg", "fire.gpkg", 10 * 3600, "The bakery is on fire!", place="P-X-00063")
    """
    require_social(run := read_run(earlier))
    if not 0 <= (seconds := -(-seconds // 60) * 60) < run.duration_s:
        raise InputError(f"The run lasts {run.duration_s:,} seconds. Choose a moment within it.")
    if not (agent_id or place) or not 5 <= minutes < 1440:
        raise InputError("A branch needs a person or a place, and from 5 to 1,439 minutes. Give them.")
    minute, text = seconds % DAY_S // 60, "".join(each if each.isprintable() else " " for each in text)
    values: dict[str, Any] = {
        "text": text or " ",
        "day": seconds // DAY_S + 1,
        "from": clock(minute),
        "at": place,
    }
    if agent_id:
        values |= {"who": agent_id, "minutes": minutes, "tell": tell}
    else:
        values |= {"until": clock(minute + minutes), "closes": closes}
    source = with_rule(run.info["scenario"], "voice" if agent_id else "state", values)
    scenario = parse_scenario(source, Path(run.settings.scenario or "branch"))
    title = f"{run.scenario.title or 'A run'}, branched on {day_and_time(seconds)}"
    settings = replace(run.settings, base_url=base_url or run.settings.base_url)
    access = replace(access or Access(), offline=not base_url, texts=None)
    return _rerun(run, out, replace(scenario, title=title), settings, access, feedback)


def _rerun(
    run: Run, out: str | Path, scenario: Scenario, settings: Settings, access: Access, feedback: Feedback
) -> Summary:
    guard([run_target(out)], [run.path])
    assumptions = run.own_assumptions()
    tables = {name: run.table(name) for name in _HANDED_ON if name in run.tables}
    with asking(replace(access, replay=run.path), settings, assumptions, feedback) as asker:
        asker.take_over_personas()
        streets, places = run.table("streets"), run.table("places")
        scene = Scene(streets, places, tables.get("land"), None, None, tables, {}, run.info)
        settings = scenario.fitting(settings)
        return simulate_to(
            Path(out), run.table("agents"), scene, scenario, settings, assumptions, None, asker, feedback
        )
