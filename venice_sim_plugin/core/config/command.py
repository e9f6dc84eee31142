"""Settings as the command line takes them."""

import shlex
from dataclasses import asdict

from .settings import SPECS, Settings


def changed(settings: Settings) -> dict[str, object]:
    """The settings that differ from their defaults, by name."""
    return {name: value for name, value in asdict(settings).items() if value != SPECS[name].default}


def command(job: str, settings: Settings, *arguments: str) -> str:
    """The shell command that does a job with these arguments and settings."""
    flags = []
    for name, value in changed(settings).items():
        flag = f"--{name.replace('_', '-')}"
        flags.append(flag if value is True else f"{flag}={value}")
    return shlex.join(["venice-sim", job, *arguments, *flags])


def shown(value: object) -> str:
    """A setting's value, as a reader is shown it."""
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) or "none"
