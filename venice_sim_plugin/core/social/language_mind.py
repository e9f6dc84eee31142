"""The language mind in company. The rules answer for everyone else, and wherever the model fails.

It recalls memories for each question. `language_calls` words that, and `language_replies` reads the answer.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..engine.mind import NOT_OFFERED
from ..llm.calls import Call
from ..llm.session import LlmSession
from .agent import SocialAgent
from .dialogue import Repertoire
from .language_calls import SocialCalls
from .language_replies import (
    Reply,
    read_decision,
    read_importance,
    read_plan,
    read_proposals,
    read_questions,
    read_reflection,
    read_talk,
)
from .memory import Memory, MemoryKind
from .mind import (
    Choice,
    DayOutline,
    DayPlan,
    Decision,
    FreeDay,
    Proposed,
    SocialMind,
    Talk,
    TalkCase,
)
from .recall import MEMORIES_IN_A_PROMPT, Cue, Recaller

_MOST_RATED = 30  # of one agent's new memories at a time
_MEMORIES_FOR_A_DAY = 10  # that are shown with the question what to do with it


class SocialLanguage:
    """The `SocialMind` that asks a language model, for the agents who have a language mind.

    `talk`, `choose` and `plan` work alike. They take the `fallback` mind's answer to every case, ask the
    model about the cases that are its own, and put each usable reply in the place of that answer.
    """

    def __init__(
        self, session: LlmSession, repertoire: Repertoire, recaller: Recaller, fallback: SocialMind
    ) -> None:
        self._session = session
        self._habits = repertoire.habits
        self._calls = SocialCalls(session, repertoire)
        self._recaller = recaller
        self._fallback = fallback

    def talk(self, cases: Sequence[TalkCase]) -> list[Talk]:
        """Have the model write each conversation in which either agent has a language mind."""
        for_model = {
            index: case
            for index, case in enumerate(cases)
            if case.meeting.speaker.has_language_mind or case.meeting.listener.has_language_mind
        }
        cues = []
        for meeting, _, _ in for_model.values():
            cues.append(Cue(meeting.speaker, meeting.listener.name))
            cues.append(Cue(meeting.listener, meeting.speaker.name))
        latest_s = max((case.meeting.start_s for case in for_model.values()), default=0)
        recalled = self._recaller.recall_for_prompts(cues, latest_s, "They remember:")
        speakers_recall = recalled[0::2]
        listeners_recall = recalled[1::2]
        calls = list(map(self._calls.talk, for_model.values(), speakers_recall, listeners_recall))

        talks = self._fallback.talk(cases)
        for index, reply in zip(for_model, self._replies(calls), strict=True):
            if reply:
                talks[index] = read_talk(reply, cases[index]) or talks[index]
        return talks

    def choose(self, choices: Sequence[Choice]) -> list[Decision]:
        """Have the model decide. Where it fails, the fallback's decision gets a note that says why."""
        for_model = {index: choice for index, choice in enumerate(choices) if choice.agent.has_language_mind}
        cues = [Cue(choice.agent, choice.situation) for choice in for_model.values()]
        latest_s = max((choice.time_s for choice in for_model.values()), default=0)
        recalled = self._recaller.recall(cues, latest_s, MEMORIES_IN_A_PROMPT)
        calls = list(map(self._calls.choice, for_model.values(), recalled))

        decisions = self._fallback.choose(choices)
        for index, memories, (reply, failure) in zip(
            for_model, recalled, self._session.ask(calls), strict=True
        ):
            decision = read_decision(reply, self._calls.shuffled(choices[index])) if reply else None
            if decision:
                decisions[index] = decision._replace(recalled=memories)
            else:
                decisions[index] = decisions[index]._replace(note=failure or NOT_OFFERED)
        return decisions

    def propose(self, days: Sequence[FreeDay]) -> list[list[Proposed] | None]:
        """Have the model say what each means to do with their free time, and which memories move them."""
        cues = [Cue(day.agent, "Whom would I like to see, and where would I like to go?") for day in days]
        recalled = self._recaller.recall(
            cues, max((day.time_s for day in days), default=0), _MEMORIES_FOR_A_DAY
        )
        replies = self._replies(list(map(self._calls.intend, days, recalled)))
        return [
            read_proposals(reply, day, memories) if reply else None
            for day, memories, reply in zip(days, recalled, replies, strict=True)
        ]

    def rate(self, new_memories: Mapping[SocialAgent, list[Memory]]) -> None:
        """Have the model rate new memories. Any that it does not rate keep the importance of their kind."""
        to_rate = {
            agent: memories[:_MOST_RATED]
            for agent, memories in new_memories.items()
            if agent.has_language_mind
        }
        calls = [self._calls.importance(agent, memories) for agent, memories in to_rate.items()]
        for memories, reply in zip(to_rate.values(), self._replies(calls), strict=True):
            if reply:
                for memory, rating in zip(memories, reply["importance"], strict=False):
                    memory.importance = read_importance(rating) or memory.importance

    def reflect(self, agents: Sequence[SocialAgent], time_s: int) -> list[list[Memory]]:
        """Have the model ask questions about recent memories, and then answer each from what it recalls.

        The fallback reflects for anyone to whom this brings no insight.
        """
        questions = self._questions([agent for agent in agents if agent.has_language_mind], time_s)
        recalled = self._recaller.recall(questions, time_s, self._habits.recalled)
        calls = [
            self._calls.insight(question, memories, time_s)
            for question, memories in zip(questions, recalled, strict=True)
        ]

        importance, _ = self._habits.remembered[MemoryKind.REFLECTION]
        reflections: dict[SocialAgent, list[Memory]] = defaultdict(list)
        for question, memories, reply in zip(questions, recalled, self._replies(calls), strict=True):
            reflection = read_reflection(reply, memories, time_s, importance) if reply else None
            if reflection:
                reflections[question.agent].append(reflection)
        return [reflections[agent] or self._fallback.reflect([agent], time_s)[0] for agent in agents]

    def _questions(self, agents: list[SocialAgent], time_s: int) -> list[Cue]:
        """Ask the model which questions each agent's latest memories raise."""
        calls = [self._calls.questions(agent, time_s) for agent in agents]
        questions = []
        for agent, reply in zip(agents, self._replies(calls), strict=True):
            if reply:
                questions += [Cue(agent, question) for question in read_questions(reply)]
        return questions

    def plan(self, outlines: Sequence[DayOutline]) -> list[DayPlan]:
        """Have the model word each part of the day, and name a few actions for it."""
        for_model = {
            index: outline for index, outline in enumerate(outlines) if outline.agent.has_language_mind
        }
        cues = [Cue(outline.agent, f"My plans. {outline.reason}") for outline in for_model.values()]
        latest_s = max((outline.time_s for outline in for_model.values()), default=0)
        recalled = self._recaller.recall_for_prompts(cues, latest_s)
        calls = list(map(self._calls.plan, for_model.values(), recalled))

        plans = self._fallback.plan(outlines)
        for index, reply in zip(for_model, self._replies(calls), strict=True):
            if reply:
                plans[index] = read_plan(reply, outlines[index]) or plans[index]
        return plans

    def _replies(self, calls: list[Call]) -> list[Reply | None]:
        """Ask the model all the calls at once. A call that fails has None for its reply."""
        return [reply for reply, _ in self._session.ask(calls)]
