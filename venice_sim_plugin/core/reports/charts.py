"""Charts, in colours that colour-blind readers can tell apart. Needs matplotlib."""

import io
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import geopandas as gpd
import numpy as np
import shapely
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..base.files import replacing
from ..base.output_kinds import PICTURE, SIGNATURE

COLOURS = ("#E69F00", "#0072B2", "#CC79A7", "#009E73", "#56B4E9", "#D55E00")
_MARKERS = "os^Dp*"
_LONGEST_LABEL = 55


def plain(text: str) -> str:
    """Text that matplotlib will not read as a formula."""
    return (text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…").replace("$", r"\$")


def bars(labels: Sequence[str], values: Sequence[float], unit: str) -> Figure:
    figure = Figure((8, 0.9 + 0.25 * len(labels)), layout="constrained")
    axes = figure.subplots()
    axes.bar_label(
        axes.barh(range(len(labels)), values, color=COLOURS[1]),
        [f"{each:,}" for each in values],
        padding=3,
        size=8,
    )
    axes.set_yticks(range(len(labels)), [plain(each) for each in labels], size=9)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.set_xlabel(unit)
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def dots(groups: dict[str, np.ndarray], backdrop: np.ndarray) -> Figure:
    """A map of groups of points, the largest group lowest, over pale points that give the city's shape."""
    figure = Figure((8, 5.6), layout="constrained")
    axes = figure.subplots()
    axes.scatter(*backdrop.T, s=3, color="#e4dfd3", linewidths=0)
    for n, (name, points) in enumerate(sorted(groups.items(), key=lambda group: -len(group[1]))):
        size, text = 4 if len(points) > 400 else 18, f"{plain(name)} ({len(points):,})"
        axes.scatter(*points.T, s=size, color=COLOURS[n], marker=_MARKERS[n], linewidths=0, label=text)
    axes.set_aspect("equal")
    axes.set_axis_off()
    if groups:
        axes.legend(loc="upper right", fontsize=8, frameon=False)
    return figure


def line_map(groups: dict[str, tuple[gpd.GeoDataFrame, str, Any]]) -> Figure:
    """Each group of lines has a colour and a width, or one for each line. The first lies lowest."""
    figure, keys = Figure((9, 6), layout="constrained"), []
    axes = figure.subplots()
    for label, (lines, colour, widths) in groups.items():
        if len(lines):
            paths = [shapely.get_coordinates(each) for each in lines.geometry]
            axes.add_collection(
                LineCollection(paths, colors=colour, linewidths=np.asarray(widths), capstyle="round")
            )
            keys.append(
                Line2D([], [], color=colour, linewidth=max(1, float(np.median(widths))), label=plain(label))
            )
    axes.autoscale()
    (west, east), south = axes.get_xlim(), axes.get_ylim()[0]
    metres = 10 ** np.floor(np.log10((east - west) / 4))
    axes.plot([east - metres, east], [south, south], color="#2b2b2b", linewidth=1.5)
    axes.annotate(
        f"{metres:,.0f} m",
        (east - metres / 2, south),
        (0, 3),
        textcoords="offset points",
        ha="center",
        size=7,
    )
    axes.set_aspect("equal")
    axes.set_axis_off()
    axes.legend(handles=keys, loc="upper right", fontsize=8, frameon=False)
    return figure


def credited(figure: Figure, credit: str) -> Figure:
    lines = (textwrap.fill(each, round(21 * figure.get_figwidth())) for each in credit.splitlines())
    figure.supxlabel("\n".join(lines).replace("$", r"\$"), size=6, color="#555")
    return figure


def png(figure: Figure) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=200, metadata={"Comment": SIGNATURE})
    return image.getvalue()


def write_png(figure: Figure, path: Path) -> None:
    with replacing(path, PICTURE) as draft:
        draft.write_bytes(png(figure))
