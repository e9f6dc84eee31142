"""Finds what one person might say to another, from talk.toml and the speaker's memories."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from ..base.text import DAY_S
from ..config.gaps import filled
from ..config.status import Bond
from ..config.talk_habits import THEIR, Exchange, Topic
from ..engine.census import Census
from ..engine.person import Person
from .agent import SocialAgent
from .memory import Memory, SubjectKind
from .mind import Meeting

_LATEST = 30  # memories, on which talk draws
_FRESH_S = 2 * DAY_S
_MOST_RETOLD = 2  # times that one memory is brought up
_MOST_TRIES = 6  # at finding an exchange whose facts are known


class Remark(NamedTuple):
    """An exchange with its gaps filled, and the memory that it shares, if it sways the listener."""

    remark: str
    reply: str
    swaying: Memory | None


class Topics:
    """The topics of talk.toml, sorted by who may raise them with whom."""

    def __init__(self, topics: list[Topic], people: Sequence[Person]) -> None:
        self._topics = topics
        census = Census(people)
        # People who meet the same conditions are of one sort. It is found by their rank.
        conditions = list(dict.fromkeys(who for topic in topics for who in (topic.who, topic.to_whom)))
        meets = np.array([census.meet(who) for who in conditions]).reshape(len(conditions), len(people))
        self._sorts, sort_of_rank = np.unique(meets.T, axis=0, return_inverse=True)
        self._sort_of_rank = sort_of_rank.ravel().tolist()
        self._column_of = {who: column for column, who in enumerate(conditions)}
        self._fitting = cache(self._find_fitting)

    def _find_fitting(
        self, speaker: int, listener: int, occasion: str, bond: Bond, opens: str
    ) -> list[Topic]:
        """Return the topics for a speaker and a listener of these sorts."""
        return [
            topic
            for topic in self._topics
            if topic.opens == opens
            and (not topic.on or occasion in topic.on)
            and (not topic.towards or bond in topic.towards)
            and self._sorts[speaker, self._column_of[topic.who]]
            and self._sorts[listener, self._column_of[topic.to_whom]]
        ]

    def draw(
        self,
        meeting: Meeting,
        speaker: SocialAgent,
        bond: Bond,
        address: Callable[[SocialAgent], str],
        draws: Random,
        *,
        opens: str = "",
        said: set[Exchange],
    ) -> Remark | None:
        """Draw something for one of the two to say, and add its topic's exchanges to those `said`.

        `address` gives what either calls the other. With `opens`, it is the business that they have come on.
        """
        if not self._topics:
            return None
        listener = meeting.other_than(speaker)
        sorts = (self._sort_of_rank[speaker.rank], self._sort_of_rank[listener.rank])
        topics = self._fitting(*sorts, meeting.occasion, bond, opens)
        memories = {} if opens else _worth_sharing(speaker, listener, meeting)
        topics = [
            topic
            for topic in topics
            if not topic.memory or (topic.memory, topic.about, topic.feeling) in memories
        ]
        if not topics:
            return None

        for topic in draws.choices(topics, [topic.weight for topic in topics], k=_MOST_TRIES):
            exchange = topic.exchanges[int(draws.random() * len(topic.exchanges))]
            if exchange in said:
                continue
            memory = memories.get((topic.memory, topic.about, topic.feeling))
            words = {gap: _word_for(gap, meeting, speaker, memory, address) for gap in exchange.gaps}
            if all(words.values()):
                said.update(topic.exchanges)
                if memory:
                    memory.retold += 1
                remark, reply = (
                    _as_sentence(filled(text, words)) for text in (exchange.remark, exchange.reply)
                )
                return Remark(remark, reply, memory if topic.sways else None)
        return None


def _worth_sharing(
    speaker: SocialAgent, listener: SocialAgent, meeting: Meeting
) -> dict[tuple[str, str, int | None], Memory]:
    """Return the latest memory of each kind, subject and feeling that would mean something to the listener.

    It is of another place than this, or of someone else whom the listener knows, outside their own house.
    """
    here = meeting.place.place_id if meeting.place else ""
    memories: dict[tuple[str, str, int | None], Memory] = {}
    known_ids = None
    for memory in speaker.inner.memories[-_LATEST:]:
        subject = memory.about
        if subject is None or memory.retold >= _MOST_RETOLD or memory.time_s < meeting.start_s - _FRESH_S:
            continue
        if subject.kind == SubjectKind.PERSON:
            if known_ids is None:
                known_ids = listener.ids_known_abroad()
            if subject.id not in known_ids or subject.id in speaker.household_ids:
                continue
        elif subject.id == here:
            continue
        memories[memory.kind, subject.kind, memory.feeling] = memory
        memories[memory.kind, subject.kind, None] = memory
    return memories


def _word_for(
    gap: str,
    meeting: Meeting,
    speaker: SocialAgent,
    memory: Memory | None,
    address: Callable[[SocialAgent], str],
) -> str:
    """Return what fills a gap; nothing if it is not known."""
    listener = meeting.other_than(speaker)
    if gap == "other":
        return address(speaker)
    if gap == "me":
        return address(listener)
    if gap == "goods":
        return meeting.business if meeting.buying else ""
    if memory and memory.about and gap == "subject":
        return memory.about.label
    if memory and gap == "when":
        days_ago = meeting.start_s // DAY_S - memory.time_s // DAY_S
        return ("today", "yesterday", "the other day")[min(days_ago, 2)]
    if gap.startswith(THEIR):
        known_facts = listener.person.background.facts if meeting.are_acquainted else {}
        return known_facts.get(gap.removeprefix(THEIR), "")
    return speaker.person.background.facts.get(gap, "")


def _as_sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
