"""Names and numbers a project's runs and comparisons, so that they and their layers can be told apart."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsLayerTreeGroup, QgsProject

from ..core.base.text import counted
from ..core.config.choice import choice_in_words
from ..core.config.vocabulary import LANGUAGE
from .project_entries import next_number
from .run_layers import RUN_PROPERTY
from .styles import titled

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

_NUMBER_PROPERTY = "venice_sim/number"  # of a group, and of each layer whose name has that number


def group_title(run: Run) -> str:
    """What sets a run apart, such as "baker, Cannaregio, 4 people, 7 days, 2 corrections, seed 1"."""
    settings = run.settings
    parts = [
        choice_in_words(settings),
        counted(run.agent_count, "person", "people"),
        Path(settings.scenario).stem,
    ]
    if run.info["branched_on"]:
        parts.append(f"branched on {run.info['branched_on']}")
    if settings.days > 1:
        parts.append(f"{settings.days} days")
    if "corrections" in run.tables:
        parts.append(counted(len(run.rows("corrections", "1")), "correction"))
    if settings.mind == LANGUAGE:
        parts.append(settings.model)
    parts.append(f"seed {settings.seed}")
    return titled(", ".join(part for part in parts if part), run.synthetic)


def number_groups(project: QgsProject, groups: list[QgsLayerTreeGroup]) -> None:
    """Give a number to each group that has none. Where there are several, their layers' names get it too.

    `groups` are all the project's runs, or all its comparisons, from the newest.
    """
    for group in reversed(groups):
        if not _number_of(group):
            # The project counts them, so that the number of one that is removed is not given again.
            number = next_number(project, f"last{_kind(group)}", above=max(map(_number_of, groups)))
            group.setCustomProperty(_NUMBER_PROPERTY, number)
            rename(group, group.name())
    if len(groups) < 2:
        return
    for group in groups:
        for layer in (node.layer() for node in group.findLayers()):
            if layer is not None and not layer.customProperty(_NUMBER_PROPERTY):
                layer.setCustomProperty(_NUMBER_PROPERTY, _number_of(group))
                layer.setName(f"{layer.name()} \N{MIDDLE DOT} {short_name(group).lower()}")


def rename(group: QgsLayerTreeGroup, title: str) -> None:
    """Give a group another title. It keeps its number before it."""
    prefix = _prefix(group)
    group.setName(prefix + title.removeprefix(prefix))


def short_name(group: QgsLayerTreeGroup) -> str:
    """Such as "Run 2"; or a group's whole name, if it has no number."""
    return _prefix(group).removesuffix(": ") or str(group.name())


def _number_of(group: QgsLayerTreeGroup) -> int:
    return int(group.customProperty(_NUMBER_PROPERTY, 0))


def _kind(group: QgsLayerTreeGroup) -> str:
    return "Run" if group.customProperty(RUN_PROPERTY) else "Comparison"


def _prefix(group: QgsLayerTreeGroup) -> str:
    return f"{_kind(group)} {_number_of(group)}: " if _number_of(group) else ""
