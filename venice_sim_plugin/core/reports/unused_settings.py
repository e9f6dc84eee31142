"""Which settings of a language model played no part in a run, and so have no place in its report."""

from dataclasses import replace

from ..config.setting_specs import Step
from ..config.settings import DEFAULTS, SPECS, Settings
from ..config.vocabulary import LANGUAGE

_SWITCHES = ("mind", "personas_by")  # they say whether a model is asked, and are always reported


def unused_settings(settings: Settings) -> list[str]:
    """The names of the settings that are only for a model that was not asked, or for its server."""
    is_used = {
        Step.MINDS: settings.mind == LANGUAGE,
        Step.AUTHORS: settings.personas_by == LANGUAGE,
        Step.SERVER: settings.uses_language,
        Step.ADDRESS: settings.uses_language,
    }
    unused_steps = {step for step, used in is_used.items() if not used}
    return [
        name for name, spec in SPECS.items() if name not in _SWITCHES and unused_steps.issuperset(spec.steps)
    ]


def without_unused(settings: Settings) -> Settings:
    """The settings with each unused one at its default, so that a command to repeat them leaves it out."""
    return replace(settings, **{name: getattr(DEFAULTS, name) for name in unused_settings(settings)})
