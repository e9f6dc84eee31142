"""The algorithm Extract places."""

from ...venice_sim_plugin.layers.translation import tr
from ..shared import common_layers, groups
from ..shared.algorithm import Values
from ..shared.declarations import POINT, Output
from ..shared.job import Job
from ..shared.step import Step


class ExtractPlaces(Step):
    """Finds in the register the places that people may visit."""

    key = "extractpois"
    title = tr("Extract places")
    toolbox_group = groups.STEPS
    help_text = tr(
        "Finds the places that people may visit: taverns, churches, shops, posts and so on. It adds the "
        "city's main landmarks, and your list of churches and squares.\n"
        "Each place gets a kind, opening hours and an access: public, private, members, vacant, or not a "
        "place. The column why gives the reason. People visit only the public ones, and those of their own "
        "community. You can edit all of this in the output.\n"
        "With the method of the published study, every place is public, and the list of churches and "
        "squares is not used."
    )
    inputs = (common_layers.REGISTER, common_layers.LANDMARKS, common_layers.CORRECTIONS)
    settings_of = ("places",)
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Places"),
            geometry=POINT,
            style="places",
            known_by=("place_id", "kind", "access", "why", "source_rows"),
        ),
        common_layers.LEFT_OUT,
    )

    def compute(self, job: Job) -> Values:
        """Make the places from the register and any list of churches and squares."""
        from ...api import extract_places

        extracted = extract_places(
            job.read_register(),
            landmarks=job.tables.get("LANDMARKS"),
            corrections=job.tables.get("CORRECTIONS"),
            settings=job.settings,
            assumptions=job.assumptions,
            feedback=job.feedback,
        )
        return {"OUTPUT": extracted.places, "LEFT_OUT": extracted.left_out}
