"""The algorithm Draft a story."""

from ...venice_sim_plugin.core.config.scenario_writing import NEW_STORY
from ...venice_sim_plugin.core.config.settings import Settings
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups, parameters
from ..shared.algorithm import Values
from ..shared.declarations import SUMMARY
from ..shared.job import Job
from ..shared.parameters import Parameter
from ..shared.pipeline import PIPELINE_INPUTS, PIPELINE_STEPS
from ..shared.step import Step


class DraftStory(Step):
    """Has a language model draft a story's roles and milestones."""

    key = "draftstory"
    title = tr("Draft a story")
    toolbox_group = groups.SOCIAL_LIFE
    help_text = tr(
        "Has a language model turn your description into a story: its roles, and its milestones, which are "
        "the steps that they take. The draft is checked for unknown places and for steps that can never "
        "be reached, and is tried out. The model is asked to mend any faults.\n"
        "The result is an ordinary scenario, which you can edit and run with no model. The description is "
        "sent to the server, with the names of trades and places."
    )
    inputs = PIPELINE_INPUTS
    settings_of = PIPELINE_STEPS
    offers_replay_and_estimate = False
    text_outputs = (SUMMARY,)
    file_kind = NEW_STORY  # which replaces no file

    def first_parameters(self) -> list[Parameter]:
        """The description, and the city in which it is set."""
        return [parameters.text(name="DESCRIPTION", label=tr("What happens")), parameters.data_folder()]

    def more_parameters(self) -> list[Parameter]:
        """Where the story goes."""
        return [parameters.file_output(name="OUTPUT", label=tr("Story"), file_filter="TOML (*.toml)")]

    def needs_key(self, settings: Settings, values: Values) -> bool:
        """The server is always asked, whichever mind the settings name."""
        return True

    def compute(self, job: Job) -> Values:
        """Draft the story, and log how that went."""
        from ...api import draft_story

        story = draft_story(
            job.text("DESCRIPTION"),
            job.text("OUTPUT"),
            data=job.text("DATA"),
            fields=job.fields,
            settings=job.settings,
            assumptions=job.assumptions,
            access=job.access,
            feedback=job.feedback,
            **job.tables_by_role(),
        )
        if not story.faults:
            job.feedback.info(str(story))
        return {"OUTPUT": str(story.path), "SUMMARY": str(story)}
