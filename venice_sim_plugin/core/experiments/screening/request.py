"""What the user has asked of a screening. It imports without pandas, for the flags and the toolbox."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from ...base.errors import InputError

OUTCOME = "walked_km"  # unless another is chosen
SPREAD = 0.25  # the share of its value by which a number moves either way, by default
MOST_SPREAD = 0.5
_FEWEST_CHANCE_SEEDS = 8


@dataclass(frozen=True, kw_only=True)
class Effort:
    """How far a screening goes. Each round has a run for each group and one more, in each trajectory."""

    trajectories: int = 4
    rounds: int = 5
    groups: int = 16  # the most in a round, though the first has one for each file

    def __post_init__(self) -> None:
        for name, least in {"trajectories": 2, "rounds": 1, "groups": 2}.items():
            if getattr(self, name) < least:
                raise InputError(f"A screening needs {name} to be {least} or more. Raise it.")

    @property
    def chance_seeds(self) -> int:
        """For how many seeds the model is run unchanged, to see what chance alone does."""
        return max(self.trajectories, _FEWEST_CHANCE_SEEDS)

    def rounds_for(self, keys: Sequence[str]) -> int:
        """The most rounds for these numbers. If they are few, one round takes them all singly."""
        return 1 if len(keys) <= self.groups else self.rounds


@dataclass(frozen=True, kw_only=True)
class Request:
    """Which numbers are screened, over which ranges, for what, and how far."""

    outcomes: list[str]
    numbers: list[str]  # files or starts of keys; all numbers if there are none
    ranges: Path | None  # the user's file
    spread: float
    effort: Effort

    def flags(self) -> list[str]:
        """The same as the command line takes it."""
        flags = ["--outcome", ",".join(self.outcomes)]
        if self.numbers:
            flags += ["--numbers", ",".join(self.numbers)]
        flags += ["--ranges", self.ranges.name] if self.ranges else ["--spread", str(self.spread)]
        for name, value in asdict(self.effort).items():
            flags += [f"--{name}", str(value)]
        return flags
