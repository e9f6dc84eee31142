"""The four measures of IMPACT: co-location, waiting, co-movement and directives."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ..base.errors import InputError
from ..base.text import some
from ..population.casting import ROLE
from ..runfile.reading import Run
from ..tables.frames import text, xy
from .recollection import require_social

MOST_PEOPLE, _BY_DEFAULT = 40, 12
PAIR = ["agent_id", "other_id"]


@dataclass(frozen=True)
class Coordination:
    """Each measure has a row for each ordered pair that it concerns, `who` first and the `other` second."""

    labels: dict[str, str]  # by agent_id
    start_s: int
    end_s: int
    colocation: pd.DataFrame
    waiting: pd.DataFrame
    comovement: pd.DataFrame
    directives: pd.DataFrame
    milestones: pd.DataFrame


def measure_coordination(run: Run, people: Sequence[str] = ()) -> Coordination:
    """Over the episode, or the whole run if it has none. By default, for its cast or the most talkative.

    >>> measure_coordination(read_run("dinner.gpkg")).waiting
    """
    require_social(run)
    episode, labels = run.scenario.story.episode, _labels(run, people)
    start_s, end_s = (episode.start_s, min(episode.end_s, run.duration_s)) if episode else (0, run.duration_s)

    def pairs(
        table: pd.DataFrame, who: str, other: str, more: Sequence[str] = (), **sums: tuple[str, str]
    ) -> pd.DataFrame:
        table = table.rename(columns={who: PAIR[0], other: PAIR[1]})
        table = table[table.agent_id.isin(labels) & table.other_id.isin(labels)]
        if "time_s" in table:
            table = table[table.time_s.between(start_s, end_s)]
        table = table.groupby([*PAIR, *more], as_index=False).agg(**sums)
        return table.assign(who=table.agent_id.map(labels), other=table.other_id.map(labels))[
            ["who", "other", *more, *sums, *PAIR]
        ]

    waits, directives, milestones = (run.table(name) for name in ("waits", "directives", "milestones"))
    waits["minutes"], directives["accepted"] = (
        (waits.end_s - waits.start_s) / 60,
        directives.answer == "accepted",
    )
    milestones.insert(1, "who", milestones.agent_id.map(labels).fillna(milestones.agent_id))
    return Coordination(
        labels,
        start_s,
        end_s,
        pairs(
            _together(run, list(labels), start_s, end_s), "agent_id", "agent_id_b", percent=("percent", "sum")
        ),
        pairs(waits, "agent_id", "for_agent_id", minutes=("minutes", "sum")),
        pairs(run.table("companions"), "leader_id", "follower_id", moves=("place", "size")),
        pairs(
            directives,
            "sender_id",
            "recipient_id",
            ["kind"],
            given=("accepted", "size"),
            accepted=("accepted", "sum"),
        ),
        milestones.drop(columns=["start_time", "end_time"]).sort_values(
            "start_s", kind="stable", ignore_index=True
        ),
    )


def _labels(run: Run, people: Sequence[str]) -> dict[str, str]:
    agents, story = run.table("agents").set_index("agent_id"), run.scenario.story
    roles, names = text(agents, ROLE), text(agents, "name")
    if unknown := [each for each in people if each not in agents.index]:
        raise InputError(f"The run has no agent {some(unknown)}. Check the ids.")
    if len(people) > MOST_PEOPLE:
        raise InputError(f"At most {MOST_PEOPLE} people can be compared. Choose fewer.")
    if not people and story.episode:
        people = [who for role in story.roles for who in agents.index[roles == role.name]][:MOST_PEOPLE]
    if not people:
        talks = run.table("conversations")
        counts = pd.concat([talks.agent_a, talks.agent_b]).value_counts().reindex(agents.index, fill_value=0)
        people = list(counts.sort_values(ascending=False, kind="stable").index[:_BY_DEFAULT])
    labels = roles.where(roles != "", names)[list(dict.fromkeys(people))]
    numbers = (labels.groupby(labels).cumcount() + 1).astype(str)
    return dict(labels.where(~labels.duplicated(keep=False), labels + " " + numbers))


def _together(run: Run, people: list[str], start_s: int, end_s: int) -> pd.DataFrame:
    """Each overlap of two stays on one point, as a percentage of the time."""
    stays = run.table("stays")
    stays = stays[stays.agent_id.isin(people)]
    x, y = xy(stays).round(1).T
    stays = pd.DataFrame(
        {
            "agent_id": stays.agent_id,
            "x": x,
            "y": y,
            "start": stays.start_s.clip(start_s, end_s),
            "end": stays.end_s.clip(start_s, end_s),
        }
    )
    both = stays.merge(stays, on=["x", "y"], suffixes=("", "_b")).query("agent_id != agent_id_b")
    seconds = both[["end", "end_b"]].min(axis=1) - both[["start", "start_b"]].max(axis=1)
    return both.assign(percent=100 * seconds / max(1, end_s - start_s))[seconds > 0]
