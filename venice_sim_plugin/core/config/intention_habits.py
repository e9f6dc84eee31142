"""What people resolve to do with their free time. intentions.toml explains each entry."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ..base.text import DAY_MIN
from .customs import HOUSEWORK
from .entries import Entry
from .social_habits import Remembered, parse_remembered
from .trades_and_places import KINDS
from .vocabulary import Activity

_TABLES = ("day", "wishes", "errands", "voice", "remembered")
_DAY_KEYS = ("intentions", "over", "near_m", "way_min", "across_sexes", "pleasant_kinds")
_ERRAND_KEYS = ("tries_elsewhere", "shuns", "shuns_days", "within_m")


class Urge(StrEnum):
    """Where a wish comes from."""

    WANT = "want"  # goods that could not be had
    SIGHT = "sight"  # something that happened at a place
    AMENDS = "amends"  # a quarrel
    FRIEND = "friend"  # a reflection on a person
    HAUNT = "haunt"  # a reflection on a place
    LIKED = "liked"  # a good memory of a place
    COMPANY = "company"  # the need for it
    HOST = "host"  # a gathering to which they must invite people
    OWN = "own"  # a language mind's idea


class WishHabits(NamedTuple):
    """How people act on one urge."""

    chance: float  # on a day with time for it
    seconds: int  # how long they stay
    doing: str  # what the map says
    reason: str  # in their own words


class ErrandHabits(NamedTuple):
    """What customers do about a shop that has let them down."""

    tries_elsewhere: float  # the chance of going straight on to another
    shuns: float  # the chance of taking a later errand to another
    shuns_days: int
    within_m: float  # of the first shop


@dataclass(frozen=True, kw_only=True)
class IntentionHabits:
    """The contents of intentions.toml. The defaults give release 0.1.0's one call a day, on a friend."""

    a_day: int = 1  # the most intentions
    over: frozenset[str] = frozenset([Activity.FREE_TIME])  # the time that they may take
    near_m: float = 600  # the furthest that anyone goes, in a straight line
    way_s: int = 15 * 60  # allowed for the way there, and again for the way on
    across_sexes: bool = True  # whether men and women call on each other
    pleasant_kinds: frozenset[str] = frozenset()  # of place, to which people go back for pleasure
    # Whether the day is filled freely: at any free moment, with the way checked, and from all the `wishes`.
    is_free: bool = False
    wishes: dict[str, WishHabits] = field(default_factory=dict)
    errands: ErrandHabits | None = None
    voice_words: dict[str, str] = field(default_factory=dict)  # each with the place for which it stands
    remembered: dict[str, Remembered] = field(default_factory=dict)


def parse_intentions(file: Entry) -> IntentionHabits:
    """Read intentions.toml."""
    file.check_keys(_TABLES)
    if not list(file):
        return IntentionHabits()
    day = file.table("day", _DAY_KEYS)
    wishes = file.table("wishes", [urge for urge in Urge if urge not in (Urge.FRIEND, Urge.HOST)])
    errands = file.table("errands", _ERRAND_KEYS)
    voice = file.table("voice")
    return IntentionHabits(
        a_day=day.whole("intentions", 0, 6),
        over=day.words("over", (Activity.FREE_TIME, Activity.HOME, HOUSEWORK)),
        near_m=day.number("near_m", 0, 10_000),
        way_s=60 * day.whole("way_min", 1, 120),
        across_sexes=day.flag("across_sexes"),
        pleasant_kinds=day.words("pleasant_kinds", KINDS),
        is_free=True,
        wishes={
            urge: _parse_wish(wishes.table(urge, ("chance", "minutes", "doing", "reason"))) for urge in wishes
        },
        errands=ErrandHabits(
            tries_elsewhere=errands.number("tries_elsewhere", 0, 1),
            shuns=errands.number("shuns", 0, 1),
            shuns_days=errands.whole("shuns_days", 0, 1000),
            within_m=errands.number("within_m", 0, 10_000),
        ),
        voice_words={word: voice.text(word) for word in voice},
        remembered=parse_remembered(file, ("unserved", "not_in")),
    )


def _parse_wish(entry: Entry) -> WishHabits:
    return WishHabits(
        chance=entry.number("chance", 0, 1, default=0),
        seconds=60 * entry.whole("minutes", 5, DAY_MIN, default=20),
        doing=entry.text("doing"),
        reason=entry.text("reason", default=""),
    )
