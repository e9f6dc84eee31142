"""The one object that is handed to each step of a run."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ..base.feedback import SILENT, Feedback
from .access import Access
from .assumptions import Assumptions
from .scenario import Scenario
from .settings import DEFAULTS, Settings


@dataclass(frozen=True, kw_only=True)
class RunContext:
    """What a run has been told to do, how it reaches a language model, and where it reports."""

    settings: Settings = DEFAULTS
    assumptions: Assumptions = field(default_factory=Assumptions)
    scenario: Scenario = field(default_factory=Scenario)
    access: Access = field(default_factory=Access)
    feedback: Feedback = SILENT

    def part(self, start: float, end: float) -> RunContext:
        """The context for a step that takes up one stretch, between 0 and 1, of the job's progress."""
        return replace(self, feedback=self.feedback.part(start, end))
