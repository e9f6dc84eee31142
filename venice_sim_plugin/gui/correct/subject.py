"""The person whose record is being corrected, and by which id a correction names them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...core.analysis.evidence import is_invented
from ...core.base.text import split_ids
from ...core.config.corrections import Correction, What
from ..common.corrections import Corrections
from ..common.page_parts import Row

if TYPE_CHECKING:
    from ...core.runfile.reading import Run


@dataclass(frozen=True)
class Subject:
    """Someone of a run, with their row of its table `agents`."""

    run: Run
    agent: Row

    @property
    def is_invented(self) -> bool:
        """Whether they are in no register."""
        return is_invented(self.agent)

    @property
    def row_ids(self) -> list[str]:
        """Their own rows of the register, with those of their workplaces first."""
        own = [] if self.is_invented else split_ids(self.agent["source_rows"] or "")
        workplaces = split_ids(self.agent.get("shop_rows") or "")
        return sorted(own, key=lambda row_id: row_id not in workplaces)

    def standing(self, what: What, corrections: Corrections) -> Correction | None:
        """The project's correction of this fact of theirs, if it has one."""
        ids = {self.agent["agent_id"], *self.row_ids}
        theirs = [line for line in corrections.all() if line.what == what and line.row_id in ids]
        return theirs[-1] if theirs else None

    def correction(self, what: What, value: str, corrections: Corrections) -> Correction:
        """A correction of theirs, which takes the place of any earlier one of that fact."""
        earlier = self.standing(what, corrections)
        return Correction(earlier.row_id if earlier else self._id(), what, value, name=self.agent["name"])

    def _id(self) -> str:
        """Their first row, which stays theirs when people are joined; their agent id if they share it."""
        with_those_rows = self.run.rows("agents", "source_rows = ?", self.agent["source_rows"])
        partners = [agent for agent in with_those_rows if not is_invented(agent)]
        return self.row_ids[0] if self.row_ids and len(partners) == 1 else str(self.agent["agent_id"])
