"""Reads a server's list of the models that it offers."""

import json
from typing import NamedTuple

from ..base.text import some

_NAMED_IN_A_MESSAGE = 12
_LONGEST_NAME = 299
_DATE_LETTERS = len("2027-01-14")
# OpenAI lists every model, whatever it is for. One with any of these in its name cannot chat.
_NOT_FOR_CHAT = (
    "embed",
    "whisper",
    "tts",
    "transcribe",
    "audio",
    "realtime",
    "image",
    "dall-e",
    "moderation",
)


class Model(NamedTuple):
    """A model that a server offers."""

    name: str
    shutdown_date: str  # empty if none is announced


def read_models(listing: str) -> list[Model]:
    """The chat models in a server's listing, the newest first. A listing of another shape gives none."""
    try:
        entries = sorted(json.loads(listing)["data"], key=lambda entry: -(entry.get("created") or 0))
        models = []
        for entry in entries:
            shutdown = str(entry.get("shutdown_date") or "")
            models.append(Model(name=entry["id"], shutdown_date=shutdown[:_DATE_LETTERS]))
        return [model for model in models if _is_for_chat(model.name)]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []


def _is_for_chat(name: str) -> bool:
    if not name.isprintable() or len(name) > _LONGEST_NAME:
        return False
    return not any(word in name.lower() for word in _NOT_FOR_CHAT)


def lasting(models: list[Model]) -> list[str]:
    """The names of the models that have no shutdown date."""
    return [model.name for model in models if not model.shutdown_date]


def on_offer(models: list[Model]) -> str:
    """A sentence that names the models with no shutdown date. It is empty if there are none."""
    names = lasting(models)
    return f"The server's models: {some(names, _NAMED_IN_A_MESSAGE)}." if names else ""
