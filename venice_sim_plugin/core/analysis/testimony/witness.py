"""The person who is interviewed: what they have to go on, and how their statements are put together."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ...base.text import DAY_S, clock
from ...config.gaps import filled
from ...config.interview_wording import InterviewWording
from ...runfile.reading import Run
from ...social.standing import name_abroad
from ..rows import Row, other_of_pair, rows_with
from ..times_in_words import Span, when_in_words

MOST_NAMED = 3  # of people, places or pieces of news in one answer
NOTABLE_FROM = 5  # the importance of a memory that is out of the ordinary
_MOST_STEPS = 8  # of a day


class Statement(NamedTuple):
    """Some sentences, and the memories on which they rest."""

    text: str
    memories: tuple[Row, ...] = ()


class Witness:
    """One person's knowledge at one second of a run, and the sentences in which they give it."""

    def __init__(self, run: Run, person: Row, now_s: int, wording: InterviewWording) -> None:
        self.run = run
        self.person = person
        self.agent_id = person["agent_id"]
        self.now_s = now_s
        self.wording = wording
        self.memories = self.own_rows("memories", "time_s")

    def own_rows(self, table: str, time_column: str, id_column: str = "agent_id") -> list[Row]:
        """Their rows of a table until now, in order of time."""
        where = f"{id_column} = ? AND {time_column} <= ? ORDER BY {time_column}, fid"
        return self.run.rows(table, where, self.agent_id, self.now_s)

    def say(self, sentence: str, memories: Iterable[Row] = (), **blanks: str) -> Statement:
        """One of the sentences under [says], with its blanks filled."""
        return Statement(filled(self.wording.says[sentence], blanks), tuple(memories))

    def when(self, time_s: int) -> str:
        """An earlier time, as they would put it now."""
        return when_in_words(time_s, self.now_s)

    def of_kind(self, *kinds: str, span: Span | None = None) -> list[Row]:
        """Their memories of some kinds, the oldest first."""
        return within([memory for memory in self.memories if memory["kind"] in kinds], "time_s", span)

    def dated(self, memories: list[Row]) -> Statement:
        """Quote memories, each with its time."""
        sentences = [f"{memory['text']} ({self.when(memory['time_s'])})" for memory in memories]
        return Statement(" ".join(sentences), tuple(memories))

    @cached_property
    def acquaintances(self) -> dict[str, Row]:
        """Those whom they know, by id, each with the name by which they are `known_as`."""
        ties = self.run.rows(
            "acquaintances", "?1 IN (agent_a, agent_b) AND time_s <= ?2", self.agent_id, self.now_s
        )
        return self.people([other_of_pair(tie, self.agent_id) for tie in ties])

    def people(self, agent_ids: list[str]) -> dict[str, Row]:
        """Some people by id, each with the name by which they are `known_as`."""
        people = rows_with(self.run, "agents", "agent_id", agent_ids)
        household = self.person.get("household_id")
        for other in people:
            is_at_home = household and other.get("household_id") == household
            other["known_as"] = (
                other["name"].partition(" (invented)")[0] if is_at_home else name_abroad(other["name"])
            )
        return {other["agent_id"]: other for other in people}

    def name_of(self, agent_id: str) -> str:
        """What they call someone."""
        return str(self.people([agent_id])[agent_id]["known_as"])


def joined(statements: Iterable[Statement]) -> Statement:
    """Several statements as one."""
    said = [statement for statement in statements if statement.text]
    memories = tuple(memory for statement in said for memory in statement.memories)
    return Statement(" ".join(statement.text for statement in said), memories)


def quoted(memories: list[Row]) -> Statement:
    """Memories in their own words."""
    return Statement(" ".join(memory["text"] for memory in memories), tuple(memories))


def within(rows: list[Row], column: str, span: Span | None) -> list[Row]:
    """The rows whose time is in a span, or all if there is none."""
    return [row for row in rows if span is None or span.start_s <= row[column] < span.end_s]


def in_order(steps: list[tuple[int | None, str]]) -> str:
    """Doings one after another, each with its start unless it was under way already."""
    phrases = []
    for doing, alike in groupby(steps, key=lambda step: step[1]):
        start_s, _ = next(alike)
        since = "" if start_s is None else f"from {clock(start_s % DAY_S // 60)} "
        phrases.append(since + first_person(doing))
    return "; ".join(phrases[:_MOST_STEPS] + (["and so on"] if len(phrases) > _MOST_STEPS else []))


def first_person(doing: str) -> str:
    """A doing of the run file, as its doer would say it."""
    return doing.replace("themselves", "myself").replace("free time", "free")


def weightiest_first(memories: list[Row]) -> list[Row]:
    """Memories by importance, and then the latest first."""
    return sorted(memories, key=lambda memory: (memory["importance"], memory["memory_id"]), reverse=True)
