"""The rows of the social tables. A field `at` becomes the row's point."""

from typing import NamedTuple


class Conversation(NamedTuple):
    conversation_id: str
    start_s: int
    end_s: int
    agent_a: str
    agent_b: str
    setting: str
    place_id: str
    place: str
    outcome: str
    text: str
    mind: str
    at: complex


class Knowledge(NamedTuple):
    agent_id: str
    item_id: str
    time_s: int
    source_agent_id: str | None
    conversation_id: str | None
    how: str


class Wait(NamedTuple):
    agent_id: str
    for_agent_id: str
    start_s: int
    end_s: int
    milestone: str
    outcome: str


class Directive(NamedTuple):
    sender_id: str
    recipient_id: str
    time_s: int
    kind: str
    answer: str
    about: str
    on_behalf_of: str | None
    conversation_id: str


class Remembered(NamedTuple):
    agent_id: str
    memory_id: int
    time_s: int
    kind: str
    text: str
    importance: int
    about: str
    feeling: int
    evidence: str
    mind: str


class Recall(NamedTuple):
    agent_id: str
    time_s: int
    query: str
    memory_ids: str
    relevance_by: str


class Planned(NamedTuple):
    agent_id: str
    made_s: int
    level: str
    from_s: int
    until_s: int
    text: str
    reason: str
    mind: str


class KnownPlaces(NamedTuple):
    agent_id: str
    time_s: int
    how: str
    place_ids: str


class Acquaintance(NamedTuple):
    agent_a: str
    agent_b: str
    time_s: int
    how: str


class Purchase(NamedTuple):
    customer_id: str
    keeper_id: str
    time_s: int
    place_id: str
    trade: str


class ItemRow(NamedTuple):
    item_id: str
    kind: str
    text: str
    place_id: str
    place: str
    from_s: int
    until_s: int


class MilestoneRow(NamedTuple):
    milestone: str
    agent_id: str
    start_s: int
    end_s: int
    outcome: str
    in_order: int
    cause: str


class Companions(NamedTuple):
    leader_id: str
    follower_id: str
    time_s: int
    place: str


class Room(NamedTuple):
    place_id: str
    name: str
    at: complex


# These four are part of every run, and empty where nobody meets.
IN_EVERY_RUN: dict[str, type[NamedTuple]] = {
    "conversations": Conversation,
    "knowledge": Knowledge,
    "waits": Wait,
    "directives": Directive,
}
SOCIAL_TABLES: dict[str, type[NamedTuple]] = IN_EVERY_RUN | {
    "memories": Remembered,
    "recalls": Recall,
    "plans": Planned,
    "known_places": KnownPlaces,
    "acquaintances": Acquaintance,
    "purchases": Purchase,
    "items": ItemRow,
    "milestones": MilestoneRow,
    "companions": Companions,
    "rooms": Room,
}
