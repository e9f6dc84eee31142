"""The models that a server offers."""

import json
from typing import NamedTuple

from ..base.text import some

_NAMED_IN_A_MESSAGE = 12
# OpenAI lists every model, whatever it is for.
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
    name: str
    shutdown_date: str  # empty if none is announced


def read_models(listing: str) -> list[Model]:
    """The chat models in a server's listing, the newest first. A listing of another shape gives none."""
    try:
        entries = sorted(json.loads(listing)["data"], key=lambda entry: -(entry.get("created") or 0))
        models = [Model(entry["id"], str(entry.get("shutdown_date") or "")[:10]) for entry in entries]
        return [model for model in models if _is_for_chat(model.name)]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []


def _is_for_chat(name: str) -> bool:
    return name.isprintable() and len(name) < 300 and not any(word in name.lower() for word in _NOT_FOR_CHAT)


def lasting(models: list[Model]) -> list[str]:
    """The names of those with no shutdown date."""
    return [model.name for model in models if not model.shutdown_date]


def on_offer(models: list[Model]) -> str:
    """A sentence that names them; empty if there are none."""
    names = lasting(models)
    return f"The server's models: {some(names, _NAMED_IN_A_MESSAGE)}." if names else ""
