"""Words the questions that a language model is asked about social life. `language_replies` reads the answers.

A recorded answer is found again by a hash of its prompt and schema, so their every letter matters.
"""

from string import ascii_uppercase
from typing import Any

from ..base.chance import keyed_uniform
from ..base.text import DAY_S, clock
from ..config.social_habits import LEANINGS, Occasion
from ..config.status import Bond
from ..llm.calls import Call, Schema, list_of, number_up_to, numbered, object_of, one_of, text_of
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
)
from .memory import Memory, listed
from .mind import (
    QUESTIONS_IN_A_REFLECTION,
    Alternative,
    Choice,
    DayOutline,
    FreeDay,
    Meeting,
    TalkCase,
)
from .recall import YOU_REMEMBER, Cue

_FEWEST_LINES = 2  # in a conversation; those who pass in the street have time for no more
_FEWEST_ACTIONS = 2  # in a part of the day
_MOST_ACTIONS = 4
_HALF_HOURS = [clock(minute) for minute in range(8 * 60, 21 * 60 + 1, 30)]


class SocialCalls:
    """Makes the calls of social life. Each kind has a method, which is named after its prompt file."""

    def __init__(self, session: LlmSession, repertoire: Repertoire) -> None:
        self._session = session
        self._etiquette = repertoire.etiquette
        self._reflect_on = repertoire.habits.reflect_on

    def talk(self, case: TalkCase, speaker_recalls: str, listener_recalls: str) -> Call:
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

    def shuffled(self, choice: Choice) -> list[Alternative]:
        """Return the alternatives in the order in which the model is shown them, which the seed draws."""

        def draw(alternative: Alternative) -> float:
            purpose = f"order {choice.time_s} {alternative.id}"
            return keyed_uniform(self._session.settings.seed, purpose, choice.agent.agent_id)

        return sorted(choice.alternatives, key=draw)

    def choice(self, choice: Choice, recalled: list[Memory]) -> Call:
        """Ask for one of a choice's alternatives, and for what the agent says or thinks."""
        shown = self.shuffled(choice)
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

    def intend(self, day: FreeDay, memories: list[Memory]) -> Call:
        """Ask what an agent means to do with a day's free time."""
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

    def importance(self, agent: SocialAgent, memories: list[Memory]) -> Call:
        """Ask how important each of some memories is."""
        facts = {"memories": numbered(memory.text for memory in memories)}
        fields = {"importance": list_of(number_up_to(MOST_IMPORTANCE), len(memories), len(memories))}
        return self._call("importance", agent, memories[-1].time_s, facts, fields)

    def questions(self, agent: SocialAgent, time_s: int) -> Call:
        """Ask which questions an agent's latest memories raise."""
        count = QUESTIONS_IN_A_REFLECTION
        facts = {"memories": listed(agent.inner.memories[-self._reflect_on :], YOU_REMEMBER)}
        fields = {"questions": list_of(text_of(THOUGHT_LETTERS), count, count)}
        return self._call("questions", agent, time_s, facts, fields)

    def insight(self, question: Cue, memories: list[Memory], time_s: int) -> Call:
        """Ask for the answer to a question of reflection, and for the memories that it rests on."""
        facts = {"question": question.query, "memories": numbered(memory.text for memory in memories)}
        fields = {
            "insight": text_of(THOUGHT_LETTERS),
            "evidence": list_of(number_up_to(len(memories)), 1, len(memories)),
            "feeling": one_of(list(LEANINGS)),
        }
        return self._call("insight", question.agent, time_s, facts, fields)

    def plan(self, outline: DayOutline, recalled: str) -> Call:
        """Ask for the words and the actions of each part of a day."""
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
