"""What the parts of social life share: the agents, their mind, and the ways to change and record them."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from ..base.text import join_ids
from ..config.social_habits import SocialHabits, filled
from ..engine.mind import Answer
from ..engine.person import Person
from ..engine.world import World
from ..llm.embeddings import Embedder
from ..llm.session import LlmSession
from ..runfile.social_rows import Acquaintance, Conversation, KnownPlaces, MemoryRow
from .agent import SocialAgent
from .itinerary import Trip
from .language_mind import SocialLanguage
from .memory import NEUTRAL, Memory, MemoryKind, Subject
from .mind import Choice, Decision, Line, Meeting, SocialMind
from .presence import Presence
from .recall import Recaller
from .rule_mind import SocialRules


class HowPlaceKnown(StrEnum):
    """How an agent came to know a place."""

    FROM_THE_START = "from the start"
    WALKED_BY = "walked by"
    VISITED = "visited"
    HEARD_OF = "heard of"


class HowAcquainted(StrEnum):
    """How two agents came to know each other."""

    NEIGHBOURS = "neighbours"
    TALKED = "talked"


class ConversationOutcome(StrEnum):
    """Whether a conversation took place, or the listener would not talk."""

    TALKED = "talked"
    REFUSED = "refused"


class _Walk(NamedTuple):
    """A trip under way. The agent will know the places along it once it ends."""

    agent: SocialAgent
    end_s: int
    place_ids: list[str]


class Society:
    """All the social agents of a run, with what passes between them.

    `language_minded` holds the ids of those for whom a language model speaks.
    """

    def __init__(
        self,
        people: Sequence[Person],
        world: World,
        habits: SocialHabits,
        session: LlmSession,
        language_minded: Collection[str],
    ) -> None:
        self.world = world
        self.settings = world.settings
        self.habits = habits
        self.memory_is_on = self.settings.memory == "on"
        self.presence = Presence(world.city.network, world.city.places[: world.city.on_offer])
        self.spots = self.presence.spots

        embedder = Embedder(session) if language_minded else None
        self.recaller = Recaller(habits, embedder, self.note)
        self.mind: SocialMind = SocialRules(habits, self.recaller, self.settings.seed)
        if language_minded:
            self.mind = SocialLanguage(session, habits, self.recaller, fallback=self.mind)

        self.agents = [
            SocialAgent(
                person,
                plan,
                world,
                rank=rank,
                sociability=habits.sociability.get(person.archetype, 1),
                has_language_mind=person.agent_id in language_minded,
                report_trip=self._add_trip,
            )
            for rank, (person, plan) in enumerate(zip(people, world.planner.plans(people), strict=True))
        ]
        self.agents_by_id = {agent.agent_id: agent for agent in self.agents}

        # Those whom the scheduler has yet to rouse, each with whether it is urgent.
        self.to_rouse: dict[SocialAgent, bool] = {}
        self._replanning_reasons: dict[SocialAgent, str] = {}
        self._new_memories: dict[SocialAgent, list[Memory]] = {}  # not yet rated or stored
        self._walks: list[_Walk] = []
        self._conversation_numbers = count(1)

    def note(self, row: NamedTuple) -> None:
        """Add a row to one of the run's social tables. Its type says which."""
        self.world.log.notes.append(row)

    # Agendas and plans.

    def rouse(self, agent: SocialAgent, *, urgent: bool = False) -> None:
        """Have the scheduler interrupt an agent whose agenda has changed.

        Someone on a detour finishes it first, unless the matter is `urgent`.
        """
        agent.agenda_changed = True
        self.to_rouse[agent] = urgent or self.to_rouse.get(agent, False)

    def replan(self, agent: SocialAgent, reason: str) -> None:
        """Have an agent revise their plan for the rest of the day, for a reason that the plan records."""
        self._replanning_reasons[agent] = reason

    def take_replanning_reasons(self) -> dict[SocialAgent, str]:
        """Return who is to revise their plan, and why, and start a new list."""
        reasons = self._replanning_reasons
        self._replanning_reasons = {}
        return reasons

    def decide(self, choices: Sequence[Choice]) -> list[Decision]:
        """Put choices to the mind, and record each decision with its alternatives."""
        if not choices:
            return []
        decisions = self.mind.choose(choices)
        for choice, decision in zip(choices, decisions, strict=True):
            self.world.log.note_decision(
                agent_id=choice.agent.agent_id,
                time_s=choice.time_s,
                kind=choice.kind,
                situation=choice.situation,
                options=[alternative.id for alternative in choice.alternatives],
                answer=Answer(
                    choice=decision.chosen.id, mind=decision.mind, thought=decision.words, note=decision.note
                ),
            )
        return decisions

    # Memories and known places.

    def remember(
        self,
        agent: SocialAgent,
        time_s: int,
        kind: MemoryKind,
        about: Subject | None = None,
        feeling: int = NEUTRAL,
        **blanks: str,
    ) -> None:
        """Give an agent a memory. `blanks` fill in the sentence that social.toml has for its kind."""
        importance, sentence = self.habits.remembered[kind]
        memory = Memory(
            time_s=time_s,
            kind=kind,
            text=filled(sentence, blanks),
            importance=importance,
            about=about,
            feeling=feeling,
        )
        self.add_memory(agent, memory)

    def add_memory(self, agent: SocialAgent, memory: Memory) -> None:
        """Give an agent a ready-made memory. It cannot be recalled until `store_memories` is called.

        With memory switched off, it is dropped.
        """
        if self.memory_is_on:
            self._new_memories.setdefault(agent, []).append(memory)

    def store_memories(self, now_s: int) -> list[SocialAgent]:
        """Have all new memories rated, put them into their streams, and return the agents who had any.

        They are gathered first so that a language model can rate many at once. Those who have finished a
        walk also learn the places along it.
        """
        self._finish_walks(now_s)
        agents = sorted(self._new_memories, key=lambda agent: agent.rank)
        new_memories = {agent: self._new_memories[agent] for agent in agents}
        self._new_memories = {}
        self.mind.rate(new_memories)
        for agent, memories in new_memories.items():
            for memory in sorted(memories, key=lambda memory: memory.time_s):
                agent.inner.store(memory)
                self.note(_memory_row(agent, memory))
        return agents

    def learn_places(
        self, agent: SocialAgent, time_s: int, how: HowPlaceKnown, place_ids: Iterable[str]
    ) -> None:
        """If memory is on, let an agent know these places, and record those that are new to them."""
        if not self.memory_is_on:
            return
        new_ids = set(place_ids) - agent.inner.known_place_ids
        if new_ids:
            agent.inner.known_place_ids |= new_ids
            joined_ids = join_ids(sorted(new_ids))
            self.note(KnownPlaces(agent_id=agent.agent_id, time_s=time_s, how=how, place_ids=joined_ids))

    def _add_trip(self, agent: SocialAgent, trip: Trip) -> None:
        place_ids = self.presence.add_trip(agent, trip)
        if place_ids:
            self._walks.append(_Walk(agent, trip.end_s, place_ids))

    def _finish_walks(self, now_s: int) -> None:
        for walk in self._walks:
            if walk.end_s <= now_s:
                self.learn_places(walk.agent, walk.end_s, HowPlaceKnown.WALKED_BY, walk.place_ids)
        self._walks = [walk for walk in self._walks if walk.end_s > now_s]

    # Acquaintance and conversations.

    def acquaint(self, agent: SocialAgent, other: SocialAgent, time_s: int, how: HowAcquainted) -> None:
        """Make two agents know each other, and record it, unless they do already."""
        if agent is other or other in agent.inner.acquaintances:
            return
        agent.inner.acquaintances[other] = None
        other.inner.acquaintances[agent] = None
        first_id, second_id = sorted((agent.agent_id, other.agent_id))
        self.note(Acquaintance(agent_a=first_id, agent_b=second_id, time_s=time_s, how=how))

    def begin_conversation(self, meeting: Meeting) -> str:
        """Mark both agents as talking until the meeting's end, and return the new conversation's id."""
        meeting.speaker.talking_until_s = meeting.end_s
        meeting.listener.talking_until_s = meeting.end_s
        return f"C-{next(self._conversation_numbers)}"

    def record_conversation(
        self,
        conversation_id: str,
        meeting: Meeting,
        lines: Sequence[Line],
        mind: str,
        *,
        refused: bool = False,
    ) -> None:
        """Record what was said, and which mind worded it.

        The two become acquainted, unless the talk was refused or memory is switched off.
        """
        place = meeting.place
        self.note(
            Conversation(
                conversation_id=conversation_id,
                start_s=meeting.start_s,
                end_s=meeting.end_s,
                agent_a=meeting.speaker.agent_id,
                agent_b=meeting.listener.agent_id,
                setting=meeting.surroundings,
                place_id=place.place_id if place else "",
                place=place.label if place else "",
                outcome=ConversationOutcome.REFUSED if refused else ConversationOutcome.TALKED,
                text="\n".join(f"{line.speaker.name}: {line.words}" for line in lines if line.words),
                mind=mind,
                at=meeting.at,
            )
        )
        if self.memory_is_on and not refused:
            self.acquaint(meeting.speaker, meeting.listener, meeting.start_s, HowAcquainted.TALKED)


def _memory_row(agent: SocialAgent, memory: Memory) -> MemoryRow:
    return MemoryRow(
        agent_id=agent.agent_id,
        memory_id=memory.number,
        time_s=memory.time_s,
        kind=memory.kind,
        text=memory.text,
        importance=memory.importance,
        about=memory.about.id if memory.about else "",
        feeling=memory.feeling,
        evidence=join_ids(map(str, memory.evidence)),
        mind=memory.mind,
    )
