"""The assumptions behind social life. social.toml explains each entry."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ..base.text import DAY_MIN, minutes
from .entries import Entry
from .shapes import SENTENCES, TEXT
from .who import OLDEST

LEANINGS = {"good": 1, "even": 0, "bad": -1}  # the feeling that each word of [insights] stands for
# The least and the most by which memories can multiply a place's appeal.
LEAST_APPEAL = 0.1
MOST_APPEAL = 3

_TABLES = (
    "memory",
    "remembered",
    "meeting",
    "ties",
    "opens",
    "occasions",
    "chances",
    "appeal",
    "sociability",
    "says",
    "insights",
    "grounds",
    "visits",
    "actions",
)
# fmt: off
_MEMORY_KEYS = (
    "decay", "reflect_after", "reflect_on", "recalled", "common", "negations", "bedtime", "bedtime_after",
    "habit_from", "afresh", "describes_places", "keeps", "from_age",
)
_MEETING_KEYS = (
    "neighbours_m", "known_m", "shop_front_m", "again_min", "rest_min", "turn_min", "alert_share", "lane_m",
    "after_worship_min", "after_mass_min",
)
_KINDS_OF_MEMORY = (
    "home", "work", "visit", "saw", "stranger", "met", "talk", "rebuffed", "refused", "bought", "sold",
    "recommended", "knew", "heard", "seen", "voice", "accepted", "declined", "turned_down", "resolved",
    "attended", "did", "gave_up", "plan", "reflection",
)
_KINDS_OF_LINE = (
    "introduction", "introduced", "nameless", "greeting", "reply", "refusal", "custom", "serving",
    "small_talk", "agreement", "recommendation", "news", "surprise", "stale", "invitation", "request",
    "yes", "no",
)
_OPTIONAL_LINES = ("thanks", "invitation_passed_on")
_LINES_NO_LONGER_SAID = ("ignorance", "instead")  # which the files of release 0.1.0 have
# fmt: on
_CHANCES = ("refuses", "tells", "recommends", "warms", "accepts", "clash", "calls", "looks")
_WHERE_PEOPLE_MEET = ("place", "street")
_SUBJECTS_OF_INSIGHT = ("person", "place", "news")
OWN_PEOPLE = "own"  # a further subject of insight: someone of one's own household or workplace
HEARSAY = "hearsay"  # and anyone or anywhere known only from what others say
_REQUIRED_ACTIONS = ("home", "shop", "work", "free", "visit")  # any others are categories of trade

_MOST_COUNT = 10**6
_MOST_M = 1000
_MOST_MIN = 10**5


class Occasion(StrEnum):
    """How two people come to be together."""

    PLACE = "place"  # anywhere that no other occasion fits
    STREET = "street"  # in passing
    HOME = "home"
    TABLE = "table"
    WORK = "work"
    COUNTER = "counter"  # one buys from the other
    LANE = "lane"  # each is at their own door
    STAIRS = "stairs"  # two households or shops share a door
    CHURCH = "church"  # after worship
    WALK = "walk"  # side by side
    CALL = "call"  # one has come to see the other


class OccasionHabits(NamedTuple):
    """How people talk on one kind of occasion."""

    opens: list[float]  # the chance of falling into talk: as strangers, and as acquaintances
    again_s: int  # before the same two notice each other anew
    length_s: tuple[int, int] | None  # the least and the most; with None, a talk ends with its window
    where: str  # how a memory says it; if empty, the place is named


class Ties(NamedTuple):
    """Who knows whom from the start, besides neighbours."""

    household: bool
    work: bool
    trade: int  # how many of the nearest of one's own trade
    episode: bool  # whether all who have a role in one do


class Remembered(NamedTuple):
    """How one kind of happening is remembered."""

    importance: int  # from 1 to 10
    text: str  # a sentence with gaps


@dataclass(frozen=True, eq=False, kw_only=True)
class SocialHabits:
    """The constants, chances and sentences of social life.

    An entry that a file of release 0.1.0 lacks takes the value that gives that release's behaviour.
    """

    # Memory
    decay: float  # multiplies a memory's recency for each hour since it was last recalled
    reflect_after: int  # the summed importance of new memories at which someone reflects
    reflect_on: int  # how many of the latest memories they then consider
    recalled: int  # how many memories are recalled for one question
    bedtime_s: int | None  # the time of day at which people also reflect, if there is one
    bedtime_after: int  # the summed importance that this takes
    habit_from: int  # how many memories a conclusion takes that leans neither way
    afresh: bool  # whether reflection keeps to what is new, and to subjects of different sorts
    describes_places: bool  # whether a place of the register is named by its keeper, and not by its label
    keeps: int  # how many memories someone keeps overnight; 0 for all
    from_age: int  # younger children have no inner life
    common: frozenset[str]  # words that are left out when two texts are compared
    negations: frozenset[str]  # an inner voice with one of these words sends nobody anywhere
    remembered: dict[str, Remembered]  # by kind of memory

    # Meeting
    neighbours_m: float  # people whose doors are this near know each other from the start
    known_m: float  # and they know the places that are this near to their doors
    shop_front_m: float  # a keeper whose door is this near to the street sees who passes
    rest_s: int  # between two conversations of one person
    turn_s: int  # how often those at one spot turn to each other; 0 for every window
    alert_share: float  # of walks, on which others are met
    lane_m: float  # the furthest that anyone talks across a street
    after_worship_s: int
    ties: Ties
    occasions: dict[str, OccasionHabits]  # always PLACE and STREET, and any others that the file names

    # The rule mind
    chances: dict[str, float]
    unknown: float  # multiplies the weight of a detour to a place that the person does not know
    step: float  # how much each good memory of a place adds to that weight, as a share
    sociability: dict[str, float]  # by archetype
    says: dict[str, list[str]]  # the sentences for each kind of line in a conversation
    insights: dict[tuple[str, int], list[str]]  # those for reflections, by their subject and feeling
    grounds: dict[str, str]  # the sentence with which a reflection ends, by the kind of its latest evidence
    verdicts: dict[int, str]  # the sentence with which the memory of a visit ends, by its feeling
    actions: dict[str, list[str]]  # the small actions of a plan, by where one is or by category of trade


def parse_social_habits(file: Entry) -> SocialHabits:
    """Read social.toml."""
    file.check_keys(_TABLES)
    memory = file.table("memory", _MEMORY_KEYS)
    meeting = file.table("meeting", _MEETING_KEYS)
    after_worship = "after_mass_min" if "after_mass_min" in meeting else "after_worship_min"  # two names
    ties = file.table("ties", Ties._fields, default={})
    visits = file.table("visits", ("good", "bad"), default={})
    grounds = file.table("grounds", default={})
    chances = file.table("chances", _CHANCES)
    appeal = file.table("appeal", ("unknown", "step"))
    sociability = file.table_or_blank("sociability")
    says = file.table("says", (*_KINDS_OF_LINE, *_OPTIONAL_LINES, *_LINES_NO_LONGER_SAID))
    actions = file.table("actions")
    return SocialHabits(
        decay=memory.number("decay", 0, 1),
        reflect_after=memory.truncated("reflect_after", 1, _MOST_COUNT),
        reflect_on=memory.truncated("reflect_on", 1, _MOST_COUNT),
        recalled=memory.truncated("recalled", 1, _MOST_COUNT),
        bedtime_s=60 * memory.parsed("bedtime", minutes) if "bedtime" in memory else None,
        bedtime_after=memory.whole("bedtime_after", 1, _MOST_COUNT, default=1),
        habit_from=memory.whole("habit_from", 1, _MOST_COUNT, default=1),
        afresh=memory.flag("afresh", default=False),
        describes_places=memory.flag("describes_places", default=False),
        keeps=memory.whole("keeps", 0, _MOST_COUNT, default=0),
        from_age=memory.whole("from_age", 0, OLDEST, default=0),
        common=frozenset(memory.text("common").split()),
        negations=frozenset(memory.text("negations").split()),
        remembered=parse_remembered(file, _KINDS_OF_MEMORY),
        neighbours_m=meeting.number("neighbours_m", 0, _MOST_M),
        known_m=meeting.number("known_m", 0, _MOST_M),
        shop_front_m=meeting.number("shop_front_m", 0, _MOST_M),
        rest_s=round(60 * meeting.number("rest_min", 0, _MOST_MIN)),
        turn_s=60 * meeting.whole("turn_min", 0, DAY_MIN, default=0),
        alert_share=meeting.number("alert_share", 0, 1, default=1),
        lane_m=meeting.number("lane_m", 0, 50, default=0),
        after_worship_s=60 * meeting.whole(after_worship, 1, DAY_MIN, default=10),
        ties=Ties(
            household=ties.flag("household", default=False),
            work=ties.flag("work", default=False),
            trade=ties.whole("trade", 0, 50, default=0),
            episode=ties.flag("episode", default=False),
        ),
        occasions=_parse_occasions(file, again_min=meeting.number("again_min", 0, _MOST_MIN)),
        chances={name: chances.number(name, 0, 1) for name in _CHANCES},
        unknown=appeal.number("unknown", 0, 1),
        step=appeal.number("step", 0, 1),
        sociability={archetype: sociability.number(archetype, 0.01, 10) for archetype in sociability},
        says={
            kind: says.get(kind, SENTENCES)
            for kind in (*_KINDS_OF_LINE, *_OPTIONAL_LINES)
            if kind in says or kind in _KINDS_OF_LINE
        },
        insights=_parse_insights(file.table("insights", (*_SUBJECTS_OF_INSIGHT, OWN_PEOPLE, HEARSAY))),
        verdicts={LEANINGS[word]: visits.text(word) for word in ("good", "bad") if word in visits},
        grounds={kind: grounds.text(kind) for kind in grounds},
        actions={kind: actions.get(kind, SENTENCES) for kind in (*_REQUIRED_ACTIONS, *actions)},
    )


def parse_remembered(file: Entry, kinds: tuple[str, ...]) -> dict[str, Remembered]:
    """Read a file's table [remembered], which must have just these kinds of memory."""
    remembered = file.table("remembered", kinds)
    return {kind: _parse_one_remembered(remembered, kind) for kind in kinds}


