"""The page of a validation: its verdicts, its maps, and how far they can be trusted."""

from pathlib import Path

import geopandas as gpd
import numpy as np
from matplotlib.figure import Figure

from ..runfile.reading import Run
from ..validation.findings import Findings
from ..validation.predictors import NULL_MODELS, PARTING, PREDICTORS, RUN
from ..validation.venice import SHOPS_OF_1808
from ..validation.verdicts import LABELS
from .charts import BLUE, ORANGE, SKY_BLUE, VERMILION, LineGroup, line_map, run_credit
from .page import write_page
from .validation_facts import validation_facts
from .wording import people_and_dates, run_title

_GREY = "#d9d4c9"
_CREDIT_FOR_1808 = "Buildings of 1808: the Sommarioni, as published by Karch et al. 2025."
# The classes of a predictor's map: the least rank of each, its label, its colour and its width in points.
_RANK_CLASSES = (
    (0, "the quieter half", _GREY, 0.4),
    (50, "the next 30%", "#f2c572", 0.7),
    (80, "the next 15%", VERMILION, 1.2),
    (95, "the busiest 5%", "#6b1d00", 2),
)


def write_validation_page(run: Run, findings: Findings, path: Path) -> None:
    """Save the page at `path`."""
    of_whom = people_and_dates(run)
    uses_1808 = any(scores.observations.name == SHOPS_OF_1808 for scores in findings.scores)
    write_page(
        path,
        "reports/validation.html",
        credit=run_credit(run),
        credit_for_1808=_CREDIT_FOR_1808 if uses_1808 else "",
        run=run,
        title=run_title(run),
        validation=validation_facts(run, findings),
        in_short=findings.in_short,
        predictor_maps={LABELS[name]: _predictor_map(findings.streets, name, of_whom) for name in PREDICTORS},
        parting_maps={LABELS[name]: _parting_map(findings.streets, name, of_whom) for name in NULL_MODELS},
    )


def _predictor_map(streets: gpd.GeoDataFrame, predictor: str, of_whom: str) -> Figure:
    """The streets by one predictor's ranks. All three maps have the same classes."""
    class_of_street = np.digitize(streets[f"rank_{predictor}"], [least for least, *_ in _RANK_CLASSES]) - 1
    groups = [
        LineGroup(label=label, lines=streets[class_of_street == number], colour=colour, width=width)
        for number, (_least, label, colour, width) in enumerate(_RANK_CLASSES)
    ]
    title = f"The busiest streets by {LABELS[predictor]}"
    title += f": {of_whom}" if predictor == RUN else ", which simulates nobody"
    return line_map(groups, title=title, unit="by length")


def _parting_map(streets: gpd.GeoDataFrame, null_model: str, of_whom: str) -> Figure:
    """Where the run ranks the streets otherwise than a null model, in the classes of styles/over_*.qml."""
    over = streets[f"over_{null_model}"]
    far = 2 * PARTING
    classes = (
        (f"within {PARTING}", over.abs() <= PARTING, _GREY, 0.4),
        (f"{PARTING} to {far} lower", (over < -PARTING) & (over >= -far), SKY_BLUE, 1),
        (f"{PARTING} to {far} higher", (over > PARTING) & (over <= far), ORANGE, 1),
        (f"over {far} lower", over < -far, BLUE, 1.8),
        (f"over {far} higher", over > far, VERMILION, 1.8),
    )
    groups = [
        LineGroup(label=label, lines=streets[is_in_class], colour=colour, width=width)
        for label, is_in_class, colour, width in classes
    ]
    title = f"Where the run parts from {LABELS[null_model]}: {of_whom}"
    return line_map(groups, title=title, unit="the run's rank, of 100")
