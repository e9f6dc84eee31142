"""The few figures that say what a run holds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from ..base.text import counted, some
from ..config.terms import VENETIAN_TERMS, Terms, terms_of
from ..config.vocabulary import DELIVERED, ROWING, Means, Mode
from .events import Events
from .reading import Run

SYNTHETIC = "Synthetic sample city: the people, shops and streets are invented."
DISCLAIMER = "A simulation: plausible, not a reconstruction."
_MOST_VOICES = 3  # that the text reports: the latest


@dataclass
class Summary:
    """What a run came to, in a few figures. As text, it is what the user reads when the run ends.

    >>> print(run("day.gpkg"))
    """

    path: Path  # of the run file
    agents: int
    days: int
    synthetic: bool  # whether any input comes from the sample city
    left_out: int = 0  # rows that could not be used
    trips: int = 0
    ferry_rides: int = 0
    walked_km: float = 0
    detours: int = 0
    decisions: int = 0  # with the checks that were skipped, since their answer was certain
    engine_seconds: float = 0  # spent in simulating, without reading or writing
    scenario: str = ""  # its title
    waited: int = 0  # times that someone was cut off, and waited for the way to open
    gave_up: int = 0  # times that they gave the trip up instead
    social: bool = False  # whether people met each other
    conversations: int = 0  # without those that were refused
    purchases: int = 0
    knowers: Counter[str] = field(default_factory=Counter)  # how many know each item of news at the end
    story_items: set[str] = field(default_factory=set)  # the ids of the scenario's news
    witnessed: int = 0  # items of news that came about in the run; `knowers` leaves them out
    voices: list[str] = field(default_factory=list)  # what was made of each inner voice
    milestones: int = 0  # each counts once for every person who has it
    out_of_order: int = 0  # milestones that went ahead before their conditions held
    failures: list[str] = field(default_factory=list)  # the milestones that were not done, and why
    language: str = ""  # how much a language model answered
    cost: str = ""  # and what that took; not part of the text, since a replay costs nothing
    own_mind: str = ""  # the name of the user's own mind, if one chose the detours
    own_mind_account: str = ""  # how many of its answers were the rules', or named no option
    boats: int = 0
    rowed_km: float = 0
    boat_rides: int = 0  # of passengers, in private and hired boats
    loads: Counter[str] = field(default_factory=Counter)  # by their outcome
    terms: Terms = field(default=VENETIAN_TERMS, repr=False)  # in which the text is worded

    def count(self, events: Events, tables: dict[str, pd.DataFrame]) -> None:
        """Add one batch of the run's tables to the figures."""
        legs = events.trips
        is_carried = legs["state"] != ROWING
        self.trips += len(set(legs["trip_id"].tolist()))
        self.ferry_rides += int((is_carried & (legs["means"] == Means.FERRY)).sum())
        self.boat_rides += int((is_carried & (legs["means"] == Means.BOAT)).sum())
        self.walked_km += float(legs["length_m"][legs["means"] == Means.WALK].sum()) / 1000
        self.detours += int((events.stays["mode"] == Mode.AT_DETOUR).sum())
        self.waited += int((tables["obstacles"].outcome == "waited").sum())
        self.gave_up += int((tables["obstacles"].outcome == "gave up").sum())
        self.decisions += len(tables["decisions"]) + int(tables["skipped_checks"].checks.sum())
        self.purchases += len(tables["purchases"])
        if "milestones" in tables:  # every social run has that table, if only empty
            self._count_social(tables)

    def count_boats(self, tables: Mapping[str, pd.DataFrame]) -> None:
        """Add the tables `boats`, `voyages` and `loads`, any of which may be missing."""
        self.boats = len(tables.get("boats", ()))
        if "voyages" in tables:
            self.rowed_km = float(tables["voyages"].length_m.sum()) / 1000
        if "loads" in tables:
            self.loads.update(tables["loads"].outcome)

    def _count_social(self, tables: dict[str, pd.DataFrame]) -> None:
        self.social = True
        self.conversations += int((tables["conversations"].outcome == "talked").sum())
        items = tables["items"]
        self.witnessed += int((items.kind == "witnessed").sum())
        self.story_items.update(items.item_id[items.kind != "witnessed"])
        learnt_ids = tables["knowledge"].item_id
        self.knowers.update(learnt_ids[learnt_ids.isin(self.story_items)])
        voices = tables["voices"]
        self.voices += [
            f'The inner voice "{voice.text}" was {voice.meaning}.' for voice in voices.itertuples()
        ]

        milestones = tables["milestones"]
        self.milestones += len(milestones)
        self.out_of_order += int((milestones.in_order == 0).sum())
        for failed in milestones[milestones.outcome != "done"].itertuples():
            self.failures.append(f"'{failed.milestone}' {failed.outcome} ({failed.cause})")

    def __str__(self) -> str:
        lines = [
            f"{counted(self.agents, 'person', 'people')} over {counted(self.days, 'day')}: "
            f"{self.trips:,} trips, {self.walked_km:,.0f} km on foot, {self.ferry_rides:,} ferry rides, "
            f"{self.detours:,} detours."
        ]
        if self.boats:
            lines += self._boat_lines()
        if self.left_out:
            lines.append(f"{counted(self.left_out, 'row')} left out: the run's layer Rows left out says why.")
        if self.scenario:
            lines.append(f"Scenario: {self.scenario}.")
        if self.waited or self.gave_up:
            lines.append(f"Cut off: {self.waited:,} waited, {self.gave_up:,} gave a trip up.")
        if self.social:
            lines += self._social_lines()
        elif self.purchases:
            lines.append(f"{counted(self.purchases, 'purchase')}.")
        if self.own_mind:
            lines.append(f"Detours were chosen by the mind {self.own_mind}. {self.own_mind_account}".strip())
        if self.language:
            lines.append(self.language)
        if self.synthetic:
            lines.append(SYNTHETIC)
        return "\n".join(lines)

    def _boat_lines(self) -> list[str]:
        lines = [
            f"{counted(self.boats, 'boat')}: {self.rowed_km:,.0f} km rowed, "
            f"{counted(self.boat_rides, 'ride')} in {self.terms.private_boat}s and hired boats, "
            f"{counted(self.loads[DELIVERED], 'load')} delivered."
        ]
        lines += [
            f"{counted(count, 'load')} {outcome}."
            for outcome, count in self.loads.items()
            if outcome != DELIVERED
        ]
        return lines

    def _social_lines(self) -> list[str]:
        lines = [f"{counted(self.conversations, 'conversation')} and {counted(self.purchases, 'purchase')}."]
        if self.knowers:
            known = [f"'{item_id}' by {count:,}" for item_id, count in self.knowers.items()]
            lines.append(f"Known at the end: {some(known)}.")
        if self.witnessed:
            lines.append(f"{counted(self.witnessed, 'thing')} that people witnessed became news.")
        lines += list(dict.fromkeys(self.voices))[-_MOST_VOICES:]
        if self.milestones:
            done = self.milestones - len(self.failures)
            out_of_order = f", {self.out_of_order:,} out of order" if self.out_of_order else ""
            lines.append(f"Milestones done: {done:,} of {self.milestones:,}{out_of_order}.")
        if self.failures:
            lines.append(f"Not done: {some(self.failures, 3)}.")
        return lines


