"""The algorithm Export web player."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProcessingContext

from ...venice_sim_plugin.core.player import MOST_PEOPLE
from ...venice_sim_plugin.layers.backdrop import backdrop_picture, shown_backdrop
from ...venice_sim_plugin.layers.run_layers import open_table
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.analysis import Analysis
from ..shared.declarations import SUMMARY
from ..shared.job import Job
from ..shared.parameters import Parameter

if TYPE_CHECKING:
    from ...api import Run


class ExportPlayer(Analysis):
    """Writes a run as one web page that plays it."""

    key = "exportplayer"
    title = tr("Export web player")
    toolbox_group = groups.EXPORTS
    help_text = tr(
        "The page will contain rows of the register, which you may have no licence to republish. Untick "
        "'Include register rows' to leave them out.\n"
        "Writes one web page that plays the run, for someone who has no QGIS. It opens with a double click, "
        "needs no internet, and works on a phone. They can follow anyone, with their route, thoughts, day "
        "and evidence."
    )
    text_outputs = (SUMMARY,)

    def more_parameters(self) -> list[Parameter]:
        """What the page may hold, and where it goes."""
        return [
            parameters.tick_box(
                name="REGISTER_ROWS",
                label=tr("Include register rows"),
                default=True,
                help=tr(
                    "Without them the page has no owner, address, rent or wording of a property. Names, "
                    "trades, ids and positions remain."
                ),
            ),
            parameters.tick_box(name="BACKDROP", label=tr("Include the backdrop, if any"), default=True),
            parameters.whole_number(
                name="MOST_PEOPLE",
                label=tr("Most people, times days"),
                default=MOST_PEOPLE,
                least=1,
                help=tr(
                    "If a run's people, multiplied by its days, come to more than this, the page shows a "
                    "sample of whole households, and says so."
                ),
            ),
            parameters.file_output(name="OUTPUT", label=tr("Web page"), file_filter="HTML files (*.html)"),
        ]

    def prepare_inputs(self, values: Values, context: QgsProcessingContext) -> None:
        """Draw the project's backdrop too, if it has one, since layers belong to the main thread."""
        super().prepare_inputs(values, context)
        self._backdrop = None
        layer = shown_backdrop(context.project())
        if layer is not None and self.parameterAsBool(values, "BACKDROP", context):
            streets = open_table(Path(self.parameterAsFile(values, "RUN", context)), "streets")
            self._backdrop = backdrop_picture(layer, streets)

    def analyse(self, run: Run, job: Job) -> Values:
        """Write the page."""
        from ...venice_sim_plugin.core.player.page import write_player

        page = job.text("OUTPUT")
        written = write_player(
            run,
            page,
            register_rows=job.is_ticked("REGISTER_ROWS"),
            most_people=job.whole_number("MOST_PEOPLE"),
            backdrop=self._backdrop,
            feedback=job.feedback,
        )
        job.feedback.info(str(written))
        return {"OUTPUT": page, "SUMMARY": str(written)}
