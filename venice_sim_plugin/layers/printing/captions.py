"""The words on a sheet: its title, the time that it shows, and its small print."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...core.base.text import DAY_S, counted
from ...core.config.roles import MERCHANT
from ...core.experiments.comparison_file import Comparison
from ..backdrop import backdrop_of
from ..styles import STYLE_PROPERTY, style_of, titled
from ..temporal import format_time
from .scenes import Scene

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

# What a title begins with, by the style of the highest analysis on the map.
_TOPICS = {
    "footfall": "Footfall",
    "visits": "Visits",
    "day_lines": "Routes",
    "trip_lines": "Trips",
    "water_traffic": "Traffic on the water",
    "flows": "Trips between parishes",
    "ranges": "Distances from home",
    "catchments": "Catchments",
    "ranked_bridges": "Bridges",
    "ranked_landings": "Ferry landings",
    "knowers": "The spread of news",
    "acquaintance_lines": "Acquaintances",
}
_MOST_TOPICS = 2
_DAYS_A_WEEK = 7
_DATE = "dddd d MMMM yyyy"
_PLAIN_TRADE = re.compile(r"([a-z]+ )?[a-z]+(er|or|ist|smith|wright|eon)")  # whose plural ends in s


def title(scene: Scene) -> str:
    """Such as "Footfall in a simulated week of 4 bakers of Cannaregio"."""
    source = scene.source
    if isinstance(source, Comparison):
        if source.scenario:
            return titled(f"{source.scenario}: the change in simulated footfall", source.synthetic)
        return titled(f"The change in simulated footfall: {source.title}", source.synthetic)

    words = f"{_period(source)} of {_people(source)}"
    styles = [style_of(layer) for layer in scene.layers]
    topics = list(dict.fromkeys(_TOPICS[style] for style in styles if style in _TOPICS))[:_MOST_TOPICS]
    if topics:
        words = f"{' and '.join(topics).capitalize()} in {words}"
    return titled(words[0].upper() + words[1:], source.synthetic)


def time_shown(scene: Scene, seconds: float) -> str:
    """The line under the title: the moment or the days, with any scenario; or what a comparison rests on."""
    source = scene.source
    if isinstance(source, Comparison):
        return _basis(source)
    if scene.shows_a_moment:
        time = format_time(source, seconds)
    elif source.duration_s > DAY_S:
        time = f"{format_time(source, 0, _DATE)} to {format_time(source, source.duration_s - 1, _DATE)}"
    else:
        time = format_time(source, 0, _DATE)
    return with_scenario(time, source)


def with_scenario(time: str, run: Run) -> str:
    """A time, and after it the run's scenario if it has one."""
    scenario = run.info["scenario_title"]
    return f"{time}. Scenario: {scenario}" if scenario else time


def small_print(scene: Scene) -> str:
    """What the map is worth, what made it, how far its register is complete, and whose data it uses."""
    source = scene.source
    if isinstance(source, Comparison):
        sentences = [source.notice, f"Venice Sim {source.version}.", *source.cautions, source.credit]
    else:
        info = source.info
        made_by = f"Venice Sim {info['version']}, seed {info['seed']}."
        sentences = [info["notice"], made_by, _gaps(scene, source), info["credit"]]
    backdrop = backdrop_of(scene.project)
    if backdrop is not None and backdrop in scene.layers:
        sentences.append(f"Backdrop: {backdrop.name()}.")
    return " ".join(sentences)


def _period(run: Run) -> str:
    days = run.duration_s // DAY_S
    if days == 1:
        return "a simulated day"
    return "a simulated week" if days == _DAYS_A_WEEK else f"{days} simulated days"


def _people(run: Run) -> str:
    """How many take part, of which trade and part of the city, and how many of them are invented."""
    agents = run.plain_table("agents")
    count = len(agents)
    trades = set(agents["trade"])
    if len(trades) == 1 and _PLAIN_TRADE.fullmatch(str(trade := trades.pop())):
        people = counted(count, trade)
    elif "role" not in agents or set(agents["role"]) <= {MERCHANT, "", None}:
        people = counted(count, "merchant")
    else:
        people = counted(count, "person", "people")

    settings = run.settings
    if district := settings.parish or settings.sestiere:
        people += f" of {district}"
    if settings.trade and "merchant" in people:
        people += f" ({settings.trade})"
    invented = list(agents.get("evidence", [])).count("synthetic")
    if invented and not run.synthetic:
        people += f", {invented:,} of them invented"
    return people


def _basis(comparison: Comparison) -> str:
    people = f" of {counted(comparison.people, 'person', 'people')}" if comparison.people else ""
    if comparison.seeds == 1:
        basis = f"Two single runs{people}, so part of the change may be chance"
    else:
        basis = f"The mean of {comparison.seeds} pairs of runs{people}"
    return f"Compared with the city as usual. {basis}" if comparison.scenario else basis


def _gaps(scene: Scene, run: Run) -> str:
    """In how many parishes the register is thin, since that shapes any map of it."""
    if "audit" not in run.tables:
        return "The register's completeness was not assessed."
    gaps = [row["gap"] for row in run.query("SELECT gap FROM audit WHERE geom IS NOT NULL")]
    thin = sum(map(bool, gaps))
    if not thin:
        return ""
    is_hatched = any(layer.customProperty(STYLE_PROPERTY) == "thin" for layer in scene.layers)
    return (
        f"The register is thin in {thin} of {len(gaps)} parishes{' (hatched)' if is_hatched else ''}: "
        "they have no rows, or under half of their shops have a tenant or a trade."
    )
