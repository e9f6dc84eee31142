"""What a job needs to reach a model, other than its settings. None of it is kept in a run."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Access:
    """`key` is by default OPENAI_API_KEY, and `proxy` the environment's. `texts`, a file or folder, grounds
    the prompts. The answers recorded in the run `replay` are used again; with `offline`, no others are.

    >>> run("b.gpkg", settings=Settings(mind="language", days=2), access=Access(replay="a.gpkg"))
    """

    key: str = field(default="", repr=False)
    proxy: str = field(default="", repr=False)
    texts: str | Path | None = None
    replay: str | Path | None = None
    offline: bool = False
    estimate_only: bool = False  # raise Estimated instead of asking anything
