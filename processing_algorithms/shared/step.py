"""An algorithm from layers to layers. Each declares its inputs and outputs, and calls the core."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingOutputString,
)

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.core.base.feedback import SILENT, Feedback
from ...venice_sim_plugin.core.base.guard import guard
from ...venice_sim_plugin.core.base.limits import check_rows
from ...venice_sim_plugin.core.config.access import Access
from ...venice_sim_plugin.core.config.assumptions import Assumptions
from ...venice_sim_plugin.core.config.settings import SPECS, Settings
from ...venice_sim_plugin.core.inputs.geojson import refuse_skipped_features
from ...venice_sim_plugin.layers.spreadsheets import Sheet
from ...venice_sim_plugin.layers.styles import Styler
from ...venice_sim_plugin.layers.tables import PlainTable
from ...venice_sim_plugin.layers.threads import in_fresh_thread
from . import parameters as p
from .base import Algorithm, Values, relay
from .destinations import destination_text
from .model_access import access_parameters, read_access

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Job:
    """A step's inputs, as the core takes them."""

    tables: dict[str, pd.DataFrame]
    texts: dict[str, str]
    fields: dict[str, str]
    settings: Settings
    assumptions: Assumptions
    feedback: Feedback
    access: Access

    @property
    def common(self) -> Values:
        return {"settings": self.settings, "assumptions": self.assumptions, "feedback": self.feedback}

    def whole(self, name: str) -> int:
        return int(float(self.texts[name]))

    def flag(self, name: str) -> bool:
        return self.texts[name].lower() in ("true", "1")

    def register(self) -> pd.DataFrame:
        from ...api import read_register

        return read_register(
            self.tables["REGISTER"],
            fields=self.fields,
            parishes=self.tables.get("PARISHES"),
            assumptions=self.assumptions,
            feedback=self.feedback,
        )


