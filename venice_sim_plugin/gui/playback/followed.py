"""The person who is being followed, as the tabs are handed them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..common.jobs import Values

if TYPE_CHECKING:
    from ...core.analysis.playback import Frame
    from ...core.runfile.reading import Run


@dataclass(frozen=True, kw_only=True)
class FollowedPerson:
    """The person being followed, at the moment that the map shows."""

    run: Run
    frame: Frame
    agent: int  # their position in the playback's table of agents
    event: dict[str, Any]  # the stay or leg that they are in, with their name, trade and thought

    @property
    def agent_id(self) -> str:
        """Their id in the run file."""
        return str(self.event["agent_id"])

    @property
    def seconds(self) -> int:
        """The moment, in whole seconds from the start of the run."""
        return int(self.frame.seconds)

    def parameters(self) -> Values:
        """The run, the person and the moment, as an algorithm takes them."""
        return {"RUN": str(self.run.path), "AGENT": self.agent_id, "SECONDS": self.seconds}
