"""How people act together, by the four measures of IMPACT: co-location, waiting, co-movement, directives."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ..base.errors import InputError
from ..base.text import some
from ..population.casting import STORY_ROLE
from ..runfile.reading import Run
from ..tables.frames import text
from ..tables.geometry import xy
from .recollection import require_social

PAIR = ["agent_id", "other_id"]  # the last two columns of each measure
_MOST_PEOPLE = 40
_MOST_TALKATIVE = 12  # so many are compared, if nobody is named and there is no episode


@dataclass(frozen=True)
class Coordination:
    """The four measures, for some people between two moments.

    Each measure has a row for each ordered pair that it concerns. The columns `who` and `other` hold the two
    people's labels, and `agent_id` and `other_id` their ids.
    """

    labels: dict[str, str]  # each person's story role or name, by agent_id
    start_s: int
    end_s: int
    colocation: pd.DataFrame  # the `percent` of the time that the two were in one spot
    waiting: pd.DataFrame  # the `minutes` that the first waited for the other
    comovement: pd.DataFrame  # the `moves` on which the other followed the first
    directives: pd.DataFrame  # invitations and requests `given` by the first, and `accepted` by the other
    milestones: pd.DataFrame  # of the episode, in order of time


@dataclass(frozen=True, kw_only=True)
class _Scope:
    """Who is measured, and from when until when."""

    labels: dict[str, str]
    start_s: int
    end_s: int

    def select(self, table: pd.DataFrame, *, who: str, other: str) -> pd.DataFrame:
        """The rows about two of these people in this time. Their id columns get the names in `PAIR`."""
        table = table.rename(columns={who: "agent_id", other: "other_id"})
        table = table[table.agent_id.isin(self.labels) & table.other_id.isin(self.labels)]
        if "time_s" in table:
            table = table[table.time_s.between(self.start_s, self.end_s)]
        return table

    def labelled(self, totals: pd.DataFrame) -> pd.DataFrame:
        """A table of totals by pair, with the two people's labels first and their ids last."""
        figures = [column for column in totals if column not in PAIR]
        totals = totals.assign(who=totals.agent_id.map(self.labels), other=totals.other_id.map(self.labels))
        return totals[["who", "other", *figures, *PAIR]]


def measure_coordination(run: Run, people: Sequence[str] = ()) -> Coordination:
    """Measure how some people of a social `run` act together: over its episode, or else the whole run.

    `people` are up to 40 agent ids. By default they are the episode's cast, or else the twelve who talk most.

    >>> measure_coordination(read_run("dinner.gpkg")).waiting
    """
    require_social(run)
    episode = run.scenario.story.episode
    agents = run.table("agents").set_index("agent_id")
    _check_people(people, agents)
    scope = _Scope(
        labels=_labels(people or _default_people(run, agents), agents),
        start_s=episode.start_s if episode else 0,
        end_s=min(episode.end_s, run.duration_s) if episode else run.duration_s,
    )
    return Coordination(
        labels=scope.labels,
        start_s=scope.start_s,
        end_s=scope.end_s,
        colocation=_colocation(run, scope),
        waiting=_waiting(run, scope),
        comovement=_comovement(run, scope),
        directives=_directives(run, scope),
        milestones=_milestones(run, scope),
    )


def _check_people(people: Sequence[str], agents: pd.DataFrame) -> None:
    """Refuse ids that are nobody's, and more people than a chart can hold."""
    unknown = [agent_id for agent_id in people if agent_id not in agents.index]
    if unknown:
        raise InputError(f"The run has no agent {some(unknown)}. Check the ids.")
    if len(people) > _MOST_PEOPLE:
        raise InputError(f"At most {_MOST_PEOPLE} people can be compared. Choose fewer.")


