"""The assumptions behind social life. social.toml explains each entry."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from .entries import Entry
from .shapes import SENTENCES, TEXT

LEANINGS = {"good": 1, "even": 0, "bad": -1}  # the feeling that each word of [insights] stands for
FIELD = re.compile(r"\{([^{}]+)\}")  # a gap in a sentence, such as {place}

_TABLES = (
    "memory",
    "remembered",
    "meeting",
    "opens",
    "chances",
    "appeal",
    "sociability",
    "says",
    "insights",
    "actions",
)
_MEMORY_KEYS = ("decay", "reflect_after", "reflect_on", "recalled", "common", "negations")
_MEETING_KEYS = ("neighbours_m", "known_m", "shop_front_m", "again_min", "rest_min")
# fmt: off
_KINDS_OF_MEMORY = (
    "home", "work", "visit", "saw", "stranger", "met", "talk", "rebuffed", "refused", "bought", "sold",
    "recommended", "knew", "heard", "seen", "voice", "accepted", "declined", "turned_down", "resolved",
    "attended", "did", "gave_up", "plan", "reflection",
)
_KINDS_OF_LINE = (
    "introduction", "introduced", "nameless", "greeting", "reply", "refusal", "custom", "serving",
    "small_talk", "agreement", "recommendation", "news", "surprise", "stale", "invitation", "request",
    "yes", "no", "ignorance", "instead",
)
# fmt: on
_CHANCES = ("refuses", "tells", "recommends", "warms", "accepts", "clash", "calls", "looks")
_WHERE_PEOPLE_MEET = ("place", "street")
_SUBJECTS_OF_INSIGHT = ("person", "place", "news")
_REQUIRED_ACTIONS = ("home", "shop", "work", "free", "visit")  # any others are categories of trade

_MOST_COUNT = 10**6
_MOST_M = 1000
_MOST_MIN = 10**5


class Remembered(NamedTuple):
    """How one kind of happening is remembered."""

    importance: int  # from 1 to 10
    text: str  # a sentence with gaps


@dataclass(frozen=True, eq=False, kw_only=True)
class SocialHabits:
    """The constants, chances and sentences of social life."""

    # Memory
    decay: float  # multiplies a memory's recency for each hour since it was last recalled
    reflect_after: int  # the summed importance of new memories at which someone reflects
    reflect_on: int  # how many of the latest memories they then consider
    recalled: int  # how many memories are recalled for one question
    common: frozenset[str]  # words that are left out when two texts are compared
    negations: frozenset[str]  # an inner voice with one of these words sends nobody anywhere
    remembered: dict[str, Remembered]  # by kind of memory

    # Meeting
    neighbours_m: float  # people whose doors are this near know each other from the start
    known_m: float  # and they know the places that are this near to their doors
    shop_front_m: float  # a keeper whose door is this near to the street sees who passes
    again_s: int  # before the same two notice each other anew
    rest_s: int  # between two conversations of one person
    # At a "place" and in the "street", the chance of falling into talk: as strangers, and as acquaintances.
    opens: dict[str, list[float]]

    # The rule mind
    chances: dict[str, float]
    unknown: float  # multiplies the weight of a detour to a place that the person does not know
    step: float  # how much each good memory of a place adds to that weight, as a share
    sociability: dict[str, float]  # by archetype
    says: dict[str, list[str]]  # the sentences for each kind of line in a conversation
    insights: dict[tuple[str, int], list[str]]  # those for reflections, by their subject and feeling
    actions: dict[str, list[str]]  # the small actions of a plan, by where one is or by category of trade

    def line(self, kind: str, chance: float, **words: str) -> str:
        """A line of that kind, which `chance` (from 0 to 1) picks, with its gaps filled by `words`."""
        sentences = self.says[kind]
        return filled(sentences[int(chance * len(sentences))], words)


def filled(text: str, words: dict[str, str]) -> str:
    """The text with each {gap} replaced by its word. Braces that name none of the words stay as they are."""

    def word_for(gap: re.Match[str]) -> str:
        return words.get(gap[1], gap[0])

    return FIELD.sub(word_for, text)


def parse_social_habits(file: Entry) -> SocialHabits:
    """Read social.toml."""
    file.check_keys(_TABLES)
    memory = file.table("memory", _MEMORY_KEYS)
    remembered = file.table("remembered", _KINDS_OF_MEMORY)
    meeting = file.table("meeting", _MEETING_KEYS)
    opens = file.table("opens", _WHERE_PEOPLE_MEET)
    chances = file.table("chances", _CHANCES)
    appeal = file.table("appeal", ("unknown", "step"))
    sociability = file.table_or_blank("sociability")
    says = file.table("says", _KINDS_OF_LINE)
    actions = file.table("actions")
    return SocialHabits(
        decay=memory.number("decay", 0, 1),
        reflect_after=memory.truncated("reflect_after", 1, _MOST_COUNT),
        reflect_on=memory.truncated("reflect_on", 1, _MOST_COUNT),
        recalled=memory.truncated("recalled", 1, _MOST_COUNT),
        common=frozenset(memory.text("common").split()),
        negations=frozenset(memory.text("negations").split()),
        remembered={kind: _parse_remembered(remembered, kind) for kind in _KINDS_OF_MEMORY},
        neighbours_m=meeting.number("neighbours_m", 0, _MOST_M),
        known_m=meeting.number("known_m", 0, _MOST_M),
        shop_front_m=meeting.number("shop_front_m", 0, _MOST_M),
        again_s=round(60 * meeting.number("again_min", 0, _MOST_MIN)),
        rest_s=round(60 * meeting.number("rest_min", 0, _MOST_MIN)),
        opens={where: _parse_chances_of_talk(opens, where) for where in _WHERE_PEOPLE_MEET},
        chances={name: chances.number(name, 0, 1) for name in _CHANCES},
        unknown=appeal.number("unknown", 0, 1),
        step=appeal.number("step", 0, 1),
        sociability={archetype: sociability.number(archetype, 0.01, 10) for archetype in sociability},
        says={kind: says.get(kind, SENTENCES) for kind in _KINDS_OF_LINE},
        insights=_parse_insights(file.table("insights", _SUBJECTS_OF_INSIGHT)),
        actions={kind: actions.get(kind, SENTENCES) for kind in (*_REQUIRED_ACTIONS, *actions)},
    )


def _parse_remembered(remembered: Entry, kind: str) -> Remembered:
    parts = remembered.parts(kind, ("importance", "words"))
    return Remembered(
        importance=parts.truncated("importance", 1, 10), text=parts.converted("words", TEXT, str)
    )


def _parse_chances_of_talk(opens: Entry, where: str) -> list[float]:
    chances = opens.parts(where, ("strangers", "acquaintances"), tolerate_more=True)
    return [chances.number("strangers", 0, 1), chances.number("acquaintances", 0, 1)]


def _parse_insights(subjects: Entry) -> dict[tuple[str, int], list[str]]:
    insights = {}
    for subject in _SUBJECTS_OF_INSIGHT:
        leanings = subjects.table(subject, tuple(LEANINGS))
        for leaning, feeling in LEANINGS.items():
            insights[subject, feeling] = leanings.get(leaning, SENTENCES)
    return insights
