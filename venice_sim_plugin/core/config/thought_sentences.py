"""The sentences from which the rules make thoughts. thoughts.toml explains how they are pooled."""

import re
from typing import NamedTuple

from .almanac import Among, parse_months
from .detour_habits import AT_REST
from .entries import Entry
from .shapes import SENTENCES
from .trades_and_places import KINDS
from .vocabulary import Activity, Means, Purpose
from .who import WHO, Who, from_age, parse_who

# Each has a table in thoughts.toml.
SITUATIONS: tuple[str, ...] = (
    *AT_REST,
    Activity.TRAVEL_TO_SHOP,
    Activity.TRAVEL_HOME,
    "WORK",  # in place of SHOP, for someone who keeps none
    "TRAVEL_TO_WORK",
    Activity.VISIT,
    Means.FERRY,
    "setting_out",  # on a detour
    "company",  # in someone else's house or shop, or in a room during an episode
    "alarm",  # outside a place that something has closed
    *KINDS,  # at a place of that kind
)
# These may lack a table, and then have that of another situation.
_STAND_INS = {"boat": "ferry", "rowing": "WORK"}
# What a sentence may name, in braces: facts of the thinker's life, and of the moment.
FACTS_OF_LIFE = (
    *("trade", "a_trade", "wares", "workplace", "master", "apprentice", "age", "parish", "street", "rent"),
    *("landlord", "shop_landlord", "head", "spouse", "son", "daughter", "baby", "servant", "relative"),
    *("father", "mother", "brother", "sister"),
)
FACTS_OF_MOMENT = ("place", "goods", "feast")
BRACES = re.compile(r"\{(\w+)\}")
STOCK_MUSING_SHARE = 0.5

_KEYS = ("when", "purpose", "custom", "time", "begins", "days", "months", "say", *WHO)
_GROWN_UP = ("age", from_age(12))  # the condition of an entry that names no age


class ThoughtEntry(NamedTuple):
    """Some sentences, and when they may be thought. An empty condition is met by anything."""

    sentences: list[str]
    situations: frozenset[str]  # if there are none, they are *reflections*, which may come in any
    purposes: frozenset[str]
    customs: Among  # by name
    times: Among  # of day, within one of which the whole event must lie
    begins: Among  # likewise, for its beginning alone
    days: Among
    months: frozenset[int]
    who: Who


class ThoughtSentences(NamedTuple):
    """The contents of thoughts.toml."""

    # The stock sentences, by situation and then by occasion: "any", a time of day or a category of trade.
    stock: dict[str, dict[str, list[str]]]
    own: list[ThoughtEntry]  # with those that come from a person's own life
    reflection_share: float  # of thoughts
    musing_share: float  # of a shopkeeper's thoughts gain one of the archetype's musings


def parse_thoughts(file: Entry) -> ThoughtSentences:
    """Read thoughts.toml."""
    file.check_keys((*SITUATIONS, *_STAND_INS, "thought", "reflections", "musings"))
    stock = {}
    for situation in (*SITUATIONS, *_STAND_INS):
        occasions = file.table(situation if situation in file else _STAND_INS.get(situation, situation))
        stock[situation] = {occasion: occasions.get(occasion, SENTENCES) for occasion in ("any", *occasions)}
    return ThoughtSentences(
        stock=stock,
        own=[_parse_entry(entry) for entry in file.tables("thought", _KEYS)],
        reflection_share=file.number("reflections", 0, 1, default=0),
        musing_share=file.number("musings", 0, 1, default=STOCK_MUSING_SHARE),
    )


def _parse_entry(entry: Entry) -> ThoughtEntry:
    sentences = entry.get("say", SENTENCES)
    known = (*FACTS_OF_LIFE, *FACTS_OF_MOMENT)
    for text in sentences:
        if text.count("{") != text.count("}"):
            raise entry.fault(f"in '{text}', a brace is not closed")
        for fact in BRACES.findall(text):
            if fact not in known:
                raise entry.fault(f"'{text}' names {{{fact}}}, which is not one of {', '.join(known)}")
    who = parse_who(entry)
    return ThoughtEntry(
        sentences=sentences,
        situations=entry.words("when", (*SITUATIONS, *_STAND_INS), default=""),
        purposes=entry.words("purpose", tuple(Purpose), default=""),
        customs=entry.parsed("custom", Among.parse, default=""),
        times=entry.parsed("time", Among.parse, default=""),
        begins=entry.parsed("begins", Among.parse, default=""),
        days=entry.parsed("days", Among.of_days, default=""),
        months=entry.parsed("months", parse_months, default="1-12"),
        who=who if "age" in entry else (*who, _GROWN_UP),
    )