def _default_people(run: Run, agents: pd.DataFrame) -> list[str]:
    """The ids of the episode's cast, role by role. If there is none, those of the people who talk most."""
    story = run.scenario.story
    cast: list[str] = []
    if story.episode:
        story_roles = text(agents, STORY_ROLE)
        for role in story.roles:
            cast.extend(agents.index[story_roles == role.name])
    if cast:
        return cast[:_MOST_PEOPLE]

    conversations = run.table("conversations")
    speakers = pd.concat([conversations.agent_a, conversations.agent_b])
    counts = speakers.value_counts().reindex(agents.index, fill_value=0)
    most_first = counts.sort_values(ascending=False, kind="stable")
    return list(most_first.index[:_MOST_TALKATIVE])


def _labels(people: Sequence[str], agents: pd.DataFrame) -> dict[str, str]:
    """Each person's story role, or else their name. Those who share one are numbered: guest 1, guest 2."""
    story_roles = text(agents, STORY_ROLE)
    everyones_labels = story_roles.mask(story_roles == "", text(agents, "name"))
    labels = everyones_labels[list(dict.fromkeys(people))]  # each person once, in their order
    numbers = labels.groupby(labels).cumcount() + 1
    is_shared = labels.duplicated(keep=False)
    return dict(labels.mask(is_shared, labels + " " + numbers.astype(str)))


def _colocation(run: Run, scope: _Scope) -> pd.DataFrame:
    overlaps = scope.select(_overlaps_of_stays(run, scope), who="agent_id", other="agent_id_b")
    totals = overlaps.groupby(PAIR, as_index=False).agg(percent=("percent", "sum"))
    return scope.labelled(totals)


def _overlaps_of_stays(run: Run, scope: _Scope) -> pd.DataFrame:
    """Each overlap of two people's stays on one point, with its length as a `percent` of the scope's time."""
    stays = run.table("stays")
    stays = stays[stays.agent_id.isin(scope.labels)]
    x, y = xy(stays).round(1).T
    stays = pd.DataFrame(
        {
            "agent_id": stays.agent_id,
            "x": x,
            "y": y,
            "start": stays.start_s.clip(scope.start_s, scope.end_s),
            "end": stays.end_s.clip(scope.start_s, scope.end_s),
        }
    )
    pairs = stays.merge(stays, on=["x", "y"], suffixes=("", "_b"))
    pairs = pairs[pairs.agent_id != pairs.agent_id_b]
    later_start = pairs[["start", "start_b"]].max(axis=1)
    earlier_end = pairs[["end", "end_b"]].min(axis=1)
    together_s = earlier_end - later_start
    pairs = pairs.assign(percent=100 * together_s / max(1, scope.end_s - scope.start_s))
    return pairs[together_s > 0]


def _waiting(run: Run, scope: _Scope) -> pd.DataFrame:
    waits = scope.select(run.table("waits"), who="agent_id", other="for_agent_id")
    waits = waits.assign(minutes=(waits.end_s - waits.start_s) / 60)
    totals = waits.groupby(PAIR, as_index=False).agg(minutes=("minutes", "sum"))
    return scope.labelled(totals)


def _comovement(run: Run, scope: _Scope) -> pd.DataFrame:
    moves = scope.select(run.table("companions"), who="leader_id", other="follower_id")
    totals = moves.groupby(PAIR, as_index=False).agg(moves=("place", "size"))
    return scope.labelled(totals)


def _directives(run: Run, scope: _Scope) -> pd.DataFrame:
    directives = scope.select(run.table("directives"), who="sender_id", other="recipient_id")
    directives = directives.assign(accepted=directives.answer == "accepted")
    by_pair_and_kind = directives.groupby([*PAIR, "kind"], as_index=False)
    totals = by_pair_and_kind.agg(given=("accepted", "size"), accepted=("accepted", "sum"))
    return scope.labelled(totals)


def _milestones(run: Run, scope: _Scope) -> pd.DataFrame:
    """Everyone's milestones in order of time. `who` is the person's label, or their id if they have none."""
    milestones = run.table("milestones").drop(columns=["start_time", "end_time"])
    milestones.insert(1, "who", milestones.agent_id.map(scope.labels).fillna(milestones.agent_id))
    return milestones.sort_values("start_s", kind="stable", ignore_index=True)
