"""The defaults of release 0.1.0, which fill in whatever a stored run lacks.

That release stored only the assumptions that the user had replaced, and the settings that it knew. Today's
defaults would make such a run repeat differently. The files in data/release_0.1.0 therefore never change;
a new setting or assumptions file is added there with the value that gives 0.1.0's behaviour.
"""

import json
from collections.abc import Mapping
from functools import cache

from ..base.about import FROZEN
from .settings import SPECS, Settings


@cache
def _frozen_texts() -> dict[str, str]:
    """The text of each assumptions file of release 0.1.0, by its name."""
    return {path.name: path.read_text("utf-8") for path in sorted((FROZEN / "assumptions").iterdir())}


def stored_settings(info: Mapping[str, str]) -> Settings:
    """The settings under which a run was made. `info` is its `run` table."""
    values = json.loads((FROZEN / "settings.json").read_bytes()) | json.loads(info["settings"])
    if "assumptions" not in info:  # 0.1.0 took hours that pass midnight for no hours at all
        values["detours_until_h"] = max(values["detours_from_h"], values["detours_until_h"])
    return Settings(**{name: value for name, value in values.items() if name in SPECS})


def stored_assumptions(info: Mapping[str, str]) -> dict[str, str]:
    """The text of every assumptions file under which a run was made."""
    texts = dict(_frozen_texts())
    # Older runs have only the first two keys. The last holds every file, and so overrides them.
    for key in ("own_assumptions", "prompts", "assumptions"):
        texts |= json.loads(info.get(key, "{}"))
    return texts
