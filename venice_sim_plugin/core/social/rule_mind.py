"""The rule mind in company. social.toml holds its chances and its words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from ..base.chance import keyed_stream, keyed_uniform
from ..config.social_habits import SocialHabits, filled
from ..config.vocabulary import RULES
from ..engine.person import Person
from .agent import SocialAgent
from .memory import BAD, GOOD, NEUTRAL, Memory, MemoryKind, Subject
from .mind import (
    NO,
    QUESTIONS_IN_A_REFLECTION,
    YES,
    Choice,
    DayOutline,
    DayPlan,
    Decision,
    Line,
    Talk,
    TalkCase,
    Telling,
)
from .recall import Cue, Recaller


class SocialRules:
    """The `SocialMind` that needs no language model: it draws chances, and picks ready-made sentences."""

    def __init__(self, habits: SocialHabits, recaller: Recaller, seed: int) -> None:
        self._habits = habits
        self._recaller = recaller
        self._seed = seed

    def talk(self, cases: Sequence[TalkCase]) -> list[Talk]:
        """Write each meeting's conversation from the sentences under [says]."""
        return [_Dialogue(case, self._habits, self._seed).write() for case in cases]

    def choose(self, choices: Sequence[Choice]) -> list[Decision]:
        """Pick one alternative of each choice at random, in proportion to the weights."""
        return [self._decide(choice) for choice in choices]

    def rate(self, new_memories: Mapping[SocialAgent, list[Memory]]) -> None:
        """Leave each memory with the importance of its kind."""

    def reflect(self, agents: Sequence[SocialAgent], time_s: int) -> list[list[Memory]]:
        """Let each agent conclude how they feel about the subjects that have weighed most of late."""
        return [self._reflections(agent, time_s) for agent in agents]

    def plan(self, outlines: Sequence[DayOutline]) -> list[DayPlan]:
        """Leave each outline in the words that it has."""
        return [DayPlan(outline.parts, RULES) for outline in outlines]

    def _decide(self, choice: Choice) -> Decision:
        """Lay the weights end to end, and take the alternative on which a random point falls."""
        draw = keyed_uniform(self._seed, f"{choice.situation} {choice.time_s}", choice.agent.agent_id)
        point = draw * sum(alternative.weight for alternative in choice.alternatives)
        for alternative in choice.alternatives:
            if point < alternative.weight:
                words = ""
                if alternative.id in (YES, NO):
                    # Where the point falls within the weight is random too, and picks the sentence.
                    words = self._habits.line(alternative.id, point / alternative.weight)
                return Decision(alternative, words, RULES)
            point -= alternative.weight
        return Decision(choice.alternatives[-1], "", RULES)  # rounding carried the point past the end

    def _reflections(self, agent: SocialAgent, time_s: int) -> list[Memory]:
        subjects = self._weightiest_subjects(agent)
        cues = [Cue(agent, f"What do I make of {subject.label}?") for subject in subjects]
        recalled = self._recaller.recall(cues, time_s, self._habits.recalled)
        reflections = []
        for subject, memories in zip(subjects, recalled, strict=True):
            evidence = [memory for memory in memories if memory.about == subject]
            if evidence:
                reflections.append(self._conclude(subject, evidence, time_s))
        return reflections

    def _weightiest_subjects(self, agent: SocialAgent) -> list[Subject]:
        """Return the few subjects that have the most importance in the agent's latest memories."""
        importance = Counter[Subject]()
        for memory in agent.inner.memories[-self._habits.reflect_on :]:
            if memory.about and memory.kind != MemoryKind.REFLECTION:
                importance[memory.about] += memory.importance
        return [subject for subject, _ in importance.most_common(QUESTIONS_IN_A_REFLECTION)]

    def _conclude(self, subject: Subject, evidence: list[Memory], time_s: int) -> Memory:
        """Make the reflection that follows from some memories of one subject."""
        balance = sum(memory.feeling for memory in evidence)
        if balance > 0:
            feeling = GOOD
        elif balance < 0:
            feeling = BAD
        else:
            feeling = NEUTRAL

        # The last sentence of the list is for someone who has come to this conclusion before.
        sentences = self._habits.insights[subject.kind, feeling]
        is_confirmed = any(
            memory.kind == MemoryKind.REFLECTION and memory.feeling == feeling for memory in evidence
        )
        sentence = sentences[-1] if is_confirmed else sentences[0]
        importance, _ = self._habits.remembered[MemoryKind.REFLECTION]
        return Memory(
            time_s=time_s,
            kind=MemoryKind.REFLECTION,
            text=filled(sentence, {"subject": subject.label}),
            importance=importance,
            about=subject,
            feeling=feeling,
            evidence=tuple(sorted(memory.number for memory in evidence)),
        )


