"""What passes between social life and a mind. The engine says what can be; a mind words and judges it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ..engine.place import Place
from .character import Character, Item
from .memory import Memory


class Meeting(NamedTuple):
    """`who` speaks first."""

    who: Character
    other: Character
    start_s: int
    end_s: int
    place: Place | None  # None in the street
    at: complex
    buying: bool = False

    def where(self, for_whom: Character | None = None) -> str:
        if not self.place:
            return "in the street"
        if for_whom and self.place.place_id == for_whom.person.home.place_id:
            return "at home"
        return "at my work" if for_whom and self.place in for_whom.person.shops else f"at {self.place.label}"


Telling = tuple[Character, Item]


class Talk(NamedTuple):
    lines: list[tuple[Character, str]]
    mind: str
    refused: bool = False
    told: Sequence[Telling] = ()
    feeling: int = 0
    recommended: bool = False  # the first speaker's liked place


class Option(NamedTuple):
    id: str
    text: str
    weight: float  # for the rule mind


class Choice(NamedTuple):
    who: Character
    time_s: int
    kind: str
    situation: str
    options: list[Option]


class Verdict(NamedTuple):
    option: int
    words: str
    mind: str
    note: str = ""


class Part(NamedTuple):
    start_s: int
    end_s: int
    what: str
    actions: tuple[str, ...] = ()


class Outline(NamedTuple):
    who: Character
    time_s: int
    reason: str
    parts: list[Part]


class SocialMind(Protocol):
    """Each method takes the cases of people who cannot affect each other, and answers in their order."""

    def talk(self, meetings: Sequence[tuple[Meeting, list[Telling]]]) -> list[Talk]:
        """With each meeting comes what could be told in it."""

    def choose(self, choices: Sequence[Choice]) -> list[Verdict]: ...

    def rate(self, fresh: Sequence[tuple[Character, list[Memory]]]) -> None:
        """Set the importance of new memories."""

    def reflect(self, people: Sequence[Character], time_s: int) -> list[list[Memory]]: ...

    def plan(self, outlines: Sequence[Outline]) -> list[tuple[list[Part], str]]:
        """The parts in the mind's own words, and which mind that was."""
