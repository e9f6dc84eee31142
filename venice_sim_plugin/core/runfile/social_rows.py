"""The rows of the social tables. Each class is one table, and its fields are the columns, in their order.

- A field that ends in `_s` counts seconds from the run's first midnight.
- A field `at` is x + iy in metres, and becomes the row's point.
- A field `mind` names the mind that wrote the row's words: `RULES` or `LANGUAGE`.

The fields' types are read as the program runs, to make the columns and to check a file for damage. So this
module must not postpone its annotations.
"""

from typing import NamedTuple


class Conversation(NamedTuple):
    """A talk between two people, or an attempt at one that was refused."""

    conversation_id: str
    start_s: int
    end_s: int
    agent_a: str  # who spoke first
    agent_b: str
    setting: str  # "place" or "street"
    place_id: str  # empty in the street
    place: str  # its label
    outcome: str  # "talked" or "refused"
    text: str  # a line for each turn, after the speaker's name
    mind: str
    occasion: str  # such as "table", "counter" or "call"
    at: complex


class Knowledge(NamedTuple):
    """The first time that someone learnt an item of news."""

    agent_id: str
    item_id: str
    time_s: int
    source_agent_id: str | None  # who told them, if they heard it
    conversation_id: str | None  # and in which conversation
    how: str  # "knew", "heard", "seen" or "voice"
    as_known: str  # the words in which they have it, which may have grown in the telling


class Wait(NamedTuple):
    """A time for which someone waited for one other person, in order to get on with a milestone."""

    agent_id: str
    for_agent_id: str
    start_s: int
    end_s: int
    milestone: str
    outcome: str  # "met", "called away", or how the milestone ended meanwhile


class Directive(NamedTuple):
    """An invitation or a request from one person to another, with the answer."""

    sender_id: str
    recipient_id: str
    time_s: int
    kind: str  # "invitation" or "request"
    answer: str  # "accepted" or "declined"
    about: str  # the gathering or the milestone
    on_behalf_of: str | None  # the agent for whom the sender speaks, if it is another
    conversation_id: str


class MemoryRow(NamedTuple):
    """One memory of one person."""

    agent_id: str
    memory_id: int  # counts from 1 for each person
    time_s: int
    kind: str  # what gave rise to it, such as "saw", "heard" or "reflection"
    text: str
    importance: int  # from 1 to 10
    about: str  # the id of the person, place or news that it concerns; empty if none
    feeling: int  # towards that subject: -1, 0 or 1
    evidence: str  # the ids of the memories from which a reflection is drawn, separated by semicolons
    mind: str


class Recall(NamedTuple):
    """One search of someone's memories, and what it brought to mind."""

    agent_id: str
    time_s: int
    query: str
    memory_ids: str  # the best first, separated by semicolons
    relevance_by: str  # how memories were compared with the query: by "words" or by "embeddings"


class PlanRow(NamedTuple):
    """One part, or one hour, of someone's plan for the day. A revised plan has rows of its own."""

    agent_id: str
    made_s: int  # when the plan was made or revised
    level: str  # "part" for a stretch of the day, or "hour" for the actions within one
    from_s: int
    until_s: int
    text: str
    reason: str  # why the plan was made or revised; empty for an hour
    mind: str


class KnownPlaces(NamedTuple):
    """The places that someone came to know at one moment."""

    agent_id: str
    time_s: int
    how: str  # "from the start", "walked by", "visited" or "heard of"
    place_ids: str  # separated by semicolons


class Acquaintance(NamedTuple):
    """Two people who know each other, and since when."""

    agent_a: str  # the one whose id sorts first
    agent_b: str
    time_s: int
    how: str  # "household", "work", "neighbours", "trade", "episode" or "talked"


class Purchase(NamedTuple):
    """A visit to a shop or tavern in which someone who takes part is there to serve. It has no price."""

    customer_id: str
    keeper_id: str  # whoever served: the keeper, or one of their staff
    time_s: int
    place_id: str
    trade: str  # the keeper's
    goods: str


class ItemRow(NamedTuple):
    """Something that people can come to know."""

    item_id: str
    kind: str  # "news", a "gathering", a place's "state", an inner "voice", or something "witnessed"
    text: str
    place_id: str  # empty if it has no place
    place: str  # its label
    from_s: int  # when it arises, or the gathering starts
    until_s: int


class MilestoneRow(NamedTuple):
    """How one milestone of an episode ended for one person."""

    milestone: str
    agent_id: str
    start_s: int  # the same as `end_s` if it never began
    end_s: int
    outcome: str  # "done", "timed out", "abandoned" or "unfinished"
    in_order: int  # 1, or 0 if it went ahead before its conditions held
    cause: str  # why it was not done


class Companions(NamedTuple):
    """One person setting out together with another."""

    leader_id: str
    follower_id: str
    time_s: int
    place: str  # the label of the place that they make for


class Room(NamedTuple):
    """One room of a house that the story lays out."""

    place_id: str  # the room's own
    name: str
    at: complex


class ThingRow(NamedTuple):
    """The state of one object from some moment on."""

    thing: str  # its name, such as "oven"
    place_id: str
    place: str  # its label
    time_s: int
    state: str
    changed_by: str | None  # the agent whose doing it is, if it is anyone's


class VoiceRow(NamedTuple):
    """An inner voice, and what was made of it."""

    agent_id: str
    time_s: int
    text: str
    meaning: str  # "taken to mean: …", or "not understood: …"
    place_id: str  # to which it points; empty if it was not understood


# Each table's name, with the class of its rows. These are in every run. The first four are empty where
# nobody meets.
IN_EVERY_RUN: dict[str, type[NamedTuple]] = {
    "conversations": Conversation,
    "knowledge": Knowledge,
    "waits": Wait,
    "directives": Directive,
    "purchases": Purchase,
}
# A social run has them all.
SOCIAL_TABLES: dict[str, type[NamedTuple]] = IN_EVERY_RUN | {
    "memories": MemoryRow,
    "recalls": Recall,
    "plans": PlanRow,
    "known_places": KnownPlaces,
    "acquaintances": Acquaintance,
    "items": ItemRow,
    "milestones": MilestoneRow,
    "companions": Companions,
    "rooms": Room,
    "things": ThingRow,
    "voices": VoiceRow,
}
