"""One piece of news, as it exists in a run."""

import math
from dataclasses import dataclass
from enum import StrEnum

from ..engine.place import Place
from .agent import SocialAgent
from .memory import Subject, SubjectKind


class NewsKind(StrEnum):
    """The sorts of news. The first four are named as a scenario's entries are."""

    NEWS = "news"  # something to know and to pass on, and no more
    GATHERING = "gathering"  # a party or the like; to hear of it is to be invited
    STATE = "state"  # a change in a place, such as a fire, which those who come by can see
    VOICE = "voice"  # an inner voice, which may send its hearer somewhere
    WITNESSED = "witnessed"  # something that came about in the run, such as a quarrel


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class NewsItem:
    """Something that people can come to know."""

    item_id: str  # its name, such as "the party"
    kind: NewsKind
    versions: tuple[str, ...]  # its true text, and then what that becomes in the telling
    place: Place | None
    start_s: int
    end_s: int  # of a voice: less `start_s`, how long its hearer stays. Of plain news it is only recorded
    holders: tuple[SocialAgent, ...] = ()  # those who have it without being told; of a gathering, its hosts
    own_words: str = ""  # in which they tell it, if not as its text
    concerns: tuple[SocialAgent, ...] = ()  # those whom it is about
    interest: float = 1  # when it is fresh
    halving_s: float = math.inf
    closes: bool = False  # whether it closes its place
    is_worth_seeing: bool = True  # of a state: whether some who learn of it go and look
    lets_down: bool = False  # whether it warns customers off its place
    may_be_told: bool = True

    @property
    def text(self) -> str:
        """What is the case."""
        return self.versions[0]

    def text_for(self, agent: SocialAgent) -> str:
        """Return it as one of its knowers has it."""
        return self.versions[agent.inner.news[self].version]

    def subject_for(self, agent: SocialAgent) -> Subject:
        """Return it as the subject of a memory of one of its knowers."""
        return Subject(SubjectKind.NEWS, self.item_id, self.text_for(agent))

    def is_known_to(self, agent: SocialAgent) -> bool:
        """Return whether this agent has learnt it."""
        return self in agent.inner.news

    def is_hosted_by(self, agent: SocialAgent) -> bool:
        """Return whether it is a gathering, and this agent one of its hosts."""
        return self.kind == NewsKind.GATHERING and agent in self.holders

    def is_over(self, time_s: int) -> bool:
        """Return whether it is a gathering or a state that has ended."""
        return self.end_s <= time_s and self.kind in (NewsKind.GATHERING, NewsKind.STATE)

    def interest_at(self, time_s: int) -> float:
        """Return how much it interests people by then, from 0 to 1. Unfading news ends when it is over."""
        if self.halving_s == math.inf:
            return 0 if self.is_over(time_s) else self.interest
        return float(self.interest * 0.5 ** (max(0, time_s - self.start_s) / self.halving_s))
