"""What the parts of social life share: the people, their mind, and the ways to change and record both."""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from ..base.text import join_ids
from ..config.social_habits import SocialHabits, filled
from ..engine.event_log import Move, Stay
from ..engine.person import Person
from ..engine.place import Place
from ..engine.world import World
from ..llm.embeddings import Embedder
from ..llm.session import LlmSession
from ..runfile.social_rows import Acquaintance, Conversation, KnownPlaces, Remembered
from .actor import Actor
from .character import Character
from .language_mind import SocialLanguage
from .memory import REFLECTION, Memory, Subject
from .mind import Choice, Meeting, SocialMind, Verdict
from .presence import Presence
from .recall import Recaller
from .rule_mind import SocialRules

_REFLECTION_WEIGHT = 3


class Society:
    def __init__(
        self,
        people: Sequence[Person],
        world: World,
        habits: SocialHabits,
        session: LlmSession,
        minded: Collection[str],
    ) -> None:
        self.world, self.settings, self.habits = world, world.settings, habits
        self.remembers = self.settings.memory == "on"
        self.presence = Presence(world.city.network, world.city.places[: world.city.on_offer])
        self.recaller = Recaller(habits, Embedder(session) if minded else None, self.note)
        self.mind: SocialMind = SocialRules(habits, self.recaller, self.settings.seed)
        if minded:
            self.mind = SocialLanguage(session, habits, self.recaller, self.mind)
        self.people = [
            Character(
                rank,
                each,
                Actor(each, world, partial(self._witness, rank)),
                Subject("person", each.agent_id, each.name),
                habits.sociability.get(each.archetype, 1),
                each.agent_id in minded,
            )
            for rank, each in enumerate(people)
        ]
        self.by_id = {each.person.agent_id: each for each in self.people}
        self.roused: dict[Character, bool] = {}  # and whether even from a detour
        self.replanning: dict[Character, str] = {}  # and why
        self._fresh: dict[Character, list[Memory]] = {}
        self._walks: list[tuple[int, Character, list[str]]] = []
        self._conversations = count(1)

    def note(self, row: NamedTuple) -> None:
        self.world.log.notes.append(row)

    def _witness(
        self, rank: int, start_s: int, moves: list[Move], landings: list[Stay], to: Place, end_s: int
    ) -> None:
        if seen := self.presence.travel(rank, start_s, moves, landings, to, end_s):
            self._walks.append((end_s, self.people[rank], seen))

    def rouse(self, who: Character, reason: str = "", urgent: bool = False) -> None:
        """Their agenda has changed. With a reason, they revise their plan."""
        who.actor.roused, self.roused[who] = True, urgent or self.roused.get(who, False)
        if reason:
            self.replanning[who] = reason

    def remember(
        self,
        who: Character,
        time_s: int,
        kind: str,
        about: Subject | None = None,
        feeling: int = 0,
        **words: str,
    ) -> None:
        importance, text = self.habits.remembered[kind]
        self.keep(who, Memory(time_s, kind, filled(text, words), importance, about, feeling))

    def keep(self, who: Character, memory: Memory) -> None:
        if self.remembers:
            self._fresh.setdefault(who, []).append(memory)

    def settle(self, time_s: int) -> list[Character]:
        """Put what is new into the streams, and return whose they are."""
        for end_s, who, seen in self._walks:
            if end_s <= time_s:
                self.learn_places(who, end_s, "walked by", seen)
        self._walks = [each for each in self._walks if each[0] > time_s]
        fresh, self._fresh = sorted(self._fresh.items(), key=lambda each: each[0].rank), {}
        self.mind.rate(fresh)
        for who, memories in fresh:
            for memory in sorted(memories, key=lambda each: each.time_s):
                self._store(who, memory)
        return [who for who, _ in fresh]

    def _store(self, who: Character, memory: Memory) -> None:
        who.memories.append(memory)
        memory.number, memory.recalled_s, about = len(who.memories), memory.time_s, memory.about
        reflects = memory.kind == REFLECTION
        who.unreflected += 0 if reflects else memory.importance
        if about and memory.feeling:
            who.attitude[about.id] += memory.feeling * (_REFLECTION_WEIGHT if reflects else 1)
        if about and reflects and about.kind == "person":
            who.friends.pop(about.id, None)
            if memory.feeling > 0:
                who.friends[about.id] = memory
        facts = memory.number, memory.time_s, memory.kind, memory.text, memory.importance
        evidence = join_ids(map(str, memory.evidence))
        self.note(
            Remembered(
                who.subject.id, *facts, about.id if about else "", memory.feeling, evidence, memory.mind
            )
        )

    def learn_places(self, who: Character, time_s: int, how: str, ids: Iterable[str]) -> None:
        if self.remembers and (new := set(ids) - who.places):
            who.places |= new
            self.note(KnownPlaces(who.subject.id, time_s, how, join_ids(sorted(new))))

    def acquaint(self, a: Character, b: Character, time_s: int, how: str) -> None:
        if a is not b and b not in a.acquaintances:
            a.acquaintances[b] = b.acquaintances[a] = None
            first, second = sorted((a.subject.id, b.subject.id))
            self.note(Acquaintance(first, second, time_s, how))

    def decide(self, choices: Sequence[Choice]) -> list[Verdict]:
        """Each is recorded with its options."""
        verdicts = self.mind.choose(choices) if choices else []
        for (who, time_s, kind, situation, options), verdict in zip(choices, verdicts, strict=True):
            ids = [each.id for each in options]
            asked = (
                who.subject.id,
                time_s,
                kind,
                "",
                situation,
                0,
                json.dumps(ids, ensure_ascii=False),
                "[]",
                "[]",
            )
            answer = ids[verdict.option], verdict.mind, verdict.words, verdict.note, ""
            self.world.log.add_decisions([each] for each in (*asked, *answer))
        return verdicts

    def begin(self, meeting: Meeting) -> str:
        """A new conversation's id. Both are busy until its end."""
        meeting.who.busy_until_s = meeting.other.busy_until_s = meeting.end_s
        return f"C-{next(self._conversations)}"

    def record(
        self,
        key: str,
        meeting: Meeting,
        lines: Sequence[tuple[Character, str]],
        mind: str,
        outcome: str = "talked",
    ) -> None:
        a, b, start_s, end_s, place, at, _ = meeting
        where = ("place", place.place_id, place.label) if place else ("street", "", "")
        text = "\n".join(f"{who.person.name}: {line}" for who, line in lines if line)
        self.note(
            Conversation(key, start_s, end_s, a.subject.id, b.subject.id, *where, outcome, text, mind, at)
        )
        if outcome == "talked" and self.remembers:
            self.acquaint(a, b, start_s, "talked")


def place_subject(place: Place) -> Subject:
    return Subject("place", place.place_id, place.label)
