"""The algorithm Walking-time catchments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import LINE, POINT, POLYGON, Input, Output
from ..shared.job import Job
from ..shared.parameters import Parameter

if TYPE_CHECKING:
    from ...api import Run


class Catchments(Analysis):
    """Maps what can be reached from some places within so many minutes."""

    key = "catchments"
    title = tr("Walking-time catchments")
    toolbox_group = groups.EVIDENCE
    help_text = tr(
        "Shows what can be reached from some places within so many minutes, along the run's own streets "
        "and at its walking pace.\n"
        "Name the places, or choose a layer of points. Only time counts here: a ferry's fare does not, and "
        "no closure or curfew applies."
    )
    inputs = (
        Input(
            name="ORIGINS",
            label=tr("Or points"),
            geometry=POINT,
            help=tr("If you choose a layer, its points are used, and not the places named above."),
            optional=True,
        ),
    )
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Catchments"),
            geometry=POLYGON,
            style="catchments",
            known_by=("minutes", "street_km", "known_homes"),
        ),
        Output(
            name="STREETS",
            label=tr("Minutes by street"),
            geometry=LINE,
            style="minutes",
            known_by=("minutes", "synthetic"),
            never_has="street_km",
        ),
    )

    def first_parameters(self) -> list[Parameter]:
        """The run, and the places from which to start."""
        return [
            parameters.run_file(),
            parameters.text(
                name="PLACE",
                label=tr("Places"),
                default="landmark",
                help=tr("A place's id or label, or a kind such as church or tavern."),
                optional=True,
            ),
        ]

    def more_parameters(self) -> list[Parameter]:
        """How long one may travel, and whether by ferry too."""
        return [
            parameters.text(name="MINUTES", label=tr("Minutes"), default="5, 10, 15"),
            parameters.tick_box(name="FERRIES", label=tr("Ferries may be taken"), default=True),
        ]

    def analyse(self, run: Run, job: Job) -> Values:
        """Find the catchments of the user's points or, if there are none, of the places named."""
        from ...api import catchments

        minutes = _parse_minutes(job.text("MINUTES"))
        origins = job.tables.get("ORIGINS", job.text("PLACE"))
        reached = catchments(run, origins, minutes, ferries=job.is_ticked("FERRIES"), feedback=job.feedback)
        return {"OUTPUT": reached.areas, "STREETS": reached.streets}


def _parse_minutes(text: str) -> list[float]:
    """The numbers in a text such as "5, 10, 15"."""
    words = text.replace(",", " ").split()
    try:
        return [float(word) for word in words]
    except ValueError:
        raise InputError(tr("The minutes are not numbers. Write them like 5, 10, 15.")) from None