def counts_in_file(run: Run) -> Summary:
    """The figures by which runs are compared, counted again from a run file. The others stay at 0."""

    def count(table: str, where: str, *values: str) -> int:
        if table not in run.tables:
            return 0
        (row,) = run.query(f"SELECT count(*) AS count FROM {table} WHERE {where}", *values)  # nosec B608
        return int(row["count"])

    items = run.rows("items", "kind != 'witnessed'") if "items" in run.tables else []
    knowers = Counter({item["item_id"]: count("knowledge", "item_id = ?", item["item_id"]) for item in items})
    return Summary(
        path=run.path,
        agents=count("agents", "1"),
        days=run.settings.days,
        synthetic=run.synthetic,
        terms=terms_of(run.is_venetian),
        ferry_rides=count("trips", "means = ? AND state != ?", Means.FERRY, ROWING),
        boat_rides=count("trips", "means = ? AND state != ?", Means.BOAT, ROWING),
        purchases=count("purchases", "1"),
        detours=count("stays", "mode = ?", Mode.AT_DETOUR),
        waited=count("obstacles", "outcome = 'waited'"),
        gave_up=count("obstacles", "outcome = 'gave up'"),
        conversations=count("conversations", "outcome = 'talked'"),
        knowers=Counter({item_id: number for item_id, number in knowers.items() if number}),
    )