class Step(Algorithm):
    """The core is imported only inside `compute`, so the plugin loads even where its packages are missing."""

    section = "Step by step"
    inputs: ClassVar[tuple[p.Input, ...]]
    settings: ClassVar[tuple[str, ...]]  # the steps whose settings apply
    texts_out: ClassVar[tuple[str, ...]] = ()  # the names of results that are text
    whole_job = True  # whose cost can be estimated, and which an earlier run can answer
    always_asks = False  # a language model, whatever the settings say

    def asks(self, values: Values) -> bool:
        """Whether the key is needed."""
        return self.always_asks or self._settings.uses_language

    def first_parameters(self) -> list[p.Parameter]:
        """Parameters that stand before the layers. Their values reach `compute` as text."""
        return []

    def more_parameters(self) -> list[p.Parameter]:
        """Likewise, after the settings."""
        return []

    def compute(self, job: Job) -> Values:
        """A table for each output, and any other results."""
        raise NotImplementedError

    def initAlgorithm(self, _config: Values | None = None) -> None:
        own = "Edited copies of files in the plugin's data/assumptions folder: trades, archetypes and so on."
        for parameter in (
            *self.first_parameters(),
            *(each.parameter() for each in self.inputs),
            *(p.field_pickers() if self._reads_register() else ()),
            *(
                p.setting_parameter(name)
                for name, spec in SPECS.items()
                if set(spec.steps) & {*self.settings, *["reading"] * bool(self.inputs)}
            ),
            *(
                access_parameters(self.whole_job, "server" in self.settings)
                if {"server", "address"} & {*self.settings}
                else ()
            ),
            p.folder("ASSUMPTIONS", "Your own assumptions", own, advanced=True),
            *self.more_parameters(),
            *(each.parameter() for each in self.outputs),
        ):
            self.addParameter(parameter)  # noqa: QGS202
        for name in self.texts_out:
            self.addOutput(QgsProcessingOutputString(name, name.capitalize()))  # noqa: QGS202

    def _reads_register(self) -> bool:
        return any(each.name == "REGISTER" for each in self.inputs)

    def prepare_inputs(self, values: Values, context: QgsProcessingContext) -> None:
        """Layers are read here, in the main thread: opening one in a task races with the map canvas."""
        self._settings = settings = p.read_settings(self, values, context)
        self._access = read_access(self, values, context, settings.base_url, self.asks(values))
        self._tables = {
            each.name: table for each in self.inputs if (table := self._read(each, values, context))
        }

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        fields = p.read_fields(self, values, context) if self._reads_register() else {}
        sinks = {each.name: destination_text(values.get(each.name), context) for each in self.outputs}
        texts = {
            each.name(): (self.parameterAsFileOutput if each.isDestination() else self.parameterAsString)(
                values, each.name(), context
            )
            for each in (*self.first_parameters(), *self.more_parameters())
        }
        assumptions = Assumptions(self.parameterAsFile(values, "ASSUMPTIONS", context))

        def work() -> Values:
            from ...venice_sim_plugin.core.tables.coordinates import on_map
            from ...venice_sim_plugin.core.tables.spreadsheets import for_spreadsheet

            said, settings = relay(feedback), assumptions.city.fitting(self._settings, SILENT)
            chosen = assumptions.city.columns | fields
            frames = {
                name.lower(): table.to_frame()
                if isinstance(table, PlainTable)
                else table.read(name.lower(), chosen.values(), settings.encoding, said)
                for name, table in self._tables.items()
            }
            frames = {name.upper(): each for name, each in on_map(frames, chosen, settings.crs, said).items()}
            results = self.compute(Job(frames, texts, fields, settings, assumptions, said, self._access))
            return results | {
                each.name: PlainTable.from_frame(
                    for_spreadsheet(results[each.name], Path(sinks[each.name]).suffix.lower()), each.label
                )
                for each in self.outputs
            }

        results = in_fresh_thread(work)
        targets = self.targets(values, context)
        guard([targets[output.name] for output in self.outputs if output.name in targets])  # as they are now
        synthetic = any(results[each.name].synthetic for each in self.outputs)
        for output in self.outputs:
            results[output.name] = self._write(output, results[output.name], synthetic, values, context)
        feedback.setProgress(100)
        return results

    def _read(
        self, spec: p.Input, values: Values, context: QgsProcessingContext
    ) -> PlainTable | Sheet | None:
        source = self.parameterAsSource(values, spec.name, context)
        if source is None:
            if values.get(spec.name) or not spec.optional:
                raise InputError(
                    f"{self.invalidSourceError(values, spec.name)}. Choose a layer for '{spec.label}'."
                )
            return None
        layer = self.parameterAsVectorLayer(values, spec.name, context)
        file = layer.source().split("|")[0] if layer is not None and layer.providerType() == "ogr" else ""
        whole = not isinstance(values.get(spec.name), QgsProcessingFeatureSourceDefinition)
        if file and whole and (sheet := Sheet.behind(layer)):
            return sheet
        check_rows(source.featureCount(), source.sourceName())
        refuse_skipped_features(Path(file), source.featureCount())
        return PlainTable.from_source(source, Path(file).name or source.sourceName())

    def _write(
        self,
        spec: p.Output,
        table: PlainTable,
        synthetic: bool,
        values: Values,
        context: QgsProcessingContext,
    ) -> str | None:
        sink, destination = self.parameterAsSink(
            values,
            spec.name,
            context,
            table.fields(),
            p.SHAPES[p.TABLE if table.shapes is None else spec.type],
            table.qgis_crs(),
        )
        if sink is None:
            return None
        if not sink.addFeatures(list(table.features(multi=spec.type == p.POLYGON))):
            raise InputError(f"{spec.label} cannot be written ({sink.lastError()}). Save it as a GeoPackage.")
        if context.willLoadLayerOnCompletion(destination):
            context.layerToLoadOnCompletionDetails(destination).setPostProcessor(
                Styler("" if table.shapes is None else spec.style, synthetic)
            )
        return str(destination)
