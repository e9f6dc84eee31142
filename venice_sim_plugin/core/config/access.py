"""What a job needs to reach a model, other than its settings. None of it is kept in a run."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Access:
    """How a job reaches a language model, and what it may take from an earlier run.

    `key` is the server's, by default OPENAI_API_KEY, and `proxy` is by default the environment's. `texts` is
    a file or folder whose passages ground the prompts. The answers recorded in the run `replay` are used
    again; with `offline`, no others are. With `estimate_only`, the job asks nothing, and raises Estimated
    to say what it would cost.

    >>> run("b.gpkg", settings=Settings(mind="language", days=2), access=Access(replay="a.gpkg"))
    """

    key: str = field(default="", repr=False)
    proxy: str = field(default="", repr=False)
    texts: str | Path | None = None
    replay: str | Path | None = None
    offline: bool = False
    estimate_only: bool = False
