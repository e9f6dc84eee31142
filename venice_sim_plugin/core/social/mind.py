"""What passes between social life and a mind. Social life says what can be; a mind words and judges it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from ..config.social_habits import Occasion
from ..engine.place import Place
from .agent import SocialAgent
from .memory import NEUTRAL, Memory, Subject
from .news_item import NewsItem
from .presence import SpotStay

# The ids of the answers to an invitation or a request. They also name lists of sentences in the assumptions.
YES = "yes"
NO = "no"
LATER = "later"
CARRY_ON = "carry on"  # the id of not reacting

QUESTIONS_IN_A_REFLECTION = 3  # at most, each time that an agent reflects; each may bring one insight


class Meeting(NamedTuple):
    """Two agents who are together, and may fall into talk."""

    speaker: SocialAgent  # who speaks first
    listener: SocialAgent  # who is spoken to, and may refuse
    start_s: int
    end_s: int  # at the latest
    place: Place | None  # None in the street
    at: complex  # the point at which they meet
    occasion: Occasion = Occasion.PLACE
    where_words: str = ""  # that say where they are, if the occasion has its own
    buying: bool = False  # whether the speaker is a customer, and the listener keeps the shop
    business: str = ""  # the goods that a customer has come for, or the urge that has brought a caller
    stays: tuple[SpotStay, ...] = ()  # those of the two, if the talk may outlast its window

    @property
    def is_sought(self) -> bool:
        """Whether the speaker has come for the listener, as a customer or a caller."""
        return self.buying or self.occasion == Occasion.CALL

    @property
    def are_acquainted(self) -> bool:
        """Whether the two know each other."""
        return self.listener in self.speaker.inner.acquaintances

    @property
    def sociability(self) -> float:
        """The sociability of the pair, which is the geometric mean of their own."""
        return (self.speaker.sociability * self.listener.sociability) ** 0.5

    def other_than(self, agent: SocialAgent) -> SocialAgent:
        """Given one of the two, return the other."""
        return self.listener if agent is self.speaker else self.speaker


class Telling(NamedTuple):
    """A piece of news, with the one of a meeting's two agents who tells it."""

    teller: SocialAgent
    item: NewsItem
    version: int  # its position among the item's versions
    interest: float  # to the hearer, from 0 to 1

    @property
    def text(self) -> str:
        """What is told."""
        return self.item.versions[self.version]


class Opinion(NamedTuple):
    """What one of a meeting's two agents has said for or against a place or a third person."""

    holder: SocialAgent
    subject: Subject
    feeling: int


class TalkCase(NamedTuple):
    """A meeting for which a mind is to write the talk, with all that could be told in it."""

    meeting: Meeting
    tellable: list[Telling]
    where: str  # as an onlooker would say it


class Line(NamedTuple):
    """What one agent says in one turn of a conversation."""

    speaker: SocialAgent
    words: str


class Talk(NamedTuple):
    """A mind's account of one conversation."""

    lines: list[Line]
    mind: str  # which wrote it
    refused: bool = False  # whether the listener would not talk
    told: Sequence[Telling] = ()
    feeling: int = NEUTRAL  # which it leaves in both
    opinions: Sequence[Opinion] = ()  # rules only


class ChoiceKind(StrEnum):
    """What a choice is about, as the column `kind` of the table `decisions` says it."""

    INVITATION = "invitation"  # whether to come to a gathering, or to go along with someone
    REQUEST = "request"  # whether to do what someone in an episode asks
    REACTION = "reaction"  # whether to go somewhere because of news
    PLAN = "plan"  # what to do with the day's free time
    ERRAND = "errand"  # whether to take an errand to another shop


class Alternative(NamedTuple):
    """One of the things between which an agent chooses."""

    id: str  # which the run records
    text: str  # which a language model is shown
    weight: float  # the rule mind picks in proportion to this
    words: Sequence[str] = ()  # of which the rule mind then says one
    because: Sequence[Memory] = ()  # the memories that speak for it


class Choice(NamedTuple):
    """A choice that one agent must make."""

    agent: SocialAgent
    time_s: int
    kind: ChoiceKind
    situation: str  # a sentence addressed to the agent
    alternatives: list[Alternative]
    because: Sequence[Memory | None] = ()  # the memories that raise it


class Decision(NamedTuple):
    """A mind's answer to a `Choice`."""

    chosen: Alternative
    words: str  # what the agent says or thinks; may be empty
    mind: str  # which decided
    note: str = ""  # anything that went wrong
    recalled: Sequence[Memory] = ()  # the memories that a language model was shown


class FreeDay(NamedTuple):
    """A day's free time, for a mind to fill with intentions of its own."""

    agent: SocialAgent
    time_s: int  # its midnight
    free: list[tuple[int, int]]  # the start and end of each stretch
    targets: dict[SocialAgent | Place, str]  # on whom they could call and where they could go, each in words
    most: int  # intentions


class Proposed(NamedTuple):
    """An intention of a mind's own, which the engine has yet to check."""

    target: SocialAgent | Place
    time_s: int
    why: str
    because: tuple[Memory, ...]


class DayPart(NamedTuple):
    """A stretch of a planned day that is given to one thing."""

    start_s: int
    end_s: int
    what: str  # such as "keeping shop"
    actions: tuple[str, ...] = ()  # the small things done meanwhile, such as "sweep the floor"


class DayOutline(NamedTuple):
    """The rest of an agent's day as their agenda has it, for a mind to put into words."""

    agent: SocialAgent
    time_s: int
    reason: str  # what is on their mind as they plan; may be empty
    parts: list[DayPart]


class DayPlan(NamedTuple):
    """The parts of a `DayOutline` in a mind's own words."""

    parts: list[DayPart]
    mind: str  # which worded them


class SocialMind(Protocol):
    """Whatever words and judges social life. Detours are chosen by the engine's `Mind`.

    Each method takes many cases that cannot affect each other, so that a language model can be asked them
    all at once, and answers in their order.
    """

    def talk(self, cases: Sequence[TalkCase]) -> list[Talk]:
        """Write each meeting's conversation, and say what came of it."""

    def choose(self, choices: Sequence[Choice]) -> list[Decision]:
        """Pick one alternative of each choice."""

    def propose(self, days: Sequence[FreeDay]) -> list[list[Proposed] | None]:
        """Say what each agent means to do with their free time, or leave it to the rules with None."""

    def rate(self, new_memories: Mapping[SocialAgent, list[Memory]]) -> None:
        """Set the importance of memories that are about to be stored."""

    def reflect(self, agents: Sequence[SocialAgent], time_s: int) -> list[list[Memory]]:
        """Return the reflections that each agent draws from their memories."""

    def plan(self, outlines: Sequence[DayOutline]) -> list[DayPlan]:
        """Put each outline into words. The times of its parts stay as they are."""
