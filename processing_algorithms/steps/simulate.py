"""The algorithm Simulate."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ...venice_sim_plugin.layers import fitting
from ...venice_sim_plugin.layers.translation import tr
from ..shared import common_layers, groups
from ..shared.declarations import TABLE, Input
from ..shared.job import Job
from ..shared.running import Running

if TYPE_CHECKING:
    from ...api import Summary


class Simulate(Running):
    """Makes a run from the layers that the earlier steps have made."""

    key = "simulate"
    title = tr("Simulate")
    toolbox_group = groups.STEPS
    help_text = tr(
        "Lets the personas live out their days on the streets, and writes the run as a GeoPackage.\n"
        "Each follows a routine, takes the quickest way, and now and then makes a detour to a tavern, a "
        "church or a square. The same inputs and seed always give the same run.\n"
        "The run appears on the map, and the Venice Sim panel plays it. A temporary run file is kept only "
        "if you save the project or export the run."
    )
    inputs = (
        Input(
            name="PERSONAS",
            label=tr("Personas"),
            geometry=TABLE,
            help=tr("From Generate personas."),
            fit=fitting.PERSONAS,
        ),
        common_layers.NETWORK,
        Input(
            name="PLACES",
            label=tr("Places"),
            geometry=TABLE,
            help=tr("From Extract places."),
            fit=fitting.PLACES,
        ),
        common_layers.LAND,
        common_layers.CROSSINGS,
        common_layers.WATERWAYS,
        common_layers.CANALS,
        replace(common_layers.PARISHES, help=tr("For a scenario that names parishes.")),
        common_layers.TOTALS,
        common_layers.CORRECTIONS,
        replace(
            common_layers.REGISTER,
            help=tr("With it, the run keeps the rows from which its people come."),
            optional=True,
        ),
    )
    settings_of = ("simulate", "minds", "server")

    def simulate(self, job: Job) -> Summary:
        """Simulate the personas, and write the run."""
        from ...api import simulate

        register = job.read_register() if "REGISTER" in job.tables else None
        return simulate(
            job.tables["PERSONAS"],
            job.tables["NETWORK"],
            job.tables["PLACES"],
            job.text("OUTPUT"),
            land=job.tables.get("LAND"),
            crossings=job.tables.get("CROSSINGS"),
            waterways=job.tables.get("WATERWAYS"),
            canals=job.tables.get("CANALS"),
            parishes=job.tables.get("PARISHES"),
            totals=job.tables.get("TOTALS"),
            corrections=job.tables.get("CORRECTIONS"),
            register=register,
            settings=job.settings,
            assumptions=job.assumptions,
            access=job.access,
            feedback=job.feedback,
        )
