"""Settings as the command line takes them."""

import shlex
from dataclasses import asdict

from .settings import DEFAULTS, Settings


def changed(settings: Settings) -> dict[str, object]:
    """Those that differ from the defaults."""
    return {name: value for name, value in asdict(settings).items() if value != getattr(DEFAULTS, name)}


def command(job: str, settings: Settings, *more: str) -> str:
    flags = [
        f"--{name.replace('_', '-')}" + f"={value}" * (value is not True)
        for name, value in changed(settings).items()
    ]
    return shlex.join(["venice-sim", job, *more, *flags])


def shown(value: object) -> str:
    """A setting's value, as a reader is shown it."""
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) or "none"
