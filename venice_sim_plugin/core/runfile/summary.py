"""The few figures that say what a run holds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from ..base.text import counted, some
from ..config.vocabulary import Mode

SYNTHETIC = "Synthetic sample city: the people, shops and streets are invented."
DISCLAIMER = "A simulation: plausible, not a reconstruction."


@dataclass
class Summary:
    path: Path
    agents: int
    days: int
    synthetic: bool
    left_out: int = 0
    trips: int = 0
    ferry_rides: int = 0
    walked_km: float = 0
    detours: int = 0
    decisions: int = 0
    engine_seconds: float = 0
    scenario: str = ""
    waited: int = 0
    gave_up: int = 0
    social: bool = False
    conversations: int = 0
    purchases: int = 0
    knowers: Counter[str] = field(default_factory=Counter)  # by item
    milestones: int = 0
    out_of_order: int = 0
    failures: list[str] = field(default_factory=list)  # of milestones
    language: str = ""  # how much a language model answered
    cost: str = ""  # and what that took; not part of the text, since a replay costs nothing
    own_mind: str = ""  # the name of the user's own mind, if one chose the detours

    def count(self, tables: dict[str, pd.DataFrame]) -> None:
        trips = tables["trips"]
        self.trips += trips.trip_id.nunique()
        self.ferry_rides += int((trips.means == "ferry").sum())
        self.walked_km += float(trips.length_m[trips.means == "walk"].sum()) / 1000
        self.detours += int((tables["stays"]["mode"] == Mode.AT_DETOUR).sum())
        self.waited += int((tables["obstacles"].outcome == "waited").sum())
        self.gave_up += int((tables["obstacles"].outcome == "gave up").sum())
        self.decisions += len(tables["decisions"])
        if "milestones" in tables:
            self.social, milestones = True, tables["milestones"]
            self.conversations += int((tables["conversations"].outcome == "talked").sum())
            self.purchases += len(tables["purchases"])
            self.knowers.update(tables["knowledge"].item_id)
            self.milestones += len(milestones)
            self.out_of_order += int((milestones.in_order == 0).sum())
            failed = milestones[milestones.outcome != "done"]
            self.failures += list("'" + failed.milestone + "' " + failed.outcome + " (" + failed.cause + ")")

    def _social_lines(self) -> Iterator[str]:
        yield f"{counted(self.conversations, 'conversation')} and {counted(self.purchases, 'purchase')}."
        if self.knowers:
            known = [f"'{item}' by {count:,}" for item, count in self.knowers.items()]
            yield f"Known at the end: {some(known)}."
        if self.milestones:
            done = f"Milestones done: {self.milestones - len(self.failures):,} of {self.milestones:,}"
            yield done + f", {self.out_of_order:,} out of order" * bool(self.out_of_order) + "."
        if self.failures:
            yield f"Not done: {some(self.failures, 3)}."

    def __str__(self) -> str:
        lines = [
            f"{counted(self.agents, 'person', 'people')} over {counted(self.days, 'day')}: "
            f"{self.trips:,} trips, {self.walked_km:,.0f} km on foot, {self.ferry_rides:,} ferry rides, "
            f"{self.detours:,} detours.",
            *(
                [f"{counted(self.left_out, 'row')} left out, each listed in the run."]
                if self.left_out
                else []
            ),
            *([f"Scenario: {self.scenario}."] if self.scenario else []),
            *(
                [f"Cut off: {self.waited:,} waited, {self.gave_up:,} gave a trip up."]
                * bool(self.waited + self.gave_up)
            ),
            *(self._social_lines() if self.social else []),
            *([f"Detours were chosen by the mind {self.own_mind}."] if self.own_mind else []),
            *([self.language] if self.language else []),
            *([SYNTHETIC] if self.synthetic else []),
        ]
        return "\n".join(lines)
