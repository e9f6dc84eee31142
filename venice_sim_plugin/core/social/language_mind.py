"""The language mind in company. The rules answer for everyone else, and wherever the model fails."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from ..base.chance import keyed_uniform
from ..base.text import DAY_S, clock
from ..config.social_habits import LEANINGS, SocialHabits
from ..config.vocabulary import LANGUAGE
from ..llm.calls import Call, Schema, list_of, object_of, one_of, sentences, text_of
from ..llm.prompts import THOUGHT_LETTERS
from ..llm.session import LlmSession
from .character import Character
from .memory import REFLECTION, Memory, listed
from .mind import Choice, Meeting, Outline, Part, SocialMind, Talk, Telling, Verdict
from .recall import Recaller
from .rule_mind import QUESTIONS

Case = TypeVar("Case")
Result = TypeVar("Result")
Reply = dict[str, Any]
IN_A_PROMPT = 5  # memories
_ANY_QUESTION = "What matters most in all this?"  # for a model that replies, but asks none
_MOST_LINES, _LINE_LETTERS, _ACTION_LETTERS, _MOST_RATED = 6, 140, 60, 30


def _numbers(count: int) -> Schema:
    return one_of([str(n + 1) for n in range(count)])


def _numbered(texts: Iterable[str]) -> str:
    return "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))


def _picked(said: list[Any], among: Sequence[Case]) -> list[Case]:
    """Numbers that were not on offer are ignored."""
    numbers = {str(each).strip() for each in said}
    return [each for number, each in enumerate(among, 1) if str(number) in numbers]


def _texts(said: Any, longest: int) -> list[str]:
    texts = (each for each in said if isinstance(each, str)) if isinstance(said, list) else ()
    return [text for each in texts if (text := sentences(each, longest))]


def _feeling(reply: Reply) -> int:
    return LEANINGS.get(str(reply["feeling"]).lower(), 0)


class SocialLanguage:
    def __init__(
        self, session: LlmSession, habits: SocialHabits, recaller: Recaller, others: SocialMind
    ) -> None:
        self._session, self._habits, self._recaller, self._others = session, habits, recaller, others

    def _call(self, kind: str, who: Character, time_s: int, facts: Reply, **fields: Schema) -> Call:
        return self._session.prompts.call(kind, who.person.traits(), time_s, facts, fields=fields)

    def _remembering(
        self, wishes: list[tuple[Character, str]], time_s: int, lead: str = "You remember:"
    ) -> list[str]:
        return [listed(each, lead) for each in self._recaller.recall(wishes, time_s, IN_A_PROMPT)]

    def _answers(
        self, cases: dict[int, Case], calls: list[Call], read: Callable[[Case, Reply], Result | None]
    ) -> dict[int, Result]:
        """By the case's position, but for those with no usable reply."""
        replies = zip(cases.items(), self._session.ask(calls), strict=True)
        return {n: result for (n, case), (reply, _) in replies if reply and (result := read(case, reply))}

    def talk(self, meetings: Sequence[tuple[Meeting, list[Telling]]]) -> list[Talk]:
        own = {n: each for n, each in enumerate(meetings) if each[0].who.by_model or each[0].other.by_model}
        pairs = [pair for (m, _) in own.values() for pair in ((m.who, m.other), (m.other, m.who))]
        latest_s = max((meeting.start_s for meeting, _ in own.values()), default=0)
        recalled = self._remembering([(a, b.person.name) for a, b in pairs], latest_s, "They remember:")
        calls = [self._talk(*case, *recalled[2 * n : 2 * n + 2]) for n, case in enumerate(own.values())]
        answers = self._answers(own, calls, self._read_talk)
        return [answers.get(n, each) for n, each in enumerate(self._others.talk(meetings))]

    def _talk(self, meeting: Meeting, tellable: list[Telling], first: str, second: str) -> Call:
        a, b = meeting.who, meeting.other
        news = _numbered(f"{'A' if who is a else 'B'} could tell: {item.text}" for who, item in tellable)
        facts = {
            "where": meeting.where(),
            "relation": ("They know each other." if b in a.acquaintances else "They are strangers.")
            + " A is a customer, and B keeps the shop." * meeting.buying,
            **{
                "other": b.person.name,
                "other_trade": b.person.trade,
                "other_personality": b.person.personality,
            },
            **{"memories": first, "other_memories": second, "news": news or "Neither has any news."},
            "length": f"in two to {_MOST_LINES} short lines"
            if meeting.place
            else "in two short lines, as they pass",
        }
        return self._call(
            "talk",
            a,
            meeting.start_s,
            facts,
            lines=list_of(text_of(_LINE_LETTERS), 2, _MOST_LINES if meeting.place else 2),
            refused=one_of(["no", "yes"]),
            told=list_of(_numbers(max(1, len(tellable))), 0, len(tellable)),
            feeling=one_of(list(LEANINGS)),
        )

    @staticmethod
    def _read_talk(case: tuple[Meeting, list[Telling]], reply: Reply) -> Talk | None:
        (meeting, tellable), texts = case, _texts(reply["lines"], _LINE_LETTERS)[:_MOST_LINES]
        lines = [
            ((meeting.who, meeting.other)[n % 2], re.sub("^[AB]: *", "", text))
            for n, text in enumerate(texts)
        ]
        refused = str(reply["refused"]).lower() == "yes"
        told = [] if refused else _picked(reply["told"], tellable)
        return Talk(lines, LANGUAGE, refused, told, _feeling(reply)) if lines else None

    def choose(self, choices: Sequence[Choice]) -> list[Verdict]:
        """The options are shown in an order drawn by the seed."""
        own = {n: each for n, each in enumerate(choices) if each.who.by_model}
        latest_s = max((each.time_s for each in own.values()), default=0)
        recalled = self._remembering([(each.who, each.situation) for each in own.values()], latest_s)
        calls, verdicts = [], self._others.choose(choices)
        for (who, time_s, _, situation, options), memories in zip(own.values(), recalled, strict=True):
            seed, me = self._session.settings.seed, who.person
            shown = sorted(
                options, key=lambda each: keyed_uniform(seed, f"order {time_s} {each.id}", me.agent_id)
            )
            facts = {
                "memories": memories,
                "situation": situation,
                "options": _numbered(o.text for o in shown),
            }
            ids, fields = tuple(each.id for each in shown), {"words": text_of(THOUGHT_LETTERS)}
            calls.append(
                self._session.prompts.call("choice", me.traits(), time_s, facts, options=ids, fields=fields)
            )
        for (n, choice), call, (reply, failure) in zip(
            own.items(), calls, self._session.ask(calls), strict=True
        ):
            if reply and (picked := _picked([str(reply["choice"]).rstrip(".")], call.options)):
                number = [each.id for each in choice.options].index(picked[0])
                verdicts[n] = Verdict(number, sentences(reply["words"], THOUGHT_LETTERS), LANGUAGE)
            else:
                verdicts[n] = verdicts[n]._replace(note=failure or "choice not offered")
        return verdicts

    def rate(self, fresh: Sequence[tuple[Character, list[Memory]]]) -> None:
        own = [(who, memories[:_MOST_RATED]) for who, memories in fresh if who.by_model]
        calls = [
            self._call(
                "importance",
                who,
                memories[-1].time_s,
                {"memories": _numbered(each.text for each in memories)},
                importance=list_of(_numbers(10), len(memories), len(memories)),
            )
            for who, memories in own
        ]
        for (_, memories), (reply, _) in zip(own, self._session.ask(calls), strict=True):
            for memory, said in zip(memories, reply["importance"] if reply else (), strict=False):
                memory.importance = next(iter(_picked([said], range(1, 11))), memory.importance)

    def reflect(self, people: Sequence[Character], time_s: int) -> list[list[Memory]]:
        own, habits = {n: who for n, who in enumerate(people) if who.by_model}, self._habits
        shape = list_of(text_of(THOUGHT_LETTERS), QUESTIONS, QUESTIONS)
        lately = (listed(who.memories[-habits.reflect_on :], "You remember:") for who in own.values())
        calls = [
            self._call("questions", who, time_s, {"memories": memories}, questions=shape)
            for who, memories in zip(own.values(), lately, strict=True)
        ]
        asked = self._answers(
            own, calls, lambda _, reply: _texts(reply["questions"], THOUGHT_LETTERS) or [_ANY_QUESTION]
        )
        owners = [
            (n, question) for n, texts in asked.items() for question in dict.fromkeys(texts[:QUESTIONS])
        ]
        found = self._recaller.recall([(own[n], question) for n, question in owners], time_s, habits.recalled)
        calls = [
            self._call(
                "insight",
                own[n],
                time_s,
                {"question": question, "memories": _numbered(each.text for each in memories)},
                insight=text_of(THOUGHT_LETTERS),
                evidence=list_of(_numbers(len(memories)), 1, len(memories)),
                feeling=one_of(list(LEANINGS)),
            )
            for (n, question), memories in zip(owners, found, strict=True)
        ]

        def read(memories: list[Memory], reply: Reply) -> Memory | None:
            """An insight that cites nothing is dropped."""
            evidence, text = (
                _picked(reply["evidence"], memories),
                sentences(reply["insight"], THOUGHT_LETTERS),
            )
            about = next((each.about for each in evidence if each.about), None)
            numbers, importance = (
                tuple(sorted(each.number for each in evidence)),
                habits.remembered[REFLECTION][0],
            )
            memory = Memory(time_s, REFLECTION, text, importance, about, _feeling(reply), numbers, LANGUAGE)
            return memory if text and evidence else None

        insights: dict[int, list[Memory]] = {}
        for position, memory in self._answers(dict(enumerate(found)), calls, read).items():
            insights.setdefault(owners[position][0], []).append(memory)
        return [insights.get(n) or self._others.reflect([who], time_s)[0] for n, who in enumerate(people)]

    def plan(self, outlines: Sequence[Outline]) -> list[tuple[list[Part], str]]:
        own = {n: each for n, each in enumerate(outlines) if each.who.by_model}
        latest_s = max((each.time_s for each in own.values()), default=0)
        recalled = self._remembering(
            [(each.who, f"My plans. {each.reason}") for each in own.values()], latest_s
        )
        part = object_of(what=text_of(2 * _ACTION_LETTERS), actions=list_of(text_of(_ACTION_LETTERS), 2, 4))
        calls = []
        for (who, time_s, reason, parts), memories in zip(own.values(), recalled, strict=True):
            lines = (f"{clock(p.start_s % DAY_S // 60)}-{clock(p.end_s // 60)} {p.what}" for p in parts)
            facts = {"memories": memories, "reason": reason, "parts": _numbered(lines)}
            calls.append(self._call("plan", who, time_s, facts, parts=list_of(part, len(parts), len(parts))))
        answers = self._answers(own, calls, self._read_plan)
        return [answers.get(n, each) for n, each in enumerate(self._others.plan(outlines))]

    @staticmethod
    def _read_plan(outline: Outline, reply: Reply) -> tuple[list[Part], str] | None:
        said = [each for each in reply["parts"] if isinstance(each, dict)]
        if len(said) != len(outline.parts):
            return None
        return [
            part._replace(
                what=sentences(own.get("what", ""), 2 * _ACTION_LETTERS) or part.what,
                actions=tuple(_texts(own.get("actions"), _ACTION_LETTERS)),
            )
            for part, own in zip(outline.parts, said, strict=True)
        ], LANGUAGE
