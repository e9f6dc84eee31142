"""Turns the points of Morris's trajectories into runs of the model, and keeps their measures."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from ...config.context import RunContext
from ...config.number_checks import check_values
from ...config.settings import DEFAULTS
from ..design import PlannedRun
from ..measure_names import MEASURES
from ..runner import Runner
from .morris import Point
from .ranges import SETTINGS, Range
from .request import Request

_REMEDY = "Narrow that range, in a file of ranges of your own."
_SHARE_OF_PROGRESS = 0.97  # the rest is for the page


class Runs:
    """The runs of one screening. The first round brings along those in which nothing is changed."""

    def __init__(
        self, runner: Runner, ranges: Mapping[str, Range], request: Request, context: RunContext
    ) -> None:
        self._runner = runner
        self._ranges = ranges
        self._effort = request.effort
        self._context = context
        self._tables: list[pd.DataFrame] = []
        self.credit = ""
        self.warnings: list[str] = []  # of the unchanged runs
        for end in (0, 1):  # so that most ranges that cannot be used are refused before any run
            self._checked(self._planned(Point(0, 0, "", dict.fromkeys(ranges, end))))

    def measure(self, points: list[Point]) -> pd.DataFrame:
        """The measures at each point of a round."""
        feedback = self._context.feedback
        number = points[0].round
        rounds = self._effort.rounds_for(list(self._ranges))
        groups = len({point.moved for point in points if point.moved})
        feedback.info(f"Round {number} moves {len(points[0].shares):,} numbers, in {groups:,} groups.")
        unchanged = []
        if number == 1:
            unchanged = [Point(0, seed, "", {}) for seed in range(self._effort.chance_seeds)]

        all_points = unchanged + points
        planned = [self._checked(self._planned(point)) for point in all_points]
        share = _SHARE_OF_PROGRESS / rounds
        done = self._runner.run(planned, feedback.part((number - 1) * share, number * share))
        if unchanged:
            self.credit = done.figures[0]["credit"]
            warnings = (warning for run in done.figures[: len(unchanged)] for warning in run["warnings"])
            self.warnings = list(dict.fromkeys(warnings))

        measured = pd.DataFrame(
            [run["measures"] for run in done.figures], columns=list(MEASURES), dtype=float
        )
        described = pd.DataFrame(
            {
                "round": [point.round for point in all_points],
                "seed": [run.settings.seed for run in planned],
                "moved": [point.moved for point in all_points],
            }
        )
        self._tables.append(pd.concat([described, measured], axis=1).assign(run=done.keys))
        return measured[len(unchanged) :]

    def table(self) -> pd.DataFrame:
        """Every run so far, with the group that was `moved` since the one before it."""
        return pd.concat(self._tables, ignore_index=True)

    def _planned(self, point: Point) -> PlannedRun:
        """The run at a point, with the seed of its trajectory."""
        settings = self._context.settings
        changes: dict[str, Any] = {"seed": settings.seed + point.trajectory}
        numbers = {}
        for key, share in point.shares.items():
            one = self._ranges[key]
            if one.number.file == SETTINGS:
                name = key.removeprefix(f"{SETTINGS}.")
                changes[name] = type(getattr(DEFAULTS, name))(float(one.at(share)))
            else:
                numbers[key] = one.at(share)
        return PlannedRun({}, replace(settings, **changes), numbers)

    def _checked(self, run: PlannedRun) -> PlannedRun:
        self._context.feedback.check()
        check_values(self._context.assumptions, run.numbers, _REMEDY)
        return run
