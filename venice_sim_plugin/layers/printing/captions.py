"""The words on a sheet: its title, the time that it shows, and its small print."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.base.text import DAY_S
from ...core.experiments.comparison_file import Comparison
from ..backdrop import backdrop_of
from ..styles import style_of, titled
from ..temporal import format_time
from .scenes import Scene

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

# What a title begins with, by the style of the highest analysis on the map.
_TOPICS = {
    "footfall": "Footfall",
    "over_betweenness": "Footfall against betweenness",
    "over_gravity": "Footfall against a gravity model",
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
_DATE = "dddd d MMMM yyyy"


def title(scene: Scene) -> str:
    """Such as "Footfall in a simulated week of 4 bakers of Cannaregio"."""
    source = scene.source
    if isinstance(source, Comparison):
        if source.scenario:
            return titled(f"{source.scenario}: the change in simulated footfall", source.synthetic)
        return titled(f"The change in simulated footfall: {source.title}", source.synthetic)

    words = _subject(source)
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
        noise = "Seed noise is what chance alone changes between runs." if source.seeds > 1 else ""
        sentences = [source.notice, f"Venice Sim {source.version}.", noise, *source.cautions, source.credit]
    else:
        info = source.info
        made_by = f"Venice Sim {info['version']}, seed {info['seed']}."
        sentences = [info["notice"], made_by, _gaps(scene, source), info["credit"]]
    backdrop = backdrop_of(scene.project)
    if backdrop is not None and backdrop in scene.layers:
        sentences.append(f"Backdrop: {backdrop.name()}.")
    return " ".join(filter(None, sentences))


def _subject(run: Run) -> str:
    """Of how many days and of whom the run is, and how many of those are invented."""
    from ...core.reports.wording import span_in_words, who_takes_part

    subject = f"{span_in_words(run.duration_s // DAY_S).lower()} of {who_takes_part(run)}"
    if run.has_column("agents", "evidence") and not run.synthetic:
        (invented,) = run.query("SELECT count(*) AS count FROM agents WHERE evidence = 'synthetic'")
        if invented["count"]:
            subject += f", {invented['count']:,} of them invented"
    return subject


def _basis(comparison: Comparison) -> str:
    """Of which runs a comparison is, and how much the ferries' use changes, which its map does not show."""
    sentences = ["Compared with the city as usual."] if comparison.scenario else []
    subject = f" of {comparison.subject}" if comparison.subject else ""
    if comparison.seeds == 1:
        sentences.append(f"Two single runs{subject}, so part of the change may be chance.")
    else:
        sentences.append(f"The mean of {comparison.seeds} pairs of runs{subject}.")
    rides = comparison.figure("ferry_rides")
    if rides and (rides.beyond_noise or comparison.seeds == 1):
        before, after = round(rides.baseline), round(rides.baseline + rides.difference)
        if before != after:
            sentences.append(f"Ferry rides a day go from {before} to {after} for 100 people.")
    return " ".join(sentences)


def _gaps(scene: Scene, run: Run) -> str:
    """In how many parishes the register is thin, or else how much it lacks: that shapes any map of it."""
    if "audit" not in run.tables:
        return "The register's completeness was not assessed."
    from ...core.reports.wording import rows_off_the_map, thin_parishes

    thin, parishes = thin_parishes(run)
    if not parishes:
        return rows_off_the_map(run)
    if not thin:
        return ""
    is_hatched = scene.layer("thin") is not None
    return (
        f"The register is thin in {thin} of {parishes} parishes{' (hatched)' if is_hatched else ''}: "
        "they have no rows, or under half of their shops have a tenant or a trade."
    )
