"""The base of the algorithms that hand tables to the core, and get tables back."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from qgis.core import QgsProcessingContext, QgsProcessingFeedback, QgsProject

from ...venice_sim_plugin.core.base.feedback import SILENT, Feedback
from ...venice_sim_plugin.core.base.guard import guard
from ...venice_sim_plugin.core.config.assumptions import Assumptions
from ...venice_sim_plugin.core.config.settings import Settings
from ...venice_sim_plugin.layers.source_files import SourceFile
from ...venice_sim_plugin.layers.sources import loaded_folder
from ...venice_sim_plugin.layers.tables import PlainTable
from ...venice_sim_plugin.layers.threads import in_fresh_thread
from ...venice_sim_plugin.layers.translation import tr
from . import parameters
from .algorithm import Algorithm, Values, core_feedback
from .blank_data import folder_for_blank
from .declarations import Input
from .destinations import destination_text
from .job import Job
from .layer_files import read_input, write_output
from .model_access import access_parameters, read_access
from .parameters import Parameter
from .register_columns import column_parameters, read_columns
from .settings import read_settings, setting_parameters
from .starting import starting_assumptions, starting_layer, starting_run_file

if TYPE_CHECKING:
    import pandas as pd


class Step(Algorithm):
    """An algorithm from layers to layers.

    A subclass declares its `inputs` and `outputs`, and fills in `compute`. This class makes the parameters,
    reads the input layers into data frames, and writes and styles the data frames that `compute` returns.

    Import the core only inside `compute`, so that the plugin loads even where a package is missing.
    """

    inputs: ClassVar[tuple[Input, ...]] = ()
    # It offers the settings of these steps of the pipeline, as config/setting_specs.py names them. With
    # "server" or "address" among them, it also offers the parameters that reach a language model.
    settings_of: ClassVar[tuple[str, ...]] = ()
    # Whether those parameters include an estimate of the cost, and the answers of an earlier run.
    offers_replay_and_estimate: ClassVar[bool] = True

    def first_parameters(self) -> list[Parameter]:
        """The algorithm's own parameters that stand before its input layers. The Job has their values."""
        return []

    def more_parameters(self) -> list[Parameter]:
        """The algorithm's own parameters that stand after its settings. The Job has their values."""
        return []

    def needs_key(self, settings: Settings, values: Values) -> bool:
        """Whether a language model may be asked, so that the API key must be fetched from QGIS."""
        return settings.uses_language

    def compute(self, job: Job) -> Values:
        """Do the work. Return a data frame for each of `outputs`, and any other results, by their names."""
        raise NotImplementedError

    def all_parameters(self) -> list[Parameter]:
        """The parameters that follow from the declarations, with the algorithm's own around them."""
        offered = list(self.first_parameters())
        offered += [declared.parameter() for declared in self.inputs]
        if self._reads_register():
            offered += column_parameters()

        steps = set(self.settings_of)
        if self.inputs:
            steps.add("reading")
        offered += setting_parameters(steps)
        if "server" in steps or "address" in steps:
            offered += access_parameters(
                with_texts="server" in steps, with_replay_and_estimate=self.offers_replay_and_estimate
            )
        offered.append(_assumptions_parameter())

        offered += self.more_parameters()
        offered += [output.parameter() for output in self.outputs]
        return offered

    def starting_values(self, project: QgsProject) -> Values:
        """The layers that fit, and the run that is shown. A step that needs layers gets their assumptions."""
        starting = {declared.name: starting_layer(project, declared) for declared in self.inputs}
        starting["RUN"] = starting_run_file(project)
        if not all(declared.optional for declared in self.inputs):
            starting["ASSUMPTIONS"] = starting_assumptions(project)
        return starting

    def prepare_inputs(self, values: Values, context: QgsProcessingContext) -> None:
        """Read the settings, the key and the layers. Opening a layer in a task would race with the map."""
        self._settings = read_settings(self, values, context)
        self._access = read_access(
            self,
            values,
            context,
            server_url=self._settings.base_url,
            needs_key=self.needs_key(self._settings, values),
        )
        self._loaded_folder = None if context.project() is None else loaded_folder(context.project())
        self._layers: dict[str, PlainTable | SourceFile] = {}
        for declared in self.inputs:
            layer = read_input(self, declared, values, context)
            if layer is not None:
                self._layers[declared.name] = layer

    def perform(
        self, values: Values, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Values:
        """Make the Job, call `compute` in a thread of its own, and write the output layers."""
        fields = read_columns(self, values, context) if self._reads_register() else {}
        endings = self._output_endings(values, context)
        texts = self._read_texts(values, context)
        assumptions = Assumptions(self.parameterAsFile(values, "ASSUMPTIONS", context))

        def work() -> Values:
            """All that touches a data frame, none of which may leave the thread: see `in_fresh_thread`."""
            job = self._make_job(texts, fields, assumptions, core_feedback(feedback))
            return self._with_plain_tables(self.compute(self._with_data_folder(job)), endings)

        results = in_fresh_thread(work)
        results |= self._write_outputs(results, values, context)
        feedback.setProgress(100)
        return results

    def _reads_register(self) -> bool:
        return any(declared.name == "REGISTER" for declared in self.inputs)

    def _output_endings(self, values: Values, context: QgsProcessingContext) -> dict[str, str]:
        """The ending, such as ".csv", of the file that each output layer goes to."""
        endings = {}
        for output in self.outputs:
            destination = destination_text(values.get(output.name), context)
            endings[output.name] = Path(destination).suffix.lower()
        return endings

    def _read_texts(self, values: Values, context: QgsProcessingContext) -> dict[str, str]:
        """The values of the algorithm's own parameters, as text."""
        texts = {}
        for parameter in [*self.first_parameters(), *self.more_parameters()]:
            name = parameter.name()
            if parameter.isDestination():
                texts[name] = self.parameterAsFileOutput(values, name, context)
            else:
                texts[name] = self.parameterAsString(values, name, context)
        return texts

    def _make_job(
        self, texts: dict[str, str], fields: dict[str, str], assumptions: Assumptions, feedback: Feedback
    ) -> Job:
        """The Job, with the settings and columns that city.toml gives, and the layers as data frames."""
        from ...venice_sim_plugin.core.tables.coordinates import on_map

        settings = assumptions.city.fitting(self._settings, SILENT)
        columns = assumptions.city.columns | fields
        frames = self._frames_by_role(columns.values(), settings.encoding, feedback)
        frames = on_map(frames, columns, settings.crs, feedback)
        return Job(
            tables={role.upper(): frame for role, frame in frames.items()},
            texts=texts,
            fields=fields,
            settings=settings,
            assumptions=assumptions,
            access=self._access,
            feedback=feedback,
        )

    def _with_data_folder(self, job: Job) -> Job:
        """The Job, with the project's loaded folder in place of a DATA that the user has left blank."""
        if job.texts.get("DATA") != "" or self._loaded_folder is None:
            return job
        return replace(job, texts=job.texts | {"DATA": folder_for_blank(self._loaded_folder, job)})

    def _frames_by_role(
        self, chosen_columns: Collection[str], encoding: str, feedback: Feedback
    ) -> dict[str, pd.DataFrame]:
        """The input layers as data frames. The core knows each by its role: its name in lower case."""
        frames = {}
        for name, layer in self._layers.items():
            role = name.lower()
            if isinstance(layer, SourceFile):
                frames[role] = layer.read(role, columns=chosen_columns, encoding=encoding, feedback=feedback)
            else:
                frames[role] = layer.to_frame()
        return frames

    def _with_plain_tables(self, results: Values, endings: dict[str, str]) -> Values:
        """The results, with each output's data frame made safe for its kind of file, as a PlainTable."""
        from ...venice_sim_plugin.core.tables.spreadsheets import for_spreadsheet

        tables = {}
        for output in self.outputs:
            frame = for_spreadsheet(results[output.name], endings[output.name])
            tables[output.name] = PlainTable.from_frame(frame, name=output.label)
        return results | tables

    def _write_outputs(self, results: Values, values: Values, context: QgsProcessingContext) -> Values:
        """Write each output's PlainTable, and return where each went."""
        # The guard is asked again, because the files may have changed while the work was done.
        targets = self.targets(values, context)
        guard([targets[output.name] for output in self.outputs if output.name in targets])

        synthetic = any(results[output.name].synthetic for output in self.outputs)
        destinations = {}
        for output in self.outputs:
            table = results[output.name]
            destinations[output.name] = write_output(
                self, output, table, values, context, synthetic=synthetic
            )
        return destinations


def _assumptions_parameter() -> Parameter:
    return parameters.folder(
        name="ASSUMPTIONS",
        label=tr("Your own assumptions"),
        help=tr(
            "Edited copies of files in the plugin's data/assumptions folder: trades, archetypes and so on."
        ),
        advanced=True,
    )