class _Dialogue:
    """One conversation as the rules write it.

    Every line and every chance takes the next number from one random stream. So to add, drop or move a
    draw changes all that follows it in the conversation.
    """

    def __init__(self, case: TalkCase, habits: SocialHabits, seed: int) -> None:
        self._meeting = case.meeting
        self._tellable = case.tellable
        self._speaker = case.meeting.speaker
        self._listener = case.meeting.listener
        self._habits = habits
        stream = keyed_stream(seed, f"talk {case.meeting.start_s}", self._speaker.agent_id)
        self._random = Random(stream)  # nosec B311
        self._lines: list[Line] = []

    def write(self) -> Talk:
        """Write it from the greeting to the end: any purchase, then news, or else a little chat."""
        meeting = self._meeting
        speaker = self._speaker
        listener = self._listener

        self._greet(speaker, if_acquainted="greeting", if_strangers="introduction")
        if not meeting.buying and self._listener_refuses():
            self._say(listener, "refusal")
            return Talk(self._lines, RULES, refused=True)
        self._greet(listener, if_acquainted="reply", if_strangers="introduced")
        if meeting.buying:
            self._say(speaker, "custom")  # a customer's words
            self._say(listener, "serving")

        told = self._tell_news()
        recommended = False
        if meeting.place and not told:
            recommended = self._recommend_a_place()
            if not recommended and not meeting.buying:
                self._say(speaker, "small_talk")
                self._say(listener, "agreement")

        feeling = GOOD if self._happens(self._habits.chances["warms"] * meeting.sociability) else NEUTRAL
        return Talk(self._lines, RULES, told=told, feeling=feeling, recommended=recommended)

    def _greet(self, agent: SocialAgent, *, if_acquainted: str, if_strangers: str) -> None:
        if self._meeting.are_acquainted:
            self._say(agent, if_acquainted)
        elif _is_nameless(agent.person):
            self._say(agent, "nameless")
        else:
            self._say(agent, if_strangers)

    def _listener_refuses(self) -> bool:
        chance = self._habits.chances["refuses"]
        if self._listener.inner.dislikes(self._speaker):
            chance *= 2
        return self._happens(chance / self._listener.sociability)

    def _tell_news(self) -> list[Telling]:
        """Draw which news is told, add its lines, and return it. A host always tells of their gathering."""
        told = []
        for telling in self._tellable:
            feels_like_it = self._happens(self._habits.chances["tells"] * telling.teller.sociability)
            if feels_like_it or telling.item.is_hosted_by(telling.teller):
                told.append(telling)
        for teller, item in told:
            hearer = self._meeting.other_than(teller)
            self._say(teller, "news", news=item.text)
            self._say(hearer, "stale" if item.is_known_to(hearer) else "surprise")
        return told

    def _recommend_a_place(self) -> bool:
        """Let the speaker perhaps praise the place that they last liked, and return whether they did."""
        place = self._speaker.inner.liked_place
        if place is None or place is self._meeting.place:
            return False
        if not self._happens(self._habits.chances["recommends"] * self._speaker.sociability):
            return False
        self._say(self._speaker, "recommendation", place=place.label)
        return True

    def _happens(self, chance: float) -> bool:
        """Draw whether something with this chance happens."""
        return self._random.random() < chance

    def _say(self, agent: SocialAgent, phrase: str, **blanks: str) -> None:
        """Add a line, drawn from the list that is named `phrase` under [says], with its blanks filled."""
        words = self._habits.line(
            phrase,
            self._random.random(),
            name=agent.name,
            trade=agent.person.trade,
            other=self._meeting.other_than(agent).name,
            **blanks,
        )
        self._lines.append(Line(agent, words))


def _is_nameless(person: Person) -> bool:
    """Return whether someone is called only by their trade, as a story's invented "Cook" is."""
    # Every name starts with the empty text, so "-" stands in for a missing trade.
    return person.name.lower().startswith(person.trade or "-")
