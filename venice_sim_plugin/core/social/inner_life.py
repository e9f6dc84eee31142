"""What one agent carries in their head: memories, feelings, acquaintances, news and intentions."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from ..config.customs import Custom
from ..engine.place import Place
from .memory import GOOD, Memory, MemoryKind, SubjectKind, best, scores

if TYPE_CHECKING:
    from .agent import SocialAgent
    from .news_item import NewsItem
    from .wishes import Wish

_REFLECTION_WEIGHT = 3  # a reflection sways an attitude as much as this many other memories


class HowPlaceKnown(StrEnum):
    """How an agent came to know a place."""

    FROM_THE_START = "from the start"
    WALKED_BY = "walked by"
    VISITED = "visited"
    HEARD_OF = "heard of"


class HowAcquainted(StrEnum):
    """How two agents came to know each other."""

    HOUSEHOLD = "household"
    WORK = "work"
    NEIGHBOURS = "neighbours"
    TRADE = "trade"
    EPISODE = "episode"
    TALKED = "talked"


@dataclass(eq=False, repr=False, slots=True, kw_only=True)
class Learnt:
    """How one agent knows one piece of news."""

    time_s: int
    how: MemoryKind
    version: int  # its position among the item's versions
    memory: Memory | None = None  # of learning it; None with memory switched off
    # Those whom they have told it or heard it from, and so need not tell.
    shared_with: list[SocialAgent] = field(default_factory=list)


@dataclass(eq=False, repr=False, slots=True)  # a repr would follow every acquaintance
class InnerLife:
    """What one agent remembers, whom and which places they know, and what they mean to do."""

    memories: list[Memory] = field(default_factory=list)  # the memory stream, oldest first
    memories_made: int = 0  # with those that are forgotten
    importance_since_reflection: int = 0  # summed over the memories stored since they last reflected
    # By a subject's id: the sum of the feelings in their memories of it.
    attitudes: dict[str, int] = field(default_factory=dict)
    known_place_ids: set[str] = field(default_factory=set)
    liked_place: Place | None = None  # the last one that pleased them
    acquaintances: dict[SocialAgent, str] = field(default_factory=dict)  # each with how they came to be so
    # By agent id: the reflection that made each a friend. The latest comes last.
    friends: dict[str, Memory] = field(default_factory=dict)
    news: dict[NewsItem, Learnt] = field(default_factory=dict)  # in the order in which they learnt it

    # The shops that have lately let them down, or of which they have heard so, each with that memory.
    let_down_at: dict[Place, Memory] = field(default_factory=dict)
    wants: list[Wish] = field(default_factory=list)  # for the goods that they could not get today
    calls: dict[Custom, Wish] = field(default_factory=dict)  # today's, by the custom of each appointment

    def store(self, memory: Memory) -> None:
        """Number a memory, add it to the stream, and let it sway their attitude to its subject."""
        self.memories.append(memory)
        self.memories_made += 1
        memory.number = self.memories_made
        memory.recalled_s = memory.time_s

        is_reflection = memory.kind == MemoryKind.REFLECTION
        if not is_reflection and memory.kind != MemoryKind.SELF:
            self.importance_since_reflection += memory.importance
        subject = memory.about
        if subject is None:
            return
        if memory.feeling:
            weight = _REFLECTION_WEIGHT if is_reflection else 1
            self.attitudes[subject.id] = self.attitudes.get(subject.id, 0) + memory.feeling * weight
        if is_reflection and subject.kind == SubjectKind.PERSON:
            # The latest reflection on someone decides whether they are a friend.
            self.friends.pop(subject.id, None)
            if memory.feeling == GOOD:
                self.friends[subject.id] = memory

    def forget(self, keeps: int, now_s: int, decay: float) -> None:
        """Keep what they know of themselves, and so many other memories: the most recent and important.

        A feeling about someone or somewhere goes with the last memory of them.
        """
        others = [memory for memory in self.memories if memory.kind != MemoryKind.SELF]
        if len(others) <= keeps:
            return
        no_relevance = [0] * len(others)
        kept = {others[index].number for index in best(scores(others, no_relevance, now_s, decay), keeps)}
        self.memories = [
            memory for memory in self.memories if memory.number in kept or memory.kind == MemoryKind.SELF
        ]
        subject_ids = {memory.about.id for memory in self.memories if memory.about}
        self.attitudes = {id_: attitude for id_, attitude in self.attitudes.items() if id_ in subject_ids}
        self.friends = {id_: reflection for id_, reflection in self.friends.items() if id_ in subject_ids}

    def feelings_about(self, subject_id: str) -> list[Memory]:
        """Return the memories from which their attitude to someone or somewhere comes."""
        if subject_id not in self.attitudes:
            return []
        return [
            memory
            for memory in self.memories
            if memory.feeling and memory.about and memory.about.id == subject_id
        ]

    def dislikes(self, other: SocialAgent) -> bool:
        """Return whether their bad memories of someone outweigh the good."""
        return self.attitudes.get(other.agent_id, 0) < 0
