"""One piece of news, as it exists in a run."""

from dataclasses import dataclass
from enum import StrEnum

from ..engine.place import Place
from .agent import SocialAgent
from .memory import Subject, SubjectKind


class NewsKind(StrEnum):
    """The four sorts of news, named as a scenario's entries are."""

    NEWS = "news"  # something to know and to pass on, and no more
    GATHERING = "gathering"  # a party or the like; to hear of it is to be invited
    STATE = "state"  # a change in a place, such as a fire, which those who come by can see
    VOICE = "voice"  # an inner voice, which may send its hearer somewhere


@dataclass(frozen=True, eq=False, kw_only=True)
class NewsItem:
    """A scenario's `NewsSpec`, with the agents and the place that it names looked up."""

    item_id: str  # its name in the scenario, such as "the party"
    kind: NewsKind
    text: str
    holders: tuple[SocialAgent, ...]  # those who have it without being told; of a gathering, its hosts
    place: Place | None
    start_s: int
    end_s: int  # of a voice: less `start_s`, how long its hearer stays. Of plain news it is only recorded
    closes: bool  # whether it closes its place
    may_be_told: bool

    @property
    def subject(self) -> Subject:
        """This news as the subject of a memory."""
        return Subject(SubjectKind.NEWS, self.item_id, self.text)

    def is_known_to(self, agent: SocialAgent) -> bool:
        """Return whether this agent has learnt it."""
        return self.item_id in agent.inner.learnt_s

    def is_hosted_by(self, agent: SocialAgent) -> bool:
        """Return whether it is a gathering, and this agent one of its hosts."""
        return self.kind == NewsKind.GATHERING and agent in self.holders

    def is_over(self, time_s: int) -> bool:
        """Return whether it is a gathering or a state that has ended. Other news never goes stale."""
        return self.kind in (NewsKind.GATHERING, NewsKind.STATE) and self.end_s <= time_s
