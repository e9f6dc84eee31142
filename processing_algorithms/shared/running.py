"""What the algorithms that write a run file share."""

from __future__ import annotations

from typing import TYPE_CHECKING

import qgis.utils
from qgis.core import (
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingOutputVectorLayer,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterFileDestination,
)

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.layers.runs import add_run, positions_layer
from . import parameters as p
from .base import Values, relay
from .step import Job, Step

if TYPE_CHECKING:
    from ...api import Summary

_TABLES = ("positions", "agents", "stays", "trips", "left_out")
# The layers that the whole pipeline takes, and the steps whose settings it offers.
PIPELINE_INPUTS = (
    p.REGISTER.if_given(),
    p.NETWORK.if_given(),
    p.LANDMARKS,
    p.PARISHES,
    p.LAND,
    p.VERDICTS,
    p.TOTALS,
)
PIPELINE_STEPS = (
    "network",
    "repair",
    "merchants",
    "places",
    "personas",
    "simulate",
    "authors",
    "minds",
    "server",
)


class Running(Step):
    texts_out = ("SUMMARY", "ESTIMATE")
    _to_show = ""

    def simulate(self, job: Job) -> Summary:
        raise NotImplementedError

    def more_parameters(self) -> list[p.Parameter]:
        show = QgsProcessingParameterBoolean("SHOW", "Put the run on the map, ready to play", True)
        return [show, QgsProcessingParameterFileDestination("OUTPUT", "Run file", "GeoPackage (*.gpkg)")]

    def initAlgorithm(self, config: Values | None = None) -> None:
        super().initAlgorithm(config)
        for table in _TABLES:
            self.addOutput(QgsProcessingOutputVectorLayer(table.upper(), f"The run's {table} table"))  # noqa: QGS202

    def compute(self, job: Job) -> Values:
        summary = self.simulate(job)
        for line in f"{summary}\n{summary.cost}".splitlines():
            job.feedback.info(line)
        layers = {table.upper(): f"{summary.path}|layername={table}" for table in _TABLES}
        return {"OUTPUT": str(summary.path), "SUMMARY": str(summary), **layers}

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        results = super().perform(values, context, feedback)
        self._to_show = results["OUTPUT"] if self.parameterAsBool(values, "SHOW", context) else ""
        return results

    def postProcessAlgorithm(self, context: QgsProcessingContext, feedback: QgsProcessingFeedback) -> Values:
        if self._to_show and context.project() is not None:
            from ...api import read_run

            run = read_run(self._to_show)
            # On the desktop the dock takes the run over, and holds only the present in memory.
            docked = (
                qgis.utils.iface is not None and qgis.utils.iface.mapCanvas().temporalController() is not None
            )
            try:
                add_run(context.project(), run, None if docked else positions_layer(run))
            except InputError as error:
                relay(feedback).warn(f"The run is saved, but not shown. {error}")
        return {}
