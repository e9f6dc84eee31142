"""The parameters that narrow an analysis to the trips of some people, or of some purposes."""

from ...venice_sim_plugin.core.config.vocabulary import Purpose
from ...venice_sim_plugin.core.config.who import FEMALE, MALE
from ...venice_sim_plugin.layers.translation import tr
from . import parameters
from .job import Job
from .parameters import Parameter


def filter_parameters() -> list[Parameter]:
    """SEX, ROLE and PURPOSE. The last two take a condition, such as "not home, work"."""
    sex = parameters.text(name="SEX", label=tr("Only this sex"), optional=True)
    sex.setMetadata({"widget_wrapper": {"value_hints": [FEMALE, MALE]}})
    role = parameters.text(
        name="ROLE",
        label=tr("Only these roles"),
        help=tr("Such as 'porter, boatman', or 'not merchant'."),
        optional=True,
    )
    purpose = parameters.text(
        name="PURPOSE",
        label=tr("Only these purposes"),
        help=tr(
            "Any of {purposes}; or, say, 'not home, work'. The way back from an errand has its purpose."
        ).format(purposes=", ".join(Purpose)),
        optional=True,
    )
    return [sex, role, purpose]


def read_filters(job: Job) -> dict[str, str]:
    """The conditions, as the functions of `api` take them."""
    return {name: job.text(name.upper()) for name in ("sex", "role", "purpose")}
