"""What the parts of social life share: the agents, their mind, and the ways to change and record them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from ..base.text import join_ids
from ..config.context import RunContext
from ..config.gaps import filled
from ..config.status import Manner
from ..engine.census import Census
from ..engine.mind import Answer
from ..engine.person import Person
from ..engine.place import Place
from ..engine.world import World
from ..llm.embeddings import Embedder
from ..llm.session import LlmSession
from ..runfile.social_rows import Acquaintance, KnownPlaces
from .agent import SocialAgent
from .conclusions import Conclusions
from .conversation_log import ConversationLog
from .dialogue import Repertoire
from .inner_life import HowAcquainted, HowPlaceKnown
from .itinerary import Trip
from .language_mind import SocialLanguage
from .making_agents import make_agents
from .memory import NEUTRAL, Memory, MemoryKind, Subject, numbers_of
from .mind import Choice, Decision, Line, Meeting, SocialMind
from .place_names import PlaceNames
from .presence import Presence
from .recall import Recaller
from .rule_mind import SocialRules
from .standing import Etiquette
from .topics import Topics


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
        context: RunContext,
        session: LlmSession,
        language_minded: Collection[str],
    ) -> None:
        self.world = world
        self.settings = world.settings
        assumptions = context.assumptions
        self.habits = habits = assumptions.social
        self.files = files = assumptions.inner_life
        self.customs = assumptions.customs
        self.remembered = habits.remembered | files.talk.remembered | files.intentions.remembered
        self.remembered |= files.things.remembered
        self.memory_is_on = self.settings.memory == "on"
        city = world.city
        self.presence = Presence(city.network, city.places[: city.on_offer], habits, self.settings.seed)
        self.spots = self.presence.spots
        self.etiquette = Etiquette(files.status)
        self.place_names = PlaceNames(world, describes=habits.describes_places)
        self.conversations = ConversationLog(self.note)
        self.trip_watchers: list[Callable[[SocialAgent, Trip], None]] = []  # each is told of every trip

        self.agents = make_agents(people, world, context, language_minded, self._add_trip)
        self.agents_by_id = {agent.agent_id: agent for agent in self.agents}
        census = Census(people)
        avoidances = assumptions.avoidances if self.settings.keeps_customs else []
        self._avoided_kinds = [(census.meet(who), kinds) for who, kinds in avoidances]

        self.recaller = Recaller(habits, Embedder(session) if language_minded else None, self.note)
        topics = Topics(files.talk.topics, people)
        repertoire = Repertoire(
            habits, files.talk, topics, self.etiquette, self.place_names, self.settings.seed
        )
        self.mind: SocialMind = SocialRules(repertoire, Conclusions(habits, self.recaller, self.agents_by_id))
        if language_minded:
            self.mind = SocialLanguage(session, repertoire, self.recaller, fallback=self.mind)

        # Those whom the scheduler has yet to rouse, each with whether it is urgent.
        self.to_rouse: dict[SocialAgent, bool] = {}
        self._replanning_reasons: dict[SocialAgent, str] = {}
        self._new_memories: dict[SocialAgent, list[Memory]] = {}  # not yet rated or stored
        self._new_decisions: list[tuple[Choice, Decision]] = []  # which wait for their memories' numbers
        self._walks: list[_Walk] = []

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
        if agent.has_inner_life:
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
        self._new_decisions += zip(choices, decisions, strict=True)
        return decisions

    def record(self, choice: Choice, decision: Decision) -> None:
        """Record a decision that a mind has come to by itself."""
        self._new_decisions.append((choice, decision))

    def _note_decisions(self) -> None:
        for choice, decision in self._new_decisions:
            memories = (*choice.because, *decision.chosen.because, *decision.recalled)
            self.world.log.note_decision(
                agent_id=choice.agent.agent_id,
                time_s=choice.time_s,
                kind=choice.kind,
                situation=choice.situation,
                options=[alternative.id for alternative in choice.alternatives],
                answer=Answer(
                    choice=decision.chosen.id, mind=decision.mind, thought=decision.words, note=decision.note
                ),
                because=numbers_of(memory for memory in memories if memory),
            )
        self._new_decisions = []

    # What is proper.

    def manner(self, agent: SocialAgent, other: SocialAgent) -> Manner:
        """Return how an agent behaves towards another."""
        return self.etiquette.manner(agent.standing, other.standing)

    def may_linger_at(self, agent: SocialAgent, place: Place) -> bool:
        """Return whether custom lets an agent go to a place of this kind for their pleasure."""
        return not any(avoids[agent.rank] and place.kind in kinds for avoids, kinds in self._avoided_kinds)

    # Memories and known places.

    def remember(
        self,
        agent: SocialAgent,
        time_s: int,
        kind: MemoryKind,
        about: Subject | None = None,
        feeling: int = NEUTRAL,
        /,
        **blanks: str,
    ) -> Memory | None:
        """Give an agent a memory and return it, if they keep any. `blanks` fill in its kind's sentence."""
        if not (self.memory_is_on and agent.has_inner_life):
            return None
        importance, sentence = self.remembered[kind]
        memory = Memory(time_s, kind, filled(sentence, blanks), importance, about, feeling)
        self.add_memory(agent, memory)
        return memory

    def remember_person(
        self,
        agent: SocialAgent,
        time_s: int,
        kind: MemoryKind,
        other: SocialAgent,
        feeling: int = NEUTRAL,
        /,
        **blanks: str,
    ) -> Memory | None:
        """Give an agent a memory of someone, who is {other} in its sentence."""
        subject = agent.subject_for(other)
        if "place" in blanks:
            blanks["place"] = self.place_names.beside(blanks["place"], subject.label)
        return self.remember(agent, time_s, kind, subject, feeling, other=subject.label, **blanks)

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
                self.store(agent, memory)
        self._note_decisions()
        return agents

    def store(self, agent: SocialAgent, memory: Memory) -> None:
        """Put a memory into an agent's stream as it is, and record it."""
        agent.inner.store(memory)
        self.note(memory.as_row(agent.agent_id))

    def learn_places(
        self, agent: SocialAgent, time_s: int, how: HowPlaceKnown, place_ids: Iterable[str]
    ) -> None:
        """If memory is on, let an agent know these places, and record those that are new to them."""
        if not (self.memory_is_on and agent.has_inner_life):
            return
        known_ids = agent.inner.known_place_ids
        new_ids = {place_id for place_id in place_ids if place_id not in known_ids}
        if new_ids:
            agent.inner.known_place_ids |= new_ids
            joined_ids = join_ids(sorted(new_ids))
            self.note(KnownPlaces(agent_id=agent.agent_id, time_s=time_s, how=how, place_ids=joined_ids))

    def _add_trip(self, agent: SocialAgent, trip: Trip) -> None:
        place_ids = self.presence.add_trip(agent, trip)
        if place_ids:
            self._walks.append(_Walk(agent, trip.end_s, place_ids))
        for watcher in self.trip_watchers:
            watcher(agent, trip)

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
        agent.inner.acquaintances[other] = how
        other.inner.acquaintances[agent] = how
        first_id, second_id = sorted((agent.agent_id, other.agent_id))
        self.note(Acquaintance(agent_a=first_id, agent_b=second_id, time_s=time_s, how=how))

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
        self.conversations.record(conversation_id, meeting, lines, mind, refused=refused)
        if self.memory_is_on and not refused:
            self.acquaint(meeting.speaker, meeting.listener, meeting.start_s, HowAcquainted.TALKED)
