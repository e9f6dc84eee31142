from __future__ import annotations

from typing import TYPE_CHECKING

from ..shared import parameters as p
from ..shared.running import Running
from ..shared.step import Job

if TYPE_CHECKING:
    from ...api import Summary

PERSONAS = p.Input("PERSONAS", "Personas", [p.TABLE], "From Generate personas.")
PLACES = p.Input("PLACES", "Places", [p.TABLE], "From Extract places.")


class Simulate(Running):
    """Lets the personas live out their days on the streets, and writes the run as a GeoPackage.

    Each follows a routine, takes the quickest way, and now and then makes a detour to a tavern, a church or a
    square. The same inputs and seed always give the same run.

    The run appears on the map, and the Venice Sim panel plays it. A temporary run file is kept only if you
    save the project or export the run.
    """

    key, title = "simulate", "Simulate"
    inputs = (
        PERSONAS,
        p.NETWORK,
        PLACES,
        p.LAND,
        p.PARISHES._replace(help="For a scenario that names parishes."),
        p.TOTALS,
        p.REGISTER._replace(help="The rows behind the agents are kept in the run.", optional=True),
    )
    settings = ("simulate", "minds", "server")

    def simulate(self, job: Job) -> Summary:
        from ...api import simulate

        tables = job.tables
        return simulate(
            tables["PERSONAS"],
            tables["NETWORK"],
            tables["PLACES"],
            job.texts["OUTPUT"],
            land=tables.get("LAND"),
            parishes=tables.get("PARISHES"),
            totals=tables.get("TOTALS"),
            register=job.register() if "REGISTER" in tables else None,
            access=job.access,
            **job.common,
        )
