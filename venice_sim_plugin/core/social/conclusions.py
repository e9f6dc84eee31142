"""Reflection by the rules: how someone has come to feel about what has weighed most of late."""

from collections import Counter
from collections.abc import Mapping

from ..config.gaps import filled
from ..config.social_habits import HEARSAY, OWN_PEOPLE, SocialHabits
from .agent import SocialAgent
from .memory import BAD, GOOD, NEUTRAL, Memory, MemoryKind, Subject, SubjectKind
from .mind import QUESTIONS_IN_A_REFLECTION
from .recall import Cue, Recaller
from .standing import are_own_people

_SECOND_HAND = (MemoryKind.RECOMMENDED, MemoryKind.OPINION, MemoryKind.REFLECTION)


class Conclusions:
    """Draws an agent's reflections from their memories, in the sentences of social.toml."""

    def __init__(
        self, habits: SocialHabits, recaller: Recaller, agents_by_id: Mapping[str, SocialAgent]
    ) -> None:
        self._habits = habits
        self._recaller = recaller
        self._agents_by_id = agents_by_id

    def of(self, agent: SocialAgent, time_s: int) -> list[Memory]:
        """Return a reflection on each of the weightiest subjects, where there is enough to go on."""
        subjects = self._weightiest_subjects(agent)
        cues = [
            Cue(agent, f"What do I make of {subject.label}?", self._searched(agent, subject))
            for subject in subjects
        ]
        recalled = self._recaller.recall(cues, time_s, self._habits.recalled)
        reflections = []
        for subject, memories in zip(subjects, recalled, strict=True):
            evidence = [memory for memory in memories if memory.about == subject]
            feeling = _leaning(evidence)
            enough = 1 if feeling or subject.kind == SubjectKind.NEWS else self._habits.habit_from
            if len(evidence) >= enough:
                reflections.append(self._conclude(agent, subject, evidence, feeling, time_s))
        return reflections

    def _searched(self, agent: SocialAgent, subject: Subject) -> list[Memory] | None:
        """Return the memories that may be evidence: all, or those of the subject if thinking afresh."""
        if not self._habits.afresh:
            return None
        return [memory for memory in agent.inner.memories if memory.about == subject]

    def _weightiest_subjects(self, agent: SocialAgent) -> list[Subject]:
        """Return the few subjects that have the most importance in the agent's latest memories.

        Someone who thinks `afresh` counts only what came after their last reflection on a subject. And no two
        of their subjects are of one sort, or all would be of the people whom they see all day.
        """
        afresh = self._habits.afresh
        importance = Counter[Subject]()
        for memory in agent.inner.memories[-self._habits.reflect_on :]:
            if memory.about is None or memory.kind == MemoryKind.SELF:
                continue
            if memory.kind != MemoryKind.REFLECTION:
                importance[memory.about] += memory.importance
            elif afresh:
                del importance[memory.about]
        subjects = [subject for subject, _ in importance.most_common()]
        if afresh:
            weightiest_of_sort: dict[str, Subject] = {}
            for subject in subjects:
                weightiest_of_sort.setdefault(self._sort_of(subject, agent), subject)
            subjects = list(weightiest_of_sort.values())
        return subjects[:QUESTIONS_IN_A_REFLECTION]

    def _sort_of(self, subject: Subject, agent: SocialAgent) -> str:
        """Return the name of a subject's table under [insights]."""
        is_person = subject.kind == SubjectKind.PERSON
        if is_person and are_own_people(agent.standing, self._agents_by_id[subject.id].standing):
            return OWN_PEOPLE
        return subject.kind

    def _conclude(
        self, agent: SocialAgent, subject: Subject, evidence: list[Memory], feeling: int, time_s: int
    ) -> Memory:
        """Make the reflection that follows from some memories of one subject."""
        leaning = [memory for memory in evidence if memory.feeling == feeling]
        first_hand = [memory for memory in leaning if memory.kind not in _SECOND_HAND]
        sentences = self._habits.insights[self._sort_of(subject, agent), feeling]
        if not first_hand:
            sentences = self._habits.insights.get((HEARSAY, feeling), sentences)
        # The last sentence of the list is for someone who has come to this conclusion before.
        is_confirmed = any(memory.kind == MemoryKind.REFLECTION for memory in leaning)
        text = filled(sentences[-1] if is_confirmed else sentences[0], {"subject": subject.label})
        if feeling and first_hand:
            latest = max(first_hand, key=lambda memory: memory.number)
            text = f"{text} {self._habits.grounds.get(latest.kind, '')}".strip()

        importance, _ = self._habits.remembered[MemoryKind.REFLECTION]
        return Memory(
            time_s=time_s,
            kind=MemoryKind.REFLECTION,
            text=text,
            importance=importance,
            about=subject,
            feeling=feeling,
            evidence=tuple(sorted(memory.number for memory in evidence)),
        )


def _leaning(evidence: list[Memory]) -> int:
    balance = sum(memory.feeling for memory in evidence)
    if balance == 0:
        return NEUTRAL
    return GOOD if balance > 0 else BAD
