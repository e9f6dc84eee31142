"""The rule mind in company. social.toml holds its chances and its words."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from ..base.chance import keyed_stream, keyed_uniform
from ..config.social_habits import SocialHabits, filled
from ..config.vocabulary import RULES
from .character import Character
from .memory import REFLECTION, Memory, Subject
from .mind import Choice, Meeting, Outline, Part, Talk, Telling, Verdict
from .recall import Recaller

QUESTIONS = 3


class SocialRules:
    def __init__(self, habits: SocialHabits, recaller: Recaller, seed: int) -> None:
        self._habits, self._recaller, self._seed = habits, recaller, seed

    def talk(self, meetings: Sequence[tuple[Meeting, list[Telling]]]) -> list[Talk]:
        return [self._talk(*each) for each in meetings]

    def _talk(self, meeting: Meeting, tellable: list[Telling]) -> Talk:
        a, b, chances = meeting.who, meeting.other, self._habits.chances
        draw, lines = (
            Random(keyed_stream(self._seed, f"talk {meeting.start_s}", a.person.agent_id)).random,
            [],
        )  # nosec B311

        def say(who: Character, kind: str, **words: str) -> None:
            me, other = who.person, (b if who is a else a).person
            kind = (
                "nameless"
                if kind.startswith("introduc") and me.name.lower().startswith(me.trade or "-")
                else kind
            )
            line = self._habits.line(kind, draw(), name=me.name, trade=me.trade, other=other.name, **words)
            lines.append((who, line))

        known = b in a.acquaintances
        say(a, "greeting" if known else "introduction")
        dislike = 1 + (b.attitude.get(a.subject.id, 0) < 0)
        if not meeting.buying and draw() < chances["refuses"] * dislike / b.sociability:
            say(b, "refusal")
            return Talk(lines, RULES, refused=True)
        say(b, "reply" if known else "introduced")
        if meeting.buying:
            say(a, "custom")
            say(b, "serving")
        told = [
            (who, item)
            for who, item in tellable
            if draw() < chances["tells"] * who.sociability
            or (item.kind == "gathering" and who in item.holders)
        ]
        for who, item in told:
            hearer = b if who is a else a
            say(who, "news", news=item.text)
            say(hearer, "stale" if item.item_id in hearer.heard else "surprise")
        recommended = False
        if meeting.place and not told:
            if a.liked and a.liked is not meeting.place and draw() < chances["recommends"] * a.sociability:
                recommended = True
                say(a, "recommendation", place=a.liked.label)
            elif not meeting.buying:
                say(a, "small_talk")
                say(b, "agreement")
        warm = draw() < chances["warms"] * (a.sociability * b.sociability) ** 0.5
        return Talk(lines, RULES, False, told, int(warm), recommended)

    def choose(self, choices: Sequence[Choice]) -> list[Verdict]:
        return [self._choose(each) for each in choices]

    def _choose(self, choice: Choice) -> Verdict:
        chance = keyed_uniform(self._seed, f"{choice.situation} {choice.time_s}", choice.who.person.agent_id)
        left = chance * sum(each.weight for each in choice.options)
        for number, option in enumerate(choice.options):
            if left < option.weight:
                spoken = option.id in ("yes", "no")
                return Verdict(
                    number, self._habits.line(option.id, left / option.weight) if spoken else "", RULES
                )
            left -= option.weight
        return Verdict(len(choice.options) - 1, "", RULES)

    def rate(self, fresh: Sequence[tuple[Character, list[Memory]]]) -> None:
        """Each keeps the importance of its kind."""

    def reflect(self, people: Sequence[Character], time_s: int) -> list[list[Memory]]:
        return [self._reflect(who, time_s) for who in people]

    def _reflect(self, who: Character, time_s: int) -> list[Memory]:
        """The questions are about the subjects that have weighed most of late."""
        weights, habits, insights = Counter[Subject](), self._habits, []
        for each in who.memories[-habits.reflect_on :]:
            if each.about and each.kind != REFLECTION:
                weights[each.about] += each.importance
        subjects = [subject for subject, _ in weights.most_common(QUESTIONS)]
        questions = [(who, f"What do I make of {each.label}?") for each in subjects]
        for subject, found in zip(
            subjects, self._recaller.recall(questions, time_s, habits.recalled), strict=True
        ):
            if evidence := [each for each in found if each.about == subject]:
                balance = sum(each.feeling for each in evidence)
                feeling = (balance > 0) - (balance < 0)
                again = any(each.kind == REFLECTION and each.feeling == feeling for each in evidence)
                text = filled(habits.insights[subject.kind, feeling][-again], {"subject": subject.label})
                numbers = tuple(sorted(each.number for each in evidence))
                importance = habits.remembered[REFLECTION][0]
                insights.append(Memory(time_s, REFLECTION, text, importance, subject, feeling, numbers))
        return insights

    def plan(self, outlines: Sequence[Outline]) -> list[tuple[list[Part], str]]:
        return [(each.parts, RULES) for each in outlines]