def _parse_one_remembered(remembered: Entry, kind: str) -> Remembered:
    parts = remembered.parts(kind, ("importance", "words"))
    return Remembered(
        importance=parts.truncated("importance", 1, 10), text=parts.converted("words", TEXT, str)
    )


def _parse_occasions(file: Entry, again_min: float) -> dict[str, OccasionHabits]:
    """Read [occasions]. What an occasion does not say is as for any meeting at a place."""
    opens = file.table("opens", _WHERE_PEOPLE_MEET)
    at_a_place = _parse_chances_of_talk(opens, Occasion.PLACE)
    in_passing = _parse_chances_of_talk(opens, Occasion.STREET)
    occasions: dict[str, OccasionHabits] = {
        Occasion.PLACE: OccasionHabits(at_a_place, round(60 * again_min), length_s=None, where=""),
        Occasion.STREET: OccasionHabits(in_passing, round(60 * again_min), length_s=None, where=""),
    }
    named = file.table("occasions", [name for name in Occasion if name != Occasion.STREET], default={})
    for name in named:
        entry = named.table(name, ("opens", "minutes", "again_min", "where"))
        length = entry.parts("minutes", ("least", "most"))
        least_min = length.whole("least", 1, DAY_MIN)
        occasions[name] = OccasionHabits(
            opens=_parse_chances_of_talk(entry, "opens") if "opens" in entry else at_a_place,
            again_s=round(60 * entry.number("again_min", 0, _MOST_MIN, default=again_min)),
            length_s=(60 * least_min, 60 * length.whole("most", least_min, DAY_MIN)),
            where=entry.text("where", default=""),
        )
    return occasions


def _parse_chances_of_talk(opens: Entry, where: str) -> list[float]:
    chances = opens.parts(where, ("strangers", "acquaintances"), tolerate_more=True)
    return [chances.number("strangers", 0, 1), chances.number("acquaintances", 0, 1)]


def _parse_insights(subjects: Entry) -> dict[tuple[str, int], list[str]]:
    insights = {}
    for subject in (*_SUBJECTS_OF_INSIGHT, OWN_PEOPLE):
        is_like_any_person = subject == OWN_PEOPLE and subject not in subjects
        leanings = subjects.table("person" if is_like_any_person else subject, tuple(LEANINGS))
        for leaning, feeling in LEANINGS.items():
            insights[subject, feeling] = leanings.get(leaning, SENTENCES)
    hearsay = subjects.table(HEARSAY, ("good", "bad"), default={})
    for leaning in hearsay:
        if leaning in LEANINGS:
            insights[HEARSAY, LEANINGS[leaning]] = hearsay.get(leaning, SENTENCES)
    return insights
