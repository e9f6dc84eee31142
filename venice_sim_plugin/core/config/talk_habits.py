"""What people talk about, and how news fares in the telling. talk.toml explains each entry."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from .entries import Entry
from .gaps import gaps_in
from .shapes import SENTENCES, TEXT_PAIRS
from .social_habits import LEANINGS, Occasion, Remembered, parse_remembered
from .status import Bond
from .thought_sentences import FACTS_OF_LIFE
from .who import WHO, Who, from_age, parse_ages, parse_who

THEIR = "their_"  # before the name of a fact, makes it the listener's
_OTHER_GAPS = ("other", "me", "subject", "when", "goods")
_GAPS = frozenset([*FACTS_OF_LIFE, *(THEIR + fact for fact in FACTS_OF_LIFE), *_OTHER_GAPS])
_TOPIC_KEYS = (
    "on",
    "towards",
    "opens",
    "memory",
    "about",
    "feeling",
    "sways",
    "weight",
    "say",
    "to_age",
    *WHO,
)
_NEWS_KEYS = ("halving_h", "stale_below", "remote", "garbles", "most_offered", "sight_m")
_GROWN_UP_FROM = 14  # a topic that names no age is for people of this age and above


class Sight(StrEnum):
    """What becomes news by itself when someone witnesses it."""

    QUARREL = "quarrel"
    SOLD_OUT = "sold_out"
    UNSERVED = "unserved"  # a shop with nobody in it
    SHUT_WAY = "shut_way"
    SHUT_FERRY = "shut_ferry"


class Newsworthy(NamedTuple):
    """How one kind of sight is told."""

    interest: float  # from 0 to 1, when it is fresh
    halving_h: float
    versions: list[str]  # as it was seen, and then as it grows in the telling


class Exchange(NamedTuple):
    """A remark and its reply."""

    remark: str
    reply: str
    gaps: frozenset[str]  # the names of those in either


class Topic(NamedTuple):
    """Some exchanges, and when they may be had. An empty condition is met by anything."""

    exchanges: list[Exchange]
    on: frozenset[str]  # occasions
    towards: frozenset[str]  # what the listener is to the speaker
    who: Who  # of the speaker
    to_whom: Who  # of the listener
    opens: str  # the business with which a customer or a caller begins; empty for a topic of chat
    memory: str  # the kind of the speaker's memory on which it draws, if it does
    about: str  # the kind of that memory's subject
    feeling: int | None  # and how it leans
    sways: bool  # whether the listener takes over that feeling
    weight: float


class Quarrels(NamedTuple):
    """How talk turns sour."""

    chance: float
    if_disliked: float  # multiplies it
    exchanges: list[Exchange]


@dataclass(frozen=True, kw_only=True)
class TalkHabits:
    """The contents of talk.toml. The defaults are those of release 0.1.0, in which news never faded."""

    halving_h: float = float("inf")  # of interest in a story's news
    stale_below: float = 0  # the interest at which news is dropped
    remote: float = 1  # multiplies the interest of news for a listener whom it does not touch
    garbles: float = 0  # the chance that a teller goes one version further
    most_offered: int | None = None  # pieces of news that one person may bring up in a talk
    sight_m: float = 0  # from how far a closure is seen
    sights: dict[str, Newsworthy] = field(default_factory=dict)
    quarrels: Quarrels | None = None
    topics: list[Topic] = field(default_factory=list)
    remembered: dict[str, Remembered] = field(default_factory=dict)


def parse_talk(file: Entry) -> TalkHabits:
    """Read talk.toml."""
    file.check_keys(("news", "witnessed", "quarrels", "remembered", "topic"))
    if not list(file):
        return TalkHabits()
    news = file.table("news", _NEWS_KEYS)
    witnessed = file.table("witnessed", tuple(Sight))
    quarrels = file.table("quarrels", ("chance", "if_disliked", "say"))
    return TalkHabits(
        halving_h=news.number("halving_h", 0.1),
        stale_below=news.number("stale_below", 0.001, 1),
        remote=news.number("remote", 0, 1),
        garbles=news.number("garbles", 0, 1),
        most_offered=news.whole("most_offered", 1, 100),
        sight_m=news.number("sight_m", 0, 1000),
        sights={sight: parse_newsworthy(witnessed.table(sight, Newsworthy._fields)) for sight in witnessed},
        quarrels=Quarrels(
            chance=quarrels.number("chance", 0, 1),
            if_disliked=quarrels.number("if_disliked", 0, 1000),
            exchanges=_parse_exchanges(quarrels, gaps=frozenset(["other", "me"])),
        ),
        topics=[_parse_topic(entry) for entry in file.tables("topic", _TOPIC_KEYS)],
        remembered=parse_remembered(file, ("quarrel", "opinion")),
    )


def parse_newsworthy(entry: Entry) -> Newsworthy:
    """Read the keys that say how something is told."""
    return Newsworthy(
        interest=entry.number("interest", 0, 1),
        halving_h=entry.number("halving_h", 0.1),
        versions=entry.get("versions", SENTENCES),
    )


def _parse_topic(entry: Entry) -> Topic:
    is_grown_up = ("age", from_age(_GROWN_UP_FROM))
    who = parse_who(entry)
    to_whom: Who = (is_grown_up,)
    if "to_age" in entry:
        to_whom = (("age", entry.parsed("to_age", parse_ages)),)
    memory = entry.text("memory", default="")
    unknown_without_memory = frozenset() if memory else {"subject", "when"}
    return Topic(
        exchanges=_parse_exchanges(entry, gaps=_GAPS - unknown_without_memory),
        on=entry.words("on", tuple(Occasion), default=""),
        towards=entry.words("towards", tuple(Bond), default=""),
        who=who if "age" in entry else (*who, is_grown_up),
        to_whom=to_whom,
        opens=entry.text("opens", default=""),
        memory=memory,
        about=entry.word("about", ("person", "place"), default="person") if memory else "",
        feeling=LEANINGS[entry.word("feeling", tuple(LEANINGS))] if "feeling" in entry else None,
        sways=entry.flag("sways", default=False),
        weight=entry.number("weight", 0.001, 1000, default=1),
    )


def _parse_exchanges(entry: Entry, gaps: frozenset[str]) -> list[Exchange]:
    exchanges = []
    for remark, reply in entry.get("say", TEXT_PAIRS):
        named = frozenset(gaps_in(remark) + gaps_in(reply))
        if unknown := named - gaps:
            raise entry.fault(f"'{remark}' or its reply has {{{min(unknown)}}}, which is not known there")
        exchanges.append(Exchange(remark, reply, named))
    if not exchanges:
        raise entry.fault("say needs at least one remark with its reply")
    return exchanges
