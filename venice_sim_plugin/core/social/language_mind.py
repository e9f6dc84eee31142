"""The language mind in company. The rules answer for everyone else, and wherever the model fails.

A recorded answer is found again by a hash of its prompt and schema, so their every letter matters.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from ..base.chance import keyed_uniform
from ..base.text import DAY_S, clock
from ..config.social_habits import LEANINGS, Occasion
from ..config.status import Bond
from ..llm.calls import Call, Schema, list_of, object_of, one_of, text_of
from ..llm.prompts import THOUGHT_LETTERS
from ..llm.session import LlmSession
from .agent import SocialAgent
from .dialogue import Repertoire
from .language_replies import (
    ACTION_LETTERS,
    DAY_PART_LETTERS,
    LINE_LETTERS,
    MOST_IMPORTANCE,
    MOST_LINES,
    Reply,
    number_up_to,
    numbered,
    read_decision,
    read_importance,
    read_plan,
    read_proposals,
    read_questions,
    read_reflection,
    read_talk,
)
from .memory import Memory, MemoryKind, listed
from .mind import (
    QUESTIONS_IN_A_REFLECTION,
    Alternative,
    Choice,
    DayOutline,
    DayPlan,
    Decision,
    FreeDay,
    Meeting,
    Proposed,
    SocialMind,
    Talk,
    TalkCase,
)
from .recall import MEMORIES_IN_A_PROMPT, YOU_REMEMBER, Cue, Recaller

_FEWEST_LINES = 2  # in a conversation; those who pass in the street have time for no more
_FEWEST_ACTIONS = 2  # in a part of the day
_MOST_ACTIONS = 4
_MOST_RATED = 30  # of one agent's new memories at a time
_MEMORIES_FOR_A_DAY = 10  # that are shown with the question what to do with it
_HALF_HOURS = [clock(minute) for minute in range(8 * 60, 21 * 60 + 1, 30)]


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
        self._etiquette = repertoire.etiquette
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
        calls = list(map(self._talk_call, for_model.values(), speakers_recall, listeners_recall))

        talks = self._fallback.talk(cases)
        for index, reply in zip(for_model, self._replies(calls), strict=True):
            if reply:
                talks[index] = read_talk(reply, cases[index]) or talks[index]
        return talks

    def _talk_call(self, case: TalkCase, speaker_recalls: str, listener_recalls: str) -> Call:
        """Ask for one conversation. The prompt calls the first speaker A, and the listener B."""
        meeting, tellable, where = case
        relation = "They know each other." if meeting.are_acquainted else "They are strangers."
        if meeting.buying:
            relation += " A is a customer, and B keeps the shop."
        elif meeting.is_sought:
            relation += " A has come to call on B."
        relation += self._status_in_words(meeting)
        news = []
        for telling in tellable:
            letter = "A" if telling.teller is meeting.speaker else "B"
            news.append(f"{letter} could tell: {telling.text}")
        if meeting.occasion != Occasion.STREET:
            most_lines = MOST_LINES
            length = f"in two to {MOST_LINES} short lines"
        else:
            most_lines = _FEWEST_LINES
            length = "in two short lines, as they pass"

        facts = {
            "where": where,
            "relation": relation,
            "other": meeting.listener.name,
            "other_trade": meeting.listener.person.trade,
            "other_personality": meeting.listener.person.personality,
            "memories": speaker_recalls,
            "other_memories": listener_recalls,
            "news": numbered(news) or "Neither has any news.",
            "length": length,
        }
        fields = {
            "lines": list_of(text_of(LINE_LETTERS), _FEWEST_LINES, most_lines),
            "refused": one_of(["no", "yes"]),
            # A schema must offer at least one number, even for a list that has to stay empty.
            "told": list_of(number_up_to(max(1, len(tellable))), 0, len(tellable)),
            "feeling": one_of(list(LEANINGS)),
        }
        return self._call("talk", meeting.speaker, meeting.start_s, facts, fields)

    def _status_in_words(self, meeting: Meeting) -> str:
        """Say what the two are to each other, and call each other. Without status, say nothing."""
        one, other = meeting.speaker.standing, meeting.listener.standing
        to_listener = self._etiquette.address(one, other)
        to_speaker = self._etiquette.address(other, one)
        if (to_listener, to_speaker) == (other.name_abroad, one.name_abroad):
            return ""
        bond = self._etiquette.bond(one, other)
        tie = "They live or work together." if bond == Bond.FELLOW else f"B is A's {bond}."
        return f' {tie} A calls B "{to_listener}", and B calls A "{to_speaker}".'

    def choose(self, choices: Sequence[Choice]) -> list[Decision]:
        """Have the model decide. Where it fails, the fallback's decision gets a note that says why."""
        for_model = {index: choice for index, choice in enumerate(choices) if choice.agent.has_language_mind}
        cues = [Cue(choice.agent, choice.situation) for choice in for_model.values()]
        latest_s = max((choice.time_s for choice in for_model.values()), default=0)
        recalled = self._recaller.recall(cues, latest_s, MEMORIES_IN_A_PROMPT)
        calls = list(map(self._choice_call, for_model.values(), recalled))

        decisions = self._fallback.choose(choices)
        for index, memories, (reply, failure) in zip(
            for_model, recalled, self._session.ask(calls), strict=True
        ):
            decision = read_decision(reply, self._shuffled(choices[index])) if reply else None
            if decision:
                decisions[index] = decision._replace(recalled=memories)
            else:
                decisions[index] = decisions[index]._replace(note=failure or "choice not offered")
        return decisions

    def _shuffled(self, choice: Choice) -> list[Alternative]:
        """Return the alternatives in the order in which the model is shown them, which the seed draws."""

        def draw(alternative: Alternative) -> float:
            purpose = f"order {choice.time_s} {alternative.id}"
            return keyed_uniform(self._session.settings.seed, purpose, choice.agent.agent_id)

        return sorted(choice.alternatives, key=draw)

    def _choice_call(self, choice: Choice, recalled: list[Memory]) -> Call:
        shown = self._shuffled(choice)
        facts = {
            "memories": listed(recalled, YOU_REMEMBER),
            "situation": choice.situation,
            "options": numbered(alternative.text for alternative in shown),
        }
        return self._session.prompts.call(
            "choice",
            choice.agent.person.traits(),
            choice.time_s,
            facts,
            options=tuple(alternative.id for alternative in shown),
            fields={"words": text_of(THOUGHT_LETTERS)},
        )

    def propose(self, days: Sequence[FreeDay]) -> list[list[Proposed] | None]:
        """Have the model say what each means to do with their free time, and which memories move them."""
        cues = [Cue(day.agent, "Whom would I like to see, and where would I like to go?") for day in days]
        recalled = self._recaller.recall(
            cues, max((day.time_s for day in days), default=0), _MEMORIES_FOR_A_DAY
        )
        replies = self._replies(list(map(self._intend_call, days, recalled)))
        return [
            read_proposals(reply, day, memories) if reply else None
            for day, memories, reply in zip(days, recalled, replies, strict=True)
        ]

    def _intend_call(self, day: FreeDay, memories: list[Memory]) -> Call:
        options = dict(zip(ascii_uppercase, day.targets.values(), strict=False))
        facts = {
            "memories": numbered(memory.text for memory in memories) or "Nothing.",
            "free": ", ".join(f"{clock(start_s // 60)}-{clock(end_s // 60)}" for start_s, end_s in day.free),
            "options": "\n".join(f"{letter}. {deed}" for letter, deed in options.items()),
            "most": day.most,
        }
        intention = object_of(
            to=one_of(list(options)),
            at=one_of(_HALF_HOURS),
            why=text_of(THOUGHT_LETTERS),
            memories=list_of(number_up_to(max(1, len(memories))), 0, len(memories)),
        )
        return self._call(
            "intend", day.agent, day.time_s, facts, {"intentions": list_of(intention, 0, day.most)}
        )

    def rate(self, new_memories: Mapping[SocialAgent, list[Memory]]) -> None:
        """Have the model rate new memories. Any that it does not rate keep the importance of their kind."""
        to_rate = {
            agent: memories[:_MOST_RATED]
            for agent, memories in new_memories.items()
            if agent.has_language_mind
        }
        calls = [self._importance_call(agent, memories) for agent, memories in to_rate.items()]
        for memories, reply in zip(to_rate.values(), self._replies(calls), strict=True):
            if reply:
                for memory, rating in zip(memories, reply["importance"], strict=False):
                    memory.importance = read_importance(rating) or memory.importance

    def _importance_call(self, agent: SocialAgent, memories: list[Memory]) -> Call:
        facts = {"memories": numbered(memory.text for memory in memories)}
        fields = {"importance": list_of(number_up_to(MOST_IMPORTANCE), len(memories), len(memories))}
        return self._call("importance", agent, memories[-1].time_s, facts, fields)

    def reflect(self, agents: Sequence[SocialAgent], time_s: int) -> list[list[Memory]]:
        """Have the model ask questions about recent memories, and then answer each from what it recalls.

        The fallback reflects for anyone to whom this brings no insight.
        """
        questions = self._questions([agent for agent in agents if agent.has_language_mind], time_s)
        recalled = self._recaller.recall(questions, time_s, self._habits.recalled)
        calls = [
            self._insight_call(question, memories, time_s)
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
        count = QUESTIONS_IN_A_REFLECTION
        fields = {"questions": list_of(text_of(THOUGHT_LETTERS), count, count)}
        calls = []
        for agent in agents:
            latest_memories = agent.inner.memories[-self._habits.reflect_on :]
            facts = {"memories": listed(latest_memories, YOU_REMEMBER)}
            calls.append(self._call("questions", agent, time_s, facts, fields))

        questions = []
        for agent, reply in zip(agents, self._replies(calls), strict=True):
            if reply:
                questions += [Cue(agent, question) for question in read_questions(reply)]
        return questions

    def _insight_call(self, question: Cue, memories: list[Memory], time_s: int) -> Call:
        facts = {"question": question.query, "memories": numbered(memory.text for memory in memories)}
        fields = {
            "insight": text_of(THOUGHT_LETTERS),
            "evidence": list_of(number_up_to(len(memories)), 1, len(memories)),
            "feeling": one_of(list(LEANINGS)),
        }
        return self._call("insight", question.agent, time_s, facts, fields)

    def plan(self, outlines: Sequence[DayOutline]) -> list[DayPlan]:
        """Have the model word each part of the day, and name a few actions for it."""
        for_model = {
            index: outline for index, outline in enumerate(outlines) if outline.agent.has_language_mind
        }
        cues = [Cue(outline.agent, f"My plans. {outline.reason}") for outline in for_model.values()]
        latest_s = max((outline.time_s for outline in for_model.values()), default=0)
        recalled = self._recaller.recall_for_prompts(cues, latest_s)
        calls = list(map(self._plan_call, for_model.values(), recalled))

        plans = self._fallback.plan(outlines)
        for index, reply in zip(for_model, self._replies(calls), strict=True):
            if reply:
                plans[index] = read_plan(reply, outlines[index]) or plans[index]
        return plans

    def _plan_call(self, outline: DayOutline, recalled: str) -> Call:
        # `clock` writes the first day's end as 24:00. The `% DAY_S` makes that 00:00 for a start.
        lines = [
            f"{clock(part.start_s % DAY_S // 60)}-{clock(part.end_s // 60)} {part.what}"
            for part in outline.parts
        ]
        facts = {"memories": recalled, "reason": outline.reason, "parts": numbered(lines)}
        worded_part = object_of(
            what=text_of(DAY_PART_LETTERS),
            actions=list_of(text_of(ACTION_LETTERS), _FEWEST_ACTIONS, _MOST_ACTIONS),
        )
        fields = {"parts": list_of(worded_part, len(lines), len(lines))}
        return self._call("plan", outline.agent, outline.time_s, facts, fields)

    def _call(
        self, kind: str, agent: SocialAgent, time_s: int, facts: dict[str, Any], fields: dict[str, Schema]
    ) -> Call:
        """Make a question for the model: `facts` fill in prompt_<kind>.txt, and `fields` shape the reply."""
        return self._session.prompts.call(kind, agent.person.traits(), time_s, facts, fields=fields)

    def _replies(self, calls: list[Call]) -> list[Reply | None]:
        """Ask the model all the calls at once. A call that fails has None for its reply."""
        return [reply for reply, _ in self._session.ask(calls)]
